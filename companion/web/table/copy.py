"""A game as a phone keeps it: see `static/offline/store.js`."""

from collections.abc import Mapping
from datetime import UTC
from typing import Any

from companion.store.columns import Seats
from companion.store.models import Game, GameRow
from companion.wording.faces import Face


def copy_of(game: Game, faces: Mapping[str, Face]) -> dict[str, Any]:
    seats = game.seats
    seated = (faces.get(seat or "") for seat in seats)
    return {
        "id": game.id,
        "club": game.club_id,
        "kind": game.kind,
        "options": game.options,
        "players": [
            each and {"id": each.id, "name": each.name, "colour": each.colour} for each in seated
        ],
        "dealer": game.first_dealer,
        "nextDealer": game.next_dealer,
        "declared": game.bid,
        "date": str(game.night.date),
        "started": int(game.started_at.replace(tzinfo=UTC).timestamp() * 1000),
        "rematch": game.rematch_id,
        "deleted": game.deleted,
        "setAside": game.set_aside,
        "version": game.version,
        "era": game.club.era,
        "rows": [_row(row, seats, faces) for row in game.live_rows],
    }


def _row(row: GameRow, seats_now: Seats, faces: Mapping[str, Face]) -> dict[str, Any]:
    """`record` is spelt as in the game record. `sat` names its players, if others sit there now."""
    told = {"dealer": row.dealer, "note": row.note or None}
    record = row.entry | {name: value for name, value in told.items() if value is not None}
    copy = {"id": row.id, "revision": row.revision, "added": row.added_version, "record": record}
    if row.corrected:
        copy["corrected"] = True
    if row.seats != seats_now:
        copy["sat"] = [faces[seat].name if seat and seat in faces else None for seat in row.seats]
    return copy
