"""What a game's own screens need to know of the event that it is played in."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from companion.events.event import Stage
from companion.events.running.clock import Clock, clock_of
from companion.events.running.loading import LiveTable, live_tables
from companion.events.running.stored import entrants_of, ruleset_of
from companion.limits import Refusal
from companion.store.bulk import chunks
from companion.store.events import ClubEvent, EventRound, EventTable, at_a_table
from companion.store.models import Game
from companion.store.prepared import run_prepared
from companion.wording.language import _

# Every save asks, so it is built once and makes no objects.
_AT_A_TABLE = select(EventTable.number).where(EventTable.game_id == bindparam("game_id"))


@dataclass(frozen=True)
class Place:
    """`result` may have winners while the game is unfinished: by the clock, or by a slip."""

    event: ClubEvent
    round: int
    table: int
    closed: bool
    result: LiveTable
    clock: Clock | None


class OnlyAtTheDesk(Refusal):
    pass


def place_of(db: Session, game: Game) -> Place | None:
    if (found := _find(db, game)) is None:
        return None
    stored, played, table = found
    only = (EventTable.round_id == played.id) & (EventTable.number == table.number)
    (result,) = live_tables(db, stored, ruleset_of(stored), entrants_of(stored), only)[played.id]
    numbers = stored.rounds.index(played) + 1, played.tables.index(table) + 1
    closed = played.stage == Stage.CLOSED
    return Place(stored, *numbers, closed, result, clock_of(stored, played))


def played_in_events(db: Session, game_ids: Sequence[str]) -> set[str]:
    found = select(Game.id).where(at_a_table(Game.id))
    return {each for ids in chunks(game_ids) for each in db.scalars(found.where(Game.id.in_(ids)))}


def check_may_change(db: Session, game: Game, *, at_desk: bool) -> None:
    """To ask before anything changes a game. Raises OnlyAtTheDesk."""
    if not at_desk and (found := _find(db, game)):
        _stored, played, table = found
        if played.stage == Stage.CLOSED:
            raise OnlyAtTheDesk(_("This round is closed. Ask the desk to change its result."))
        if table.slip:
            raise OnlyAtTheDesk(_("The desk has entered this table's result. Ask there."))


def _find(db: Session, game: Game) -> tuple[ClubEvent, EventRound, EventTable] | None:
    if not run_prepared(db, _AT_A_TABLE, {"game_id": game.id}):
        return None
    found = select(ClubEvent, EventRound, EventTable).join(ClubEvent.rounds).join(EventRound.tables)
    row = db.execute(found.where(EventTable.game_id == game.id, ~ClubEvent.deleted)).first()
    return (row[0], row[1], row[2]) if row else None
