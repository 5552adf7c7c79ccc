"""Whose turn it is to play, and with whom."""

import random
from bisect import bisect
from collections import Counter
from itertools import combinations, permutations

from companion.club.evening import Evening

_TABLES_AHEAD, _TRIES = 6, 24

Meetings = Counter[tuple[str, str]]


def next_in_line(evening: Evening) -> list[str]:
    """Those who came and are at no table: fewest games first, then whoever has sat out longest."""
    return list(_claims(evening))


def propose_seats(evening: Evening, size: int) -> list[str]:
    """The first in line. Where turns are level, those who have met least tonight.

    The tables after it are planned too, or the last would be left with old acquaintances.
    """
    claims, lots = _claims(evening), _lots(evening)
    met = Counter(
        pair for game in evening.turns for pair in permutations(filter(None, game.seats), 2)
    )
    # Having met at all weighs far more than how often.
    met.update(dict.fromkeys(met, len(evening.turns)))
    plans = []
    for _try in range(_TRIES):
        line = sorted(lots.sample(list(claims), len(claims)), key=claims.__getitem__)
        tables = _mixed(line[: size * _TABLES_AHEAD], size, claims, met)
        plans.append([table for table in tables if len(table) == size] or tables)
    best = min(plans, key=lambda plan: sum(_repeats(table, met) for table in plan))
    return lots.sample(best[0], len(best[0])) if best else []


def _claims(evening: Evening) -> dict[str, tuple[int, int]]:
    """In the order of the line. Tables that ended in the same round have waited equally long."""
    turns, playing = evening.turns, evening.playing
    free = sorted(player for player in evening.came if player not in playing)
    if not free:
        return {}
    played = Counter(player for game in turns for player in game.seats)
    starts, last_hands = sorted(game.started_at for game in turns), evening.last_hands()
    missed: dict[str | None, int] = {}
    for game in sorted(turns, key=lambda game: game.position):
        ended = last_hands.get(game.id, game.started_at)
        missed |= dict.fromkeys(game.seats, len(starts) - bisect(starts, ended))
    drawn = _lots(evening).sample(free, len(free))
    claims = {player: (played[player], -missed.get(player, 0)) for player in drawn}
    return dict(sorted(claims.items(), key=lambda claim: claim[1]))


def _mixed(
    line: list[str], size: int, claims: dict[str, tuple[int, int]], met: Meetings
) -> list[list[str]]:
    """Swaps players with equal claims between tables, for as long as that helps."""
    tables = [line[start : start + size] for start in range(0, len(line), size)]

    def known(player: str, table: list[str], leaving: str) -> int:
        seated = table if len(table) == size else ()
        return sum(met[player, other] for other in seated if other != leaving)

    swapped = True
    while swapped:
        swapped = False
        for here, there in combinations(range(len(line)), 2):
            ours, theirs = tables[here // size], tables[there // size]
            one, other = ours[here % size], theirs[there % size]
            if ours is theirs or claims[one] != claims[other]:
                continue
            staying = known(one, ours, one) + known(other, theirs, other)
            if known(one, theirs, other) + known(other, ours, one) < staying:
                ours[here % size], theirs[there % size], swapped = other, one, True
    return tables


def _repeats(table: list[str], met: Meetings) -> int:
    return sum(met[pair] for pair in combinations(table, 2))


def _lots(evening: Evening) -> random.Random:
    """Every phone draws the same lots, until another game starts."""
    return random.Random(f"{evening.night and evening.night.id}.{len(evening.turns)}")
