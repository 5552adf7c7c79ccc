"""A number that grows whenever an event or one of its games changes. A save pays nothing for it."""

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import Session, object_session

from companion.store.events import ClubEvent, EventRound, EventTable
from companion.store.models import Game

_GAMES = (
    select(func.coalesce(func.sum(Game.version), 0))
    .select_from(EventRound)
    .join(EventTable)
    .join(Game, Game.id == EventTable.game_id)
    .where(EventRound.event_id == ClubEvent.id)
)
_VERSION = select(ClubEvent.version + _GAMES.scalar_subquery()).where(
    ClubEvent.id == bindparam("event_id")
)


def event_version(db: Session, event_id: str) -> int | None:
    """Like a game's, it counts only within the club's era."""
    version = db.scalar(_VERSION, {"event_id": event_id})
    return None if version is None else int(version)


def bump(stored: ClubEvent, *let_go: Game) -> None:
    """Games that are `let_go` leave their versions behind, or the sum would fall."""
    stored.version += 1 + sum(game.version for game in let_go)


def tell_tables(*tables: EventTable) -> None:
    """Makes the phones at their games look again, as they show the clock and what the desk says."""
    if db := next(map(object_session, tables), None):
        games = Game.id.in_([table.game_id for table in tables])
        db.execute(update(Game).where(games).values(version=Game.version + 1))
