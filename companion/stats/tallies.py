"""The hands of one game, counted up for whoever played each of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from companion.engine.sheet import Sheet
from companion.games.registry import GAMES
from companion.store.columns import Seats


@dataclass
class Tally:
    """`counts` are the game's own counters."""

    hands: int = 0
    points: int = 0
    counts: Counter[str] = field(default_factory=Counter)


def tally_hands(sheet: Sheet, seatings: Sequence[Seats]) -> dict[str, Tally]:
    """`seatings` says who sat where for each line of the sheet."""
    ruleset, count = sheet.ruleset, GAMES[sheet.ruleset.name].tallies.count
    side_at = {seat: side for side, seats in enumerate(ruleset.sides) for seat in seats}
    tallies: dict[str, Tally] = defaultdict(Tally)
    before = (0,) * len(ruleset.sides)
    for seats, group in groupby(zip(sheet.lines, seatings, strict=True), key=itemgetter(1)):
        scores = []
        counts: list[dict[str, int]] = [defaultdict(int) for _seat in seats]
        for line, _seats in group:
            if line.counted and line.number is not None:
                scores.append(line.scores)
                for each in count(line.ruleset, line, before):
                    counts[each.seat][each.name] += each.amount
            before = line.totals
        points = [*map(sum, zip(*scores, strict=True))]
        for seat, player in enumerate(seats):
            if player and scores:
                tally = tallies[player]
                tally.hands += len(scores)
                tally.points += points[side_at[seat]]
                tally.counts.update(counts[seat])
    return tallies
