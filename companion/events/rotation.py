"""Rotation: single players change tables, and meet again as seldom as can be found."""

from collections import Counter
from itertools import combinations

from companion.events.byes import byes_had
from companion.events.event import SEATS, Event, Meeting, Round, Table, meetings_in
from companion.events.lots import Chance, by_lot, chance

_SWAPS, _TRIES = 400, 6
# In a bigger field no round spoils the next, and a longer event meets everyone anyway.
_PLANNED_PLAYERS, _PLANNED_ROUNDS = 36, 8
# A repeat outweighs the wish to spread the repeats evenly.
_REPEAT = 100
# The finite fields of 4, 8 and 16 elements, by their polynomials.
_POLYNOMIALS = {4: 0b111, 8: 0b1011, 16: 0b10011}


def draw(event: Event) -> Round:
    met, designed = event.meetings(), _designed(event)
    if designed and not any(meeting in met for meeting in meetings_in(designed)):
        return designed
    ahead = event.length - len(event.main_rounds)
    small = len(event.field) <= _PLANNED_PLAYERS and ahead <= _PLANNED_ROUNDS
    plans = []
    for attempt in range(_TRIES if small else 1):
        plans.append(_planned(event, attempt, ahead if small else 1))
        if plans[-1][0] == 0:
            break
    return min(plans, key=lambda plan: plan[0])[1]


def _designed(event: Event) -> Round | None:
    """Each seat of round 1 moves on at its own pace: as many rounds as tables, with no repeat.

    No search finds these. With four tables, those who share a seat then meet in a fifth round.
    """
    if not event.main_rounds:
        return None
    first = [table.entrants for table in event.main_rounds[0].tables]
    count, turn = len(first), len(event.main_rounds)
    if sorted(player for table in first for player in table) != event.field:
        return None
    if turn == count == SEATS:
        return Round(tuple(map(Table, zip(*first, strict=True))))
    if turn < count and count in _POLYNOMIALS:
        twice = 2 * turn ^ (_POLYNOMIALS[count] if 2 * turn >= count else 0)
        origins = [[at ^ step for step in (0, turn, twice, twice ^ turn)] for at in range(count)]
    elif turn < count and count % 2 and count % 3:
        origins = [[(at + seat * turn) % count for seat in range(SEATS)] for at in range(count)]
    else:
        return None
    tables = [[first[at][seat] for seat, at in enumerate(row)] for row in origins]
    # The first seat deals first, so it goes round.
    return Round(tuple(Table((*t[turn % SEATS :], *t[: turn % SEATS])) for t in tables))


def _planned(event: Event, attempt: int, rounds: int) -> tuple[int, Round]:
    """The repeats in so many rounds, and the first of them.

    Lots go by the round's number, so a try that is followed is found again at the next draw.
    """
    met, had, field = event.meetings(), byes_had(event), event.field
    repeats, plan = 0, []
    for number in range(event.coming, event.coming + rounds):
        order = by_lot(event.seed, field, "rotation", attempt, number)
        order.sort(key=lambda player: -had[player])
        plan.append(_untangled(order, met, had, chance(event.seed, "swaps", attempt, number)))
        repeats += sum(meeting in met for meeting in meetings_in(plan[-1]))
        met.update(meetings_in(plan[-1]))
        had.update(plan[-1].byes)
    return repeats, plan[0]


def _untangled(order: list[int], met: Counter[Meeting], had: Counter[int], draw: Chance) -> Round:
    """Fours in `order` are tables and the rest sit out. Swaps those who would meet again."""
    size, seated = max(order) + 1, len(order) - len(order) % SEATS
    cost = [[0] * size for _player in range(size)]
    for (one, other), times in met.items():
        if other < size:
            cost[one][other] = cost[other][one] = _REPEAT + times**2

    def burden(player: int, place: int) -> int:
        """Of taking that place from whoever has it."""
        if place >= seated:
            return 0
        start, row = place - place % SEATS, cost[player]
        return sum(map(row.__getitem__, order[start : start + SEATS])) - row[order[place]]

    tables = range(0, seated, SEATS)
    now = sum(cost[a][b] for at in tables for a, b in combinations(order[at : at + SEATS], 2))
    least, best, rests_until = now, order[:], [0] * size
    for step in range(_SWAPS):
        if not now:
            break
        burdens = [burden(player, place) for place, player in enumerate(order)]
        troubled = [place for place, each in enumerate(burdens) if each]
        here = troubled[draw(len(troubled))]
        player = order[here]
        swaps = [
            (burden(player, there) + burden(other, here) - burdens[there], draw(size), there)
            for there, other in enumerate(order)
            if there // SEATS != here // SEATS
            and rests_until[other] <= step
            and (there < seated or had[other] == had[player])
        ]
        if swaps:
            change, _lot, there = min(swaps)
            order[here], order[there] = order[there], player
            rests_until[player] = step + 2 + draw(3)
            now += change - burdens[here]
        if now < least:
            least, best = now, order[:]
    byes = tuple(sorted(best[seated:]))
    return Round(tuple(Table(tuple(best[at : at + SEATS])) for at in tables), byes)
