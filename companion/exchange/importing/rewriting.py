"""Making games of the club say what a file says, with a line in the log for each difference.

The writes are worked out beforehand, so that thousands of games hold the club only briefly.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Self

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from companion.games.registry import GAMES
from companion.scoring.log import Actor
from companion.store.bulk import chunks, insert_many
from companion.store.clock import now_in_club
from companion.store.columns import Record, new_id
from companion.store.models import Change, Game, GameRow

_LOGGED = ("entry", "dealer", "note")
_OF_A_ROW = (*_LOGGED, "seats")
_OF_A_GAME = ("options", "first_dealer", "seats")


@dataclass(frozen=True)
class Standing:
    """A game as it was read. `content` is all that a file can say of it, and fit for JSON.

    `order` has the id of every row, and `live` the id and revision of each of the content's.
    """

    id: str
    kind: str
    version: int
    content: Record
    order: tuple[str, ...]
    live: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, game: Game) -> Self:
        rows = game.live_rows
        content = {name: getattr(game, name) for name in _OF_A_GAME} | {
            "date": game.night.date.isoformat(),
            "rows": [{name: getattr(row, name) for name in _OF_A_ROW} for row in rows],
        }
        order, live = tuple(row.id for row in game.rows), tuple((r.id, r.revision) for r in rows)
        return cls(game.id, game.kind, game.version, content, order, live)


@dataclass
class Rewrite:
    """The versions in its `log` and its rows count on from the game's own."""

    was: Standing
    game: Record = field(default_factory=dict)
    log: list[Record] = field(default_factory=list)
    added: list[Record] = field(default_factory=list)
    changed: dict[str, Record] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)

    def logged(
        self, action: str, before: Record | None, after: Record | None, row_id: str | None = None
    ) -> int:
        self.log.append({"action": action, "row_id": row_id, "before": before, "after": after})
        return len(self.log)


def paired(ours: Sequence[object], theirs: Sequence[object]) -> Iterator[tuple[int | None, ...]]:
    """The indexes of the rows that answer to each other, with None beside a row that is extra."""
    if ours == theirs[: len(ours)] or len(ours) == len(theirs):
        yield from zip_longest(range(len(ours)), range(len(theirs)))
        return
    for _tag, one, one_end, other, other_end in SequenceMatcher(None, ours, theirs).get_opcodes():
        yield from zip_longest(range(one, one_end), range(other, other_end))


def rewrite(was: Standing, wanted: Record, names: Mapping[str | None, str]) -> Rewrite:
    """For a game that moves, the caller adds its `night_id` and `position` to `game`."""
    had, done = was.content, Rewrite(was)
    done.game = {name: wanted[name] for name in _OF_A_GAME if wanted[name] != had[name]}
    if "options" in done.game:
        done.logged("rules", had["options"], wanted["options"])
    if "first_dealer" in done.game:
        done.logged("dealer", {"dealer": had["first_dealer"]}, {"dealer": wanted["first_dealer"]})
    if had["date"] != wanted["date"]:
        done.logged("move", {"date": had["date"]}, {"date": wanted["date"]})
    _rewrite_rows(done, wanted["rows"])
    if "seats" in done.game or (done.changed and not done.log):
        before, after = ({"names": [*map(names.get, each["seats"])]} for each in (had, wanted))
        done.logged("seats", before, after)
    if len(wanted["rows"]) != len(had["rows"]) or "seats" in done.game:
        done.game |= {"bid": None, "next_dealer": None}
    options = GAMES[was.kind].rules.known_options
    fixed = (option.name for option in options if not option.changes_mid_game)
    if any(had["options"].get(name) != wanted["options"].get(name) for name in fixed):
        # A deleted hand of another deck could never be restored. The log still has it.
        deleted = {id_ for id_, fields in done.changed.items() if "deleted_version" in fields}
        done.dropped = [*deleted.union(set(was.order).difference(dict(was.live)))]
    return done


def _rewrite_rows(done: Rewrite, wanted: list[Record]) -> None:
    was, had, order = done.was, done.was.content["rows"], list(done.was.order)
    place = 0
    for ours, theirs in paired(*([repr(row["entry"]) for row in rows] for rows in (had, wanted))):
        after = None if theirs is None else {name: wanted[theirs][name] for name in _LOGGED}
        if ours is None:
            assert theirs is not None
            last = not was.live or place > order.index(was.live[-1][0])
            row_id, place = new_id(), len(order) if last else place
            order.insert(place, row_id)
            version = done.logged("record" if last else "insert", None, after, row_id)
            fields = {"id": row_id, "game_id": was.id, "position": place, "added_version": version}
            done.added.append(wanted[theirs] | fields)
            place += 1
            continue
        row_id, revision = was.live[ours]
        before, place = {name: had[ours][name] for name in _LOGGED}, order.index(row_id, place) + 1
        if theirs is None:
            version = done.logged("delete", before, None, row_id)
            done.changed[row_id] = {"revision": revision + 1, "deleted_version": version}
        elif before != after:
            done.logged("correct", before, after, row_id)
            done.changed[row_id] = wanted[theirs] | {"revision": revision + 1, "corrected": True}
        elif had[ours] != wanted[theirs]:
            done.changed[row_id] = dict(wanted[theirs])
    places = {row_id: place for place, row_id in enumerate(order)}
    for place, row_id in enumerate(was.order):
        if places[row_id] != place:
            done.changed.setdefault(row_id, {})["position"] = places[row_id]


def unchanged(db: Session, games: Sequence[Standing]) -> bool:
    """Whether all are still as they were read. A version can rise with nothing in the log."""
    logged = select(func.max(Change.version)).where(Change.game_id == Game.id).scalar_subquery()
    for chunk in chunks(games):
        found = select(Game.id, logged).where(Game.id.in_([game.id for game in chunk]))
        last = dict(db.connection().execute(found).all())
        if any(game.id not in last or (last[game.id] or 0) > game.version for game in chunk):
            return False
    return True


def store_rewrites(
    db: Session, club_id: str, rewrites: Sequence[Rewrite], actor: Actor
) -> dict[str, int]:
    """Returns the games' new versions."""
    if not rewrites:
        return {}
    versions: dict[str, int] = {}
    for chunk in chunks([each.was.id for each in rewrites]):
        versions.update(db.execute(select(Game.id, Game.version).where(Game.id.in_(chunk))).all())
    at = now_in_club(db, club_id)
    games, added, changed, lines = [], [], [], []
    for each in (each for each in rewrites if each.log):
        game_id, version = each.was.id, versions[each.was.id]
        versions[game_id] += len(each.log)
        game = each.game | {"id": game_id, "version": versions[game_id], "stale": True}
        played_on = any(line["action"] == "record" for line in each.log)
        games.append(game | {"changed_at": at, "set_aside": False} if played_on else game)
        added += [row | {"added_version": version + row["added_version"]} for row in each.added]
        for row_id, fields in each.changed.items():
            gone = fields.get("deleted_version")
            changed.append(
                fields | {"id": row_id} | ({"deleted_version": version + gone} if gone else {})
            )
        who = {"game_id": game_id, "at": at, "who": actor.name, "phone": actor.phone}
        lines += [line | who | {"version": n} for n, line in enumerate(each.log, version + 1)]
    # Rows with the same columns go in one statement, if they stand together.
    db.execute(update(Game), sorted(games, key=sorted))
    db.execute(update(GameRow), sorted(changed, key=sorted))
    insert_many(db, GameRow, added)
    insert_many(db, Change, lines)
    for chunk in chunks([row_id for each in rewrites for row_id in each.dropped]):
        db.execute(delete(GameRow).where(GameRow.id.in_(chunk)))
    return versions
