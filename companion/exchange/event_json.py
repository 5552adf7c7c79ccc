"""An event's standings and next draw as JSON, for `companion check`."""

from typing import Any

from companion.events.draw import next_round
from companion.events.event import Event, Round, System
from companion.events.standings import Line, standings
from companion.exchange.event_record import BadEvent, EventRecord


def event_json(record: EventRecord | BadEvent) -> dict[str, Any]:
    if isinstance(record, BadEvent):
        return {"error": {"field": record.field, "message": record.message}}
    event, coming = record.event, proposed(record.event)
    return {
        "standings": [_line(event.system, line) for line in standings(event)],
        "next": coming
        and {
            "tables": [{"entrants": table.entrants} for table in coming.tables],
            "byes": coming.byes,
        },
    }


def proposed(event: Event) -> Round | None:
    """A draw that waits to be published, or else a new one."""
    return event.rounds[-1] if event.coming == len(event.rounds) else next_round(event)


def _line(system: System, line: Line) -> dict[str, Any]:
    names = ["entrant", "played", "wins", "points"]
    names += {System.MONRAD: ["difference", "buchholz"], System.ROUND_ROBIN: ["difference"]}.get(
        system, []
    )
    figures = {name: getattr(line, name) for name in names}
    return figures | {"ahead_by": line.lead and line.lead.ground}
