"""The complete export: a game record, with all that it takes to make the same club again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec
from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.club.players import players_of
from companion.exchange import archive
from companion.exchange.exporting.events import events_json
from companion.exchange.exporting.scope import Scope
from companion.exchange.record import FORMAT
from companion.exchange.seasons import exported_seasons
from companion.store.columns import Record, Seats
from companion.store.models import Change, Game, GameRow, HouseRules, Night, RuleNote

Names = dict[str | None, str]


def export_json(db: Session, scope: Scope) -> bytes:
    """One game to a line, so that the file can be read, searched and compared as text."""
    names: Names = {player.id: player.name for player in players_of(db, scope.club)}
    seated: set[str | None] = set()
    live: list[bytes] = []
    deleted: list[Record] = []
    places: dict[str, int] = {}
    for games in scope.games(db):
        logs = _logs(db, games)
        for game in games:
            seated.update(game.seats, *(row.seats for row in game.rows))
            record = _game(game, names, logs[game.id])
            if game.deleted:
                deleted.append(record)
            else:
                places[game.id] = len(live)
                live.append(msgspec.json.encode(record))
    club = msgspec.json.encode(_club(db, scope, seated, deleted))
    parts = FORMAT, b",\n".join(live), events_json(db, scope, places), club
    return b'{"format":%d,\n"games":[\n%b\n],\n%b"club":%b}\n' % parts


def _game(game: Game, names: Names, log: list[archive.StoredChange]) -> Record:
    live = game.live_rows
    seatings = [row.seats for row in live[:1]] + [row.seats for row in live] or [game.seats]
    return {
        "game": game.kind,
        "date": game.night.date,
        "players": _named(seatings[0], names),
        "dealer": game.first_dealer,
        "rules": game.options,
        "rows": [_row(row, names, before) for row, before in zip(live, seatings, strict=False)],
        "stored": archive.StoredGame(
            id=game.id,
            night=game.night_id,
            position=game.position,
            version=game.version,
            started_at=game.started_at,
            changed_at=game.changed_at,
            players=_named(game.seats, names),
            rows=[_stored_row(row, names) for row in game.rows],
            log=log,
            next_dealer=game.next_dealer,
            bid=game.bid,
            bid_version=game.bid_version,
            rematch=game.rematch_id,
            set_aside=game.set_aside,
        ),
    }


def _row(row: GameRow, names: Names, seats_before: Seats | None = None) -> Record:
    record = dict(row.entry)
    if row.dealer is not None:
        record["dealer"] = row.dealer
    if row.seats != seats_before:
        record["players"] = _named(row.seats, names)
    if row.note:
        record["note"] = row.note
    return record


def _stored_row(row: GameRow, names: Names) -> archive.StoredRow:
    spelt = None if row.deleted_version is None else _row(row, names)
    return archive.StoredRow(
        row.id, row.revision, row.corrected, row.added_version, row.deleted_version, spelt
    )


def _named(seats: Seats, names: Names) -> list[str | None]:
    return [names.get(seat) for seat in seats]


def _logs(db: Session, games: Sequence[Game]) -> dict[str, list[archive.StoredChange]]:
    columns = [getattr(Change, name) for name in archive.StoredChange.__struct_fields__]
    changes = select(Change.game_id, *columns).where(Change.game_id.in_([g.id for g in games]))
    logs = defaultdict(list)
    for game_id, *fields in db.execute(changes.order_by(Change.game_id, Change.version)):
        logs[game_id].append(archive.StoredChange(*fields))
    return logs


def _club(
    db: Session, scope: Scope, seated: set[str | None], deleted: list[Record]
) -> archive.StoredClub:
    club, players = scope.club, players_of(db, scope.club)
    houses: Iterable[HouseRules] = ()
    notes: Iterable[RuleNote] = ()
    if scope.night:
        nights: Iterable[Night] = [scope.night]
        players = [each for each in players if each.id in seated or each.id in scope.night.present]
    else:
        nights = db.scalars(select(Night).filter_by(club_id=club.id).order_by(Night.date, Night.id))
        houses = db.scalars(select(HouseRules).filter_by(club_id=club.id).order_by(HouseRules.id))
        notes = db.scalars(select(RuleNote).filter_by(club_id=club.id).order_by(RuleNote.id))
    return archive.StoredClub(
        club.name,
        club.time_zone,
        club.created_at,
        tuple(
            archive.StoredPlayer(p.id, p.name, p.retired, p.colour, tuple(p.other_names))
            for p in sorted(players, key=lambda player: player.name)
        ),
        tuple(
            archive.StoredNight(n.id, n.date, n.title, n.place, n.notes, tuple(n.present))
            for n in nights
        ),
        tuple(archive.StoredHouseRules(h.id, h.kind, h.name, h.options) for h in houses),
        tuple(archive.StoredRuleNote(n.id, n.rule, n.date, n.text) for n in notes),
        tuple(deleted),
        {} if scope.night else club.default_rules,
        seasons=() if scope.night else exported_seasons(db, club.id),
        guest_names=() if scope.night else tuple(club.guest_names),
    )
