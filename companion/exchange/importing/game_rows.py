"""The rows that hang on an import's new games. There are so many that each is made when due."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from secrets import randbelow
from typing import NamedTuple

from msgspec.structs import asdict

from companion.exchange.importing.amending import Seat
from companion.exchange.importing.plan import Arrival
from companion.exchange.record import GameRecord, read_row
from companion.scoring.log import Actor
from companion.store.columns import Record, now


class NewGame(NamedTuple):
    id: str
    version: int
    arrival: Arrival


def mark_of(import_id: str, game_id: str, arrival: Arrival) -> Record:
    """What ties a game to the import."""
    return {
        "import_id": import_id,
        "game_id": game_id,
        "origin": arrival.origin,
        "written": arrival.outline.as_record(),
        "added_rows": [],
        "replaced": None,
    }


def marks(import_id: str, games: Sequence[NewGame]) -> Iterator[Record]:
    for game_id, version, arrival in games:
        yield mark_of(import_id, game_id, arrival) | {"version": version}


def rows(games: Iterable[NewGame], seat: Seat, ids: Mapping[str, str]) -> Iterator[Record]:
    # Ids in order go to the end of an index, where random ones would rewrite it at each step.
    new_ids = map("{:016x}".format, count(randbelow((1 << 64) - (1 << 32))))
    for game_id, _version, arrival in games:
        game = arrival.game
        live = _live_rows(game_id, game, seat, new_ids)
        if game.stored is None:
            yield from live
            continue
        for position, kept in enumerate(game.stored.rows):
            if kept.row is None:
                record = next(live)
            else:
                row = read_row(game.sheet, kept.row)
                record = {"game_id": game_id, "entry": row.entry.as_record(), "note": row.note}
                record.update(dealer=row.dealer, seats=seat(kept.row["players"]))
            record["id"], record["position"] = ids[kept.id], position
            record["revision"], record["corrected"] = kept.revision, kept.corrected
            record["added_version"] = kept.added_version
            record["deleted_version"] = kept.deleted_version
            yield record


def logs(games: Sequence[NewGame], actor: Actor, ids: Mapping[str, str]) -> Iterator[Record]:
    first = {"version": 1, "at": now(), "action": "import", "who": actor.name, "phone": actor.phone}
    for game_id, _version, arrival in games:
        if stored := arrival.game.stored:
            for line in stored.log:
                yield asdict(line) | {"game_id": game_id, "row_id": ids.get(line.row_id or "")}
        else:
            yield first | {"game_id": game_id, "row_id": None, "before": None, "after": None}


def _live_rows(game_id: str, game: GameRecord, seat: Seat, ids: Iterator[str]) -> Iterator[Record]:
    for position, (line, players) in enumerate(zip(game.sheet.lines, game.seatings, strict=True)):
        yield {
            "id": next(ids),
            "game_id": game_id,
            "position": position,
            "entry": line.row.entry.as_record(),
            "dealer": None if line.number is None else line.dealer,
            "note": line.row.note,
            "seats": seat(players),
            "revision": 0,
            "corrected": False,
            "added_version": 0,
            "deleted_version": None,
        }
