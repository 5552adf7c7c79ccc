"""A table's result, from its slip or from its game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Self

from companion.engine.rows import Points
from companion.engine.ruleset import Ruleset
from companion.engine.sheet import Sheet
from companion.events.event import Table


@dataclass(frozen=True)
class Score:
    """How a game stands, by side. `winners` is empty until it is over."""

    sides: tuple[frozenset[str], ...]
    totals: Points
    winners: tuple[int, ...]
    hands: int
    begun: bool

    @classmethod
    def of(cls, sheet: Sheet, seats: Sequence[str | None]) -> Self:
        sides = (filter(None, (seats[seat] for seat in side)) for side in sheet.ruleset.sides)
        begun = bool(sheet.lines)
        return cls(tuple(map(frozenset, sides)), sheet.totals, sheet.winners, sheet.hands, begun)

    def sides_of(self, players: Sequence[Collection[str]]) -> tuple[int, ...]:
        """Each entrant's side. People change seats, so it goes by who sits there."""
        in_order = tuple(range(len(players)))
        if all(map(frozenset.issubset, self.sides, players)):
            return in_order

        def fit(order: tuple[int, ...]) -> int:
            return sum(len(self.sides[s].intersection(players[at])) for at, s in enumerate(order))

        return max(permutations(in_order), key=fit)


def leaders(ruleset: Ruleset, entrants: Sequence[int], totals: Points) -> tuple[int, ...]:
    best = min(totals) if ruleset.lowest_wins else max(totals)
    return tuple(each for each, total in zip(entrants, totals, strict=True) if total == best)


def from_slip(
    ruleset: Ruleset, entrants: tuple[int, ...], totals: Points, winner: int | None = None
) -> Table:
    winners = leaders(ruleset, entrants, totals) if winner is None else (winner,)
    return _table(entrants, totals, winners)


def from_game(
    ruleset: Ruleset,
    entrants: tuple[int, ...],
    players: Sequence[Collection[str]],
    score: Score,
    *,
    cut_short: bool = False,
) -> Table:
    """`players` are each entrant's. A game that is `cut_short` goes to its leader."""
    sides = score.sides_of(players)
    totals = tuple(score.totals[side] for side in sides)
    winners = tuple(e for e, side in zip(entrants, sides, strict=True) if side in score.winners)
    if cut_short and score.begun and not winners:
        winners = leaders(ruleset, entrants, totals)
    return _table(entrants, totals, winners)


def _table(entrants: tuple[int, ...], totals: Points, winners: tuple[int, ...]) -> Table:
    """Single players may share a win. Two pairs that are level have no result."""
    return Table(entrants, totals, () if len(winners) == len(entrants) == 2 else winners)
