"""Drawing a round, and keeping the event's length and its draw up with who is there."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy.orm import Session

from companion.events import round_robin
from companion.events.draw import is_over, next_round, suggested_rounds
from companion.events.event import Event, Meeting, Round, Stage, System, Table, meetings_in
from companion.events.running.codes import add_codes
from companion.events.running.loading import load_event
from companion.events.running.versions import bump
from companion.limits import ROUNDS_PER_EVENT, Refusal
from companion.store.columns import new_id
from companion.store.events import ClubEvent, EventRound, EventTable
from companion.wording import formats
from companion.wording.language import _, ngettext


def draw_round(db: Session, stored: ClubEvent, number: int) -> None:
    """`number` is the round that the desk was offered, so two desks at once draw one round."""
    if number <= len(stored.rounds):
        return
    for index, earlier in enumerate(stored.rounds, 1):
        if earlier.stage != Stage.CLOSED:
            raise Refusal(_("Close round %(n)d first.") % {"n": index})
    if number > len(stored.rounds) + 1:
        raise Refusal(_("Round %(n)d hasn't been drawn.") % {"n": number - 1})
    event = load_event(db, stored).event
    for earlier_number in range(1, number):
        check_decided(event, earlier_number)
    if (drawn := next_round(event)) is None:
        over = _("The last round has been played.")
        raise Refusal(over if is_over(event) else _("Too few have come to fill a table."))
    add_round(stored, drawn)
    bump(stored)


def check_decided(event: Event, number: int) -> None:
    tables = enumerate(event.rounds[number - 1].tables, 1)
    if waiting := [str(at) for at, table in tables if not table.winners]:
        raise Refusal(
            ngettext(
                "Table %(tables)s has no result in round %(n)d.",
                "Tables %(tables)s have no result in round %(n)d.",
                len(waiting),
            )
            % {"tables": formats.listed(waiting), "n": number}
        )


def add_round(stored: ClubEvent, drawn: Round) -> EventRound:
    added = EventRound(
        id=new_id(),
        number=1 + max((each.number for each in stored.rounds), default=0),
        final=drawn.final,
        stage=drawn.stage.value,
        byes=list(drawn.byes),
        tables=stored_tables(drawn.tables),
    )
    stored.rounds.append(added)
    return added


def stored_tables(tables: Iterable[Table], first: int = 1) -> list[EventTable]:
    return [
        EventTable(number=number, entrants=list(table.entrants), cut_short=False)
        for number, table in enumerate(tables, first)
    ]


@contextmanager
def following_results(db: Session, stored: ClubEvent) -> Iterator[None]:
    """A round that is only drawn keeps its swaps, unless results now give other opponents."""
    before = _due(db, stored)
    yield
    if _due(db, stored) not in (before, None):
        refit(db, stored, redraw=True)


def _due(db: Session, stored: ClubEvent) -> list[Meeting] | None:
    """Who should meet in a round that goes by results and is only drawn."""
    last = stored.rounds[-1]
    if last.stage != Stage.DRAWN or not (last.final or stored.system == System.MONRAD):
        return None
    event = load_event(db, stored).event
    if (due := next_round(replace(event, rounds=event.rounds[:-1]))) is None:
        return None
    # In a final, the order of the tables says who can meet later.
    return [*meetings_in(due)] if due.final else sorted(meetings_in(due))


def refit(db: Session, stored: ClubEvent, *, redraw: bool) -> None:
    """After a change. With `redraw`, a round that is only drawn is drawn again."""
    redraw = redraw and any(each.stage == Stage.DRAWN for each in stored.rounds)
    if redraw:
        stored.rounds.pop()
    event = load_event(db, stored).event
    if stored.suggested_length:
        stored.length = max(1, min(_length(event), ROUNDS_PER_EVENT))
    if redraw and (drawn := next_round(replace(event, length=stored.length))):
        add_round(stored, drawn)
    add_codes(db, stored)
    bump(stored)


def _length(event: Event) -> int:
    if not event.published:
        return suggested_rounds(event.system, len(event.field) or len(event.entrants))
    if event.system is System.ROUND_ROBIN and not event.final_rounds:
        return len(event.main_rounds) + round_robin.rounds_left(event)
    return event.length
