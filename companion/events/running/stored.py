"""Finding a stored event and its parts, and the spelling of its entrants."""

from collections.abc import Iterable

import msgspec
from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.engine.ruleset import Ruleset
from companion.events.event import SEATS, Entrant, Stage
from companion.games.registry import set_up
from companion.limits import Refusal
from companion.store.columns import Record
from companion.store.events import ClubEvent, EventRound, EventTable
from companion.store.models import Club, Game
from companion.wording.language import _


def events_of(db: Session, club: Club, *, deleted: bool = False) -> list[ClubEvent]:
    """The newest first."""
    events = select(ClubEvent).filter_by(club_id=club.id, deleted=deleted)
    return list(db.scalars(events.order_by(ClubEvent.created_at.desc(), ClubEvent.id)))


def find_event(db: Session, club: Club, event_id: str) -> ClubEvent | None:
    """It may be a deleted one."""
    return db.scalar(select(ClubEvent).filter_by(id=event_id, club_id=club.id))


def ruleset_of(stored: ClubEvent) -> Ruleset:
    return set_up(stored.kind, SEATS, stored.options)


def entrants_of(stored: ClubEvent) -> list[Entrant]:
    return msgspec.convert(stored.entrants, list[Entrant])


def spelt(entrants: Iterable[Entrant]) -> list[Record]:
    return msgspec.json.decode(msgspec.json.encode(list(entrants)), type=list[Record])


def entrant_number(stored: ClubEvent, entrant_id: str) -> int:
    for number, entrant in enumerate(stored.entrants):
        if entrant["id"] == entrant_id:
            return number
    raise Refusal(_("That entrant is no longer in the event."))


def published(stored: ClubEvent) -> list[EventRound]:
    return [each for each in stored.rounds if each.stage != Stage.DRAWN]


def round_of(stored: ClubEvent, number: int) -> EventRound:
    if not 1 <= number <= len(stored.rounds):
        raise Refusal(_("Round %(n)d hasn't been drawn.") % {"n": number})
    return stored.rounds[number - 1]


def published_round(stored: ClubEvent, number: int) -> EventRound:
    found = round_of(stored, number)
    if found.stage == Stage.DRAWN:
        raise Refusal(_("Round %(n)d hasn't been published.") % {"n": number})
    return found


def table_of(played: EventRound, number: int) -> EventTable:
    if not 1 <= number <= len(played.tables):
        raise Refusal(_("This round has no table %(n)d.") % {"n": number})
    return played.tables[number - 1]


def game_at(db: Session, table: EventTable) -> Game | None:
    game = db.get(Game, table.game_id) if table.game_id else None
    return None if game is None or game.deleted else game
