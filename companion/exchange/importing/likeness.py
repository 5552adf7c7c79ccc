"""How alike two games are, whatever the order of their columns."""

from collections.abc import Sequence
from itertools import product, takewhile
from operator import eq

from companion.engine.rows import Points
from companion.exchange.importing.outline import TELLING_HANDS, Outline

# For each seat of one game, the seat of the other that answers to it.
Order = tuple[int, ...]

# Days apart. A night that passes midnight may be written under either date.
ONE_NIGHT = (0, 1)


def seat_order(ours: Outline, theirs: Outline) -> Order:
    """By the names, unless the scores say that it was the names that were in the wrong places."""
    as_written = tuple(range(len(ours.names)))
    if ours.names == theirs.names or not ours.totals or len(ours.totals) != len(theirs.totals):
        return as_written
    by_name = _by_name(ours, theirs)
    return max((by_name, as_written), key=lambda order: _in_common(ours, theirs, order))


def likeness(ours: Outline, theirs: Outline, *, revised: bool = False) -> float:
    """0 for two games, and up to 1 for one. The less else agrees, the more scores must.

    `revised` says that theirs is from a later version of the file that brought ours.
    """
    order = seat_order(ours, theirs)
    hands, totals = _in_common(ours, theirs, order)
    days = abs(ours.date - theirs.date).days if ours.date and theirs.date else None
    same_people = _same_people(ours, theirs, order)
    if ours.summed or theirs.summed:
        share = totals / len(ours.totals)
        alike = same_people and _totals_tell(ours, theirs, share, days, revised)
    else:
        shorter, longer = sorted((len(ours.hands), len(theirs.hands)))
        share = hands / longer
        nearly_all = hands >= TELLING_HANDS and (hands == shorter or share >= 3 / 4)
        if not same_people:
            alike = nearly_all and days in (None, *ONE_NIGHT)
        elif days in ONE_NIGHT:
            alike = hands >= max(1 if days == 0 and shorter == longer else 2, shorter / 2)
        else:
            all_but_one = hands >= (shorter if hands >= TELLING_HANDS else longer) - 1
            alike = nearly_all or (all_but_one and hands >= (1 if revised else 2))
    return (4 * share + same_people + (days == 0)) / 6 if alike else 0


def in_order(points: Points, order: Order) -> Points:
    """Partners sit opposite, so a seat's side is the remainder."""
    return tuple(points[seat % len(points)] for seat in order[: len(points)])


def _same_people(ours: Outline, theirs: Outline, order: Order) -> bool:
    """A guest may be anybody."""
    seated = zip(ours.names, (theirs.names[seat] for seat in order), strict=True)
    return ours.people == theirs.people or all(a == b or not (a and b) for a, b in seated)


def _totals_tell(
    ours: Outline, theirs: Outline, share: float, days: int | None, revised: bool
) -> bool:
    if share < 1:
        return share >= (1 / 2 if days == 0 else 3 / 4)
    # Two pairs often end on the same two totals again.
    return days in (None, *ONE_NIGHT) or revised or len(ours.totals) > 2


def _in_common(ours: Outline, theirs: Outline, order: Order) -> tuple[int, int]:
    """How many hands, allowing for one that either has left out, and how many totals."""
    hands: Sequence[Points] = theirs.hands
    if order != tuple(range(len(order))):
        hands = [in_order(hand, order) for hand in hands]
    same = list(map(eq, ours.hands, hands))
    ends = (same, map(eq, reversed(ours.hands), reversed(hands)))
    at_the_ends = min(len(same), sum(sum(takewhile(bool, end)) for end in ends))
    totals = sum(map(eq, ours.totals, in_order(theirs.totals, order)))
    return max(sum(same), at_the_ends), totals


def _by_name(ours: Outline, theirs: Outline) -> Order:
    """Partners stay together. Sides that no name ties go by their scores."""
    sides = len(ours.totals)

    def fit(pair: tuple[int, ...]) -> tuple[int, int, bool]:
        one, other = pair
        shared = set(ours.names[one::sides]).intersection(theirs.names[other::sides]) - {""}
        scores = sum(a[one] == b[other] for a, b in zip(ours.hands, theirs.hands, strict=False))
        return len(shared), scores + (ours.totals[one] == theirs.totals[other]), one == other

    paired: dict[int, int] = {}
    for one, other in sorted(product(range(sides), repeat=2), key=fit, reverse=True):
        if one not in paired and other not in paired.values():
            paired[one] = other
    order = [0] * len(ours.names)
    for one, other in paired.items():
        seats, names = list(range(other, len(order), sides)), ours.names[one::sides]
        crossed = zip(names, reversed(seats), strict=True)
        if any(name and name == theirs.names[seat] for name, seat in crossed):
            seats.reverse()
        order[one::sides] = seats
    return tuple(order)
