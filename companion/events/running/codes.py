"""The code on each table's card, which opens whatever game is played at that table."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.events.event import System
from companion.events.running.stored import game_at, published
from companion.events.running.versions import bump
from companion.limits import Refusal
from companion.store.events import ClubEvent, EventRound, EventTable, TableCode, new_code
from companion.store.models import Club, Game
from companion.wording.language import _


def table_codes(db: Session, stored: ClubEvent) -> dict[int, str]:
    """By table. There are enough for everyone who is entered, whether or not they have come."""
    codes = select(TableCode.number, TableCode.code).filter_by(event_id=stored.id)
    return dict(db.execute(codes.order_by(TableCode.number)).all())


def find_code(db: Session, code: str) -> tuple[ClubEvent, int] | None:
    """The event and the table's number."""
    found = select(ClubEvent, TableCode.number).join(TableCode).join(Club)
    row = db.execute(found.where(TableCode.code == code, ~ClubEvent.deleted, ~Club.hidden)).first()
    return (row[0], row[1]) if row else None


def card_of(db: Session, game: Game) -> TableCode | None:
    """That of the table where it is played."""
    cards = select(TableCode).join(ClubEvent).join(ClubEvent.rounds).join(EventRound.tables)
    at_table = (EventTable.game_id == game.id) & (EventTable.number == TableCode.number)
    return db.scalar(cards.where(at_table, ~ClubEvent.deleted))


def current_game(db: Session, stored: ClubEvent, table: int) -> Game | None:
    """At that table, in the latest round that is published."""
    for played in published(stored)[-1:]:
        if 1 <= table <= len(played.tables):
            return game_at(db, played.tables[table - 1])
    return None


def replace_code(db: Session, stored: ClubEvent, table: int) -> str:
    if (card := db.get(TableCode, (stored.id, table))) is None:
        raise Refusal(_("This round has no table %(n)d.") % {"n": table})
    card.code = new_code()
    bump(stored)
    return card.code


def add_codes(db: Session, stored: ClubEvent) -> None:
    """Cards may have been printed, so a code stays even if its table is no longer needed."""
    had, tables = table_codes(db, stored), len(stored.entrants) // System(stored.system).table_size
    db.add_all(
        TableCode(event_id=stored.id, number=n) for n in range(1, tables + 1) if n not in had
    )
