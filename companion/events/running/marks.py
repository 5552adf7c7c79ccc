"""What a desk saw when it decided. Its forms carry these, to catch repeats and old pages."""

import zlib
from collections.abc import Mapping

from companion.events.running.loading import LiveTable
from companion.limits import Refusal
from companion.store.events import ClubEvent, EventRound


class Outdated(Refusal):
    """What the desk saw has changed since."""


def seating_mark(played: EventRound, swapped: Mapping[int, int] | None = None) -> str:
    """With `swapped`, as it would be if those entrants changed places."""
    places = [*(table.entrants for table in played.tables), played.byes]
    return _mark(played.id, [[(swapped or {}).get(each, each) for each in at] for at in places])


def field_mark(stored: ClubEvent, played: EventRound) -> str:
    """Who has come and gone, and who of them has a table."""
    field = [(each["absent"], each["joined"], each["left"]) for each in stored.entrants]
    return _mark(seating_mark(played), field, len(stored.rounds))


def stage_mark(played: EventRound) -> str:
    return _mark(played.id, played.stage)


def clock_mark(played: EventRound) -> str:
    return _mark(played.id, played.ends_at and played.ends_at.timestamp(), played.seconds_left)


def result_mark(played: EventRound, table: LiveTable) -> str:
    """A game's first and last hand change it, and those in between don't."""
    result = (table.totals, table.winners, table.by_slip) if table.winners else table.hands > 0
    return _mark(played.id, table.entrants, result)


def _mark(*parts: object) -> str:
    return f"{zlib.crc32(ascii(parts).encode()):x}"
