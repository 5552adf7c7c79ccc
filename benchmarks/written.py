"""Whether written points are possible, under the rules where that is hardest to tell."""

import random
import time
from itertools import pairwise
from statistics import median

from benchmarks.rig import Figure
from companion.engine.violation import Violation
from companion.games.hearts.rules import sharing, written
from companion.games.hearts.rules.options import DIAMONDS, VALUES
from companion.games.registry import set_up

PLAYERS = 6
NUDGES = 2


def written_points(rig):
    chance, times = random.Random(1), {True: [], False: []}
    for diamond in DIAMONDS:
        ruleset = set_up("hearts", PLAYERS, {"values": "spot", "diamond": diamond})
        worths = list((VALUES["spot"] | DIAMONDS[diamond]).values())
        slowest = (0, ())
        for _ in range(rig.scale.rounds):
            for points in (*_rows(chance, worths), *_nudged(chance, slowest[1])):
                took = min(_processor_time(ruleset, points) for _ in range(2))
                times[_is_possible(ruleset, points)].append(took)
                slowest = max(slowest, (took, points))
    for possible, name in ((True, "possible"), (False, "impossible")):
        taken = times[possible]
        yield Figure(
            f"six-player spot hearts, the slowest of {len(taken):,} {name} rows",
            f"{max(taken):.1f} ms",
            f"{median(taken):.2f} ms, their median",
            "under 50 ms",
            max(taken) < 50,
        )


def _rows(chance, worths):
    """A real hand, that hand miscounted, any split of its total, and five small scores."""
    dealt = [0] * PLAYERS
    for worth in worths:
        dealt[chance.randrange(PLAYERS)] += worth
    yield tuple(dealt)
    yield (dealt[0] + 1, dealt[1] - 1, *dealt[2:])
    total = sum(worths)
    cuts = sorted(chance.randint(0, total) for _ in range(PLAYERS - 1))
    yield tuple(high - low for low, high in pairwise([0, *cuts, total]))
    small = [chance.randint(2, 12) for _ in range(PLAYERS - 1)]
    yield (*small, total - sum(small))


def _nudged(chance, points):
    """Rows next to the slowest so far, so that the search climbs towards the worst."""
    for _ in range(NUDGES if points else 0):
        (giver, taker), moved = chance.sample(range(PLAYERS), 2), chance.randint(1, 3)
        yield tuple(
            score + moved * ((seat == taker) - (seat == giver)) for seat, score in enumerate(points)
        )


def _processor_time(ruleset, points):
    """The slowest of thousands by the clock would be whichever the system interrupted."""
    began = time.process_time()
    _is_possible(ruleset, points)
    return (time.process_time() - began) * 1000


def _is_possible(ruleset, points):
    sharing._fill.cache_clear()
    written._is_ordinary.cache_clear()
    try:
        ruleset.work_out(points, (0,) * PLAYERS)
    except Violation:
        return False
    return True
