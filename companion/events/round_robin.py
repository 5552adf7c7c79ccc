"""Round robin: everyone meets everyone once, in as few rounds as can be found."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations
from math import ceil

from companion.events.byes import byes_had
from companion.events.event import Event, Meeting, Round, Table
from companion.events.lots import by_lot, chance
from companion.events.matching import RANK, cheapest_pairing

Plan = list[list[Meeting]]

_MOST_TRIES = 40
# How many possible meetings a search may weigh, which takes about a third of a second.
_EFFORT = 150_000


def draw(event: Event) -> Round | None:
    """None once all have met."""
    plan = _plan(event)
    return _round(event, next(iter(plan or _planned(event, 0)), []))


def fixtures(event: Event) -> list[Round]:
    """The rounds to come, if nobody joins or leaves."""
    rounds = (_round(event, meetings) for meetings in _plan(event) or _planned(event, 0))
    return [each for each in rounds if each]


def rounds_left(event: Event) -> int:
    """In a field too big to plan through it is the least, and may grow as rounds are played."""
    return len(_plan(event)) or _fewest_rounds(_unmet(event))


def _round(event: Event, meetings: list[Meeting]) -> Round | None:
    byes = sorted(set(event.field).difference(*meetings))
    return Round(tuple(map(Table, meetings)), tuple(byes)) if meetings else None


def _plan(event: Event) -> Plan:
    """The circle while it holds. After a change in the field, the best of some tries."""
    unmet = _unmet(event)
    fewest = _fewest_rounds(unmet)
    kept = ([two for two in meetings if two in unmet] for meetings in _circle(event))
    circle = [meetings for meetings in kept if meetings]
    whole = sum(map(len, circle)) == len(unmet)
    if not unmet or (whole and len(circle) == fewest and len(circle[0]) == len(event.field) // 2):
        return circle
    best: Plan = []
    for attempt in range(min(_MOST_TRIES, _EFFORT // (len(unmet) * fewest))):
        plan = list(_planned(event, attempt))
        best = plan if not best or len(plan) < len(best) else best
        if len(best) == fewest:
            break
    return circle if whole and len(circle) < len(best or unmet) else best


def _circle(event: Event) -> Iterator[list[Meeting]]:
    starters = [index for index, each in enumerate(event.entrants) if each.plays_in(1)]
    ring = by_lot(event.seed, starters, "circle")
    pivot = ring.pop() if ring and len(ring) % 2 == 0 else None
    for turn in range(len(ring)):
        order = ring[turn:] + ring[:turn]
        twos = [(order[step], order[-step]) for step in range(1, len(ring) // 2 + 1)]
        twos += [] if pivot is None else [(order[0], pivot)]
        yield [(min(two), max(two)) for two in twos]


def _planned(event: Event, attempt: int) -> Iterator[list[Meeting]]:
    """Seats first those who have had byes, then those with most left to play.

    Lots go by the round's number, so a try that is followed is found again at the next draw.
    """
    unmet, had, number, field = _unmet(event), byes_had(event), event.coming, set(event.field)
    while unmet:
        left = Counter(chain(*unmet))
        costs = {two: -sum(had[each] * RANK + left[each] for each in two) for two in unmet}
        meetings = cheapest_pairing(costs, chance(event.seed, "round robin", attempt, number))
        yield meetings
        unmet.difference_update(meetings)
        had.update(field.difference(*meetings))
        number += 1


def _unmet(event: Event) -> set[Meeting]:
    return set(combinations(event.field, 2)).difference(event.meetings())


def _fewest_rounds(unmet: set[Meeting]) -> int:
    left = Counter(chain(*unmet))
    return max(*left.values(), ceil(len(unmet) / (len(left) // 2))) if unmet else 0
