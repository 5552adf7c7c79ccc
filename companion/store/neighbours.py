"""The games that a game's players come from and go on to."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache

from sqlalchemy import Select, String, bindparam, cast, false, or_, select, true, update
from sqlalchemy.orm import Session

from companion.store.columns import now
from companion.store.models import Game
from companion.store.prepared import run_prepared

_A_NIGHT = timedelta(hours=12)
IN_PLAY_FOR = timedelta(hours=3)
# No night's play comes near these, but an import with no dates can put thousands of games on it.
_MOST_SEARCHED, _MOST_FOUND = 1000, 50

# Every save's reply runs this, so it is built once and makes no objects.
_CHANGED = select(Game.id, Game.seats, Game.rematch_id, Game.changed_at).where(
    Game.club_id == bindparam("club_id"),
    Game.deleted.in_([false(), true()]),
    Game.changed_at >= bindparam("since"),
    (Game.night_id == bindparam("night_id"))
    | (Game.id == bindparam("rematch_id"))
    # One of the two may have been picked up from an earlier night.
    | (Game.started_at < bindparam("long_ago"))
    | (Game.started_at > bindparam("followed_after")),
)
_CHANGED = _CHANGED.order_by(Game.changed_at.desc()).limit(_MOST_SEARCHED)


@cache
def _sharing(players: int) -> Select[str]:
    """The database picks them out, as a hall's other tables must cost a save next to nothing."""
    other, own = _CHANGED.subquery().c, bindparam("id", type_=String)
    # Given a whole pattern as a parameter, SQLite would plan the query afresh each time.
    seats = cast(other.seats, String)
    seated = (seats.contains(bindparam(f"player_{at}")) for at in range(players))
    shares = or_(other.rematch_id == own, other.id == bindparam("rematch_id"), *seated)
    found = select(other.id).where(other.id != own, shares)
    return found.order_by(other.changed_at.desc()).limit(_MOST_FOUND)


def neighbours(db: Session, game: Game, since: datetime | None = None) -> list[Game]:
    """Those changed lately that share a player or a rematch with it, the earliest first."""
    long_ago, lately = now() - IN_PLAY_FOR, now() - _A_NIGHT
    picked_up = game.started_at < long_ago and game.changed_at > lately
    asked = {
        "id": game.id,
        "club_id": game.club_id,
        "since": max(since or lately, lately),
        "night_id": game.night_id,
        "rematch_id": game.rematch_id,
        "long_ago": long_ago,
        "followed_after": game.changed_at - IN_PLAY_FOR if picked_up else now(),
    }
    players = {f"player_{at}": f'"{each}"' for at, each in enumerate(filter(None, game.seats))}
    db.flush()
    found = run_prepared(db, _sharing(len(players)), asked | players)
    games = (db.get_one(Game, other) for (other,) in found)
    return sorted(games, key=lambda other: other.started_at)


def refresh_neighbours(db: Session, game: Game) -> None:
    """Makes their phones look again, as they show where the players are."""
    for other in () if db.info.get("many_tables") else neighbours(db, game):
        other.version += 1


@contextmanager
def many_tables(db: Session, club_id: str) -> Iterator[None]:
    """For a change to a whole hall: all its phones look again, and no neighbours are sought."""
    db.info["many_tables"] = True
    try:
        yield
    finally:
        del db.info["many_tables"]
    lately = (Game.club_id == club_id) & Game.deleted.in_([False, True])
    lately &= Game.changed_at >= now() - _A_NIGHT
    db.execute(update(Game).where(lately).values(version=Game.version + 1))
