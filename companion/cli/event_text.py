"""An event's standings and next draw as plain text."""

from collections.abc import Iterable, Iterator

from companion.events.draw import is_over
from companion.events.event import Event, System
from companion.events.standings import GROUNDS, standings
from companion.events.words import entrant_title, figure, lead_words, system_title
from companion.exchange.event_json import proposed
from companion.exchange.event_record import BadEvent, EventRecord


def event_lines(index: int, record: EventRecord | BadEvent) -> Iterator[str]:
    if isinstance(record, BadEvent):
        yield f"! Event {index}: {record.message}"
        return
    event = record.event
    played = f"{len(event.main_rounds)} of {event.length} rounds"
    yield f"Event {index}: {event.name} · {system_title(event.system)} · {played}"
    yield from _standings(event)
    if coming := proposed(event):
        yield "Next, in the final:" if coming.final else f"Round {event.coming}:"
        between = ", " if event.system is System.ROTATION else " against "
        for number, table in enumerate(coming.tables, 1):
            yield f"  Table {number}: {between.join(_titles(event, table.entrants))}"
        if coming.byes:
            yield f"  Bye: {', '.join(_titles(event, coming.byes))}"
    elif is_over(event):
        yield "The event is over."
    elif all(each.is_decided for each in event.published):
        yield "Too few are there for another round."
    else:
        yield "Some tables have no result yet."


def _standings(event: Event) -> Iterator[str]:
    columns = list(dict.fromkeys(["played", "points", *GROUNDS[event.system]]))
    titles = _titles(event, range(len(event.entrants)))
    width = max(map(len, titles), default=0)
    yield " " * (width + 5) + "".join(f"  {name.title()}" for name in columns)
    for line in standings(event):
        figures = "".join(figure(getattr(line, name)).rjust(len(name) + 2) for name in columns)
        why = f"  {lead_words(line.lead)}" if line.lead else ""
        yield f"{line.place:>3}  {titles[line.entrant]:<{width}}{figures}{why}"


def _titles(event: Event, entrants: Iterable[int]) -> list[str]:
    return [entrant_title(event.entrants[each]) for each in entrants]
