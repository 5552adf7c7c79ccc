"""Keeping the stored results up with the games. A save only marks its game stale."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, String, bindparam, delete, func, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from companion.stats.derive import PlayedGame, derive
from companion.stats.replays import is_replaying, next_replay, outdate_careers
from companion.store.bulk import FEW, chunks, insertion
from companion.store.columns import Base, Record
from companion.store.database import Database
from companion.store.many_sheets import FACTS, ScoredGame, Scorer
from companion.store.models import Club, Game, Night
from companion.store.results import Feat, GameResult, Meeting, PlayerCount, PlayerResult
from companion.store.steps import in_steps, step

_BATCH = 400
_TABLES = (GameResult, PlayerResult, PlayerCount, Meeting, Feat)
_IDS = bindparam("ids", expanding=True, type_=String)
_PLACED = (
    select(*FACTS, Game.deleted, Game.club_id, Game.night_id, Night.date, Game.position)
    .join(Night)
    .where(Game.id.in_(_IDS))
)
_VERSIONS = select(Game.id, Game.version, Game.stale).where(Game.id.in_(_IDS))
_RESULTS = select(GameResult.__table__).where(GameResult.game_id.in_(_IDS))

# Told how many games are done, and how many there are.
Progress = Callable[[int, int], None]


class _Derived(NamedTuple):
    """The results of some games at these `versions`."""

    versions: dict[str, int]
    finishes: set[tuple[Any, ...]]
    insertions: list[Callable[[Connection], object]]


def is_behind(db: Session, club: Club) -> bool:
    return db.scalar(_stale(club.id).limit(1)) is not None or is_replaying(db, club.id)


def games_behind(db: Session, club_id: str) -> int:
    return db.execute(_stale(club_id).with_only_columns(func.count())).scalar_one()


def update_statistics(
    database: Database,
    club_id: str,
    progress: Progress | None = None,
    scored: Mapping[str, ScoredGame] = {},
) -> None:
    """After many games have come or gone. If the database is busy, the next page does the rest."""
    with suppress(OperationalError):
        catch_up_in_steps(database, club_id, progress, scored)


def catch_up_in_steps(
    database: Database,
    club_id: str,
    progress: Progress | None = None,
    scored: Mapping[str, ScoredGame] = {},
) -> None:
    """Holds the club only to write, and briefly, so that tables in play can go on saving."""

    def derived(ids: Sequence[str]) -> Iterator[_Derived]:
        scorer = Scorer()
        for number, some in enumerate(chunks(ids, 4 * FEW)):
            if progress and number:
                progress(4 * FEW * number, len(ids))
            with database.session() as db:
                games = _derive(db, some, scorer, scored)
            yield games

    while True:
        with database.session() as db:
            stale = db.scalars(_stale(club_id)).all()
            replay = None if stale else next_replay(db, club_id)
        if stale:
            in_steps(database, club_id, lambda db, some: _store(db, club_id, some), derived(stale))
        elif replay:
            with step(database, club_id) as db:
                replay(db)
        else:
            return


def catch_up(db: Session, club: Club, most: int | None = None) -> None:
    """Rebuilds the results of the club's stale games, or of `most` of them, in one transaction.

    `db` is a writing session that holds the club. Ratings are replayed once no game is stale, and
    only from the first date on which a finished game's players, places or turn changed.
    """
    db.flush()
    while ids := db.scalars(_stale(club.id).limit(most or _BATCH)).all():
        _store(db, club.id, _derive(db, ids, Scorer(), {}))
        if most and db.scalar(_stale(club.id).limit(1)):
            return
    while replay := next_replay(db, club.id):
        replay(db)


def remove_games(db: Session, club_id: str, ids: Sequence[str]) -> None:
    """For good, with their rows, logs and results."""
    _outdate(db, club_id, _finishes(_results(db, ids)))
    db.connection().execute(delete(Game).where(Game.id.in_(ids)))


def _stale(club_id: str) -> Select[str]:
    # The comparison lets SQLite use the index on (club_id, stale), which a bare column doesn't.
    return select(Game.id).where(Game.club_id == club_id, Game.stale.in_([True]))


def _derive(
    db: Session, ids: Sequence[str], scorer: Scorer, scored: Mapping[str, ScoredGame]
) -> _Derived:
    games: Sequence[Any] = db.connection().execute(_PLACED, {"ids": ids}).all()
    live = [game for game in games if not game.deleted]
    known = {g.id: scored[g.id] for g in live if g.id in scored and scored[g.id][0] == g.version}
    known |= scorer.score(db, [game for game in live if game.id not in known])
    rows = defaultdict[type[Base], list[Record]](list)
    for game in live:
        _version, sheet, seatings = known[game.id]
        place = game.club_id, game.night_id, game.date, game.position
        derive(PlayedGame(game.id, *place, game.seats, sheet, seatings), rows)
    dialect = db.get_bind().dialect
    insertions = [insertion(dialect, model, some) for model, some in rows.items() if some]
    return _Derived(
        {game.id: game.version for game in games}, _finishes(rows[GameResult]), insertions
    )


def _store(db: Session, club_id: str, derived: _Derived) -> None:
    """Passes over any game that has changed since it was read, or been caught up by another."""
    connection, versions = db.connection(), derived.versions
    found = connection.execute(_VERSIONS, {"ids": list(versions)})
    ids = [id_ for id_, version, stale in found if stale and version == versions[id_]]
    if len(ids) < len(versions):
        derived = _derive(db, ids, Scorer(), {})
    before = _results(db, ids)
    # A game with no GameResult has no other results either.
    if had := [row["game_id"] for row in before]:
        for table in _TABLES:
            connection.execute(delete(table).where(table.game_id.in_(had)))
    for insert in derived.insertions:
        insert(connection)
    fresh = update(Game).where(Game.id.in_(ids)).values(stale=False)
    db.execute(fresh, execution_options={"synchronize_session": "evaluate"})
    _outdate(db, club_id, _finishes(before) ^ derived.finishes)


def _results(db: Session, ids: Sequence[str]) -> list[Record]:
    return [row._asdict() for row in db.connection().execute(_RESULTS, {"ids": ids})]


def _finishes(results: Iterable[Record]) -> set[tuple[Any, ...]]:
    """All that careers depend on."""
    turn = itemgetter("kind", "date", "position", "game_id", "rated")
    return {
        (*turn(row), *row["places"], *map(tuple, row["sides"])) for row in results if row["over"]
    }


def _outdate(db: Session, club_id: str, finishes: Iterable[tuple[Any, ...]]) -> None:
    since: dict[str, date] = {}
    for kind, day, *_ in finishes:
        since[kind] = min(day, since.get(kind, day))
    for kind, day in since.items():
        outdate_careers(db, club_id, kind, day)
