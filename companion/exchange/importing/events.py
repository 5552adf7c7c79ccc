"""Which of a file's events a club lacks, or has at an earlier stage."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.club.players import Roster, names_in_club
from companion.events import checks
from companion.events.event import Entrant, Substitute
from companion.events.running.stored import entrants_of, events_of
from companion.exchange.event_record import EventRecord
from companion.exchange.importing.event_progress import Headway, people, progress
from companion.exchange.importing.plan import Plan
from companion.limits import Refusal
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.wording.language import _


class ComingEvent(NamedTuple):
    """`had` is the id of the club's own, which was at `version`."""

    record: EventRecord
    progress: Headway
    had: str | None = None
    version: int = 0


def compared_events(db: Session, club: Club, plan: Plan) -> Iterator[ComingEvent]:
    """With the club's names for their players."""
    records = [each for each in plan.contents.events if isinstance(each, EventRecord)]
    names = names_in_club(db, club) if records else {}
    had: dict[Hashable, tuple[ClubEvent, list[Entrant]]] = {}
    for stored in events_of(db, club) if records else ():
        ours = _renamed(entrants_of(stored), lambda id_: names.get(id_, ""))
        marks = stored.id, (stored.seed, stored.created_at), _mark(stored.name, stored.seed, ours)
        had |= dict.fromkeys(marks, (stored, ours))
    taken = set()
    for record in records:
        event, own = record.event, record.fields.stored
        theirs = _renamed(event.entrants, lambda name: plan.choices.seated([name])[0] or name)
        coming = _with(record, theirs)
        # A copy in the same installation has another id, and may have gained entrants.
        keys: list[Hashable] = [own.id, (event.seed, own.created_at)] if own else []
        keys.append(_mark(event.name, event.seed, theirs))
        if (found := next(filter(None, map(had.get, keys)), None)) is None:
            yield ComingEvent(coming, Headway.NEW)
        elif (stored := found[0]).id not in taken:
            taken.add(stored.id)
            yield ComingEvent(coming, progress(*found, record, theirs), stored.id, stored.version)


def coming_events(db: Session, club: Club, plan: Plan, roster: Roster) -> list[ComingEvent]:
    """Those that are new or have gone further, with the players' ids in place of names."""
    if bad := plan.contents.bad_events:
        raise Refusal(
            _("Nothing was imported, as an event is wrong: %(cause)s") % {"cause": bad[0].message}
        )
    coming = []
    for each in compared_events(db, club, plan):
        if each.progress in (Headway.NEW, Headway.FURTHER):
            if twice := checks.find_twice(each.record.event.entrants):
                raise checks.entered_twice(twice[1])
            seated = _renamed(each.record.event.entrants, lambda name: roster.enrol(name).id)
            coming.append(each._replace(record=_with(each.record, seated)))
    return coming


def events_unchanged(db: Session, coming: Iterable[ComingEvent]) -> bool:
    return all(
        db.scalar(select(ClubEvent.version).filter_by(id=each.had)) == each.version
        for each in coming
        if each.had
    )


def _with(record: EventRecord, entrants: Sequence[Entrant]) -> EventRecord:
    return replace(record, event=replace(record.event, entrants=tuple(entrants)))


def _renamed(entrants: Iterable[Entrant], called: Callable[[str], str]) -> list[Entrant]:
    return [
        replace(
            each,
            players=tuple(map(called, each.players)),
            substitutes=tuple(
                Substitute(s.round, called(s.replaces), called(s.player)) for s in each.substitutes
            ),
        )
        for each in entrants
    ]


def _mark(name: str, seed: int, entrants: Iterable[Entrant]) -> Hashable:
    return name, seed, frozenset(player for each in entrants for player in people(each))
