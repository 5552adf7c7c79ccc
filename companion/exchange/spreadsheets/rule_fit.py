"""Tries numbers on the rules engine, which tells how many hands a reading of them makes legal."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple, cast

from companion.engine.options import Value
from companion.engine.rows import Adjustment, Points, Written
from companion.engine.ruleset import Ruleset
from companion.engine.violation import Reason, Violation
from companion.exchange.spreadsheets.reading import Hints, Numbers
from companion.games.parts.spreadsheet import Values
from companion.games.registry import GAMES, options_from_text, set_up

READINGS: tuple[Numbers, ...] = ("points", "totals")
MOST_SIDES = max(game.rules.table_sizes[-1] for game in GAMES.values())


class Fit(NamedTuple):
    """A `near` hand is legal, or wrong by no more than a slip of the pen could explain."""

    legal: int = 0
    near: int = 0

    def plus(self, other: "Fit") -> "Fit":
        return Fit(self.legal + other.legal, self.near + other.near)


class RulesToTry:
    """The rules to try, given what the user has said. `kinds` are the games that it may be."""

    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.kinds = [
            kind for kind, game in GAMES.items() if game.spreadsheet.called or kind == hints.game
        ]
        self._rulesets: dict[int, list[Ruleset]] = {}
        self._variants: dict[int, list[Ruleset]] = {}

    def options(self, kind: str) -> dict[str, Value]:
        known = {option.name for option in GAMES[kind].rules.known_options}
        texts = {name: text for name, text in self.hints.options.items() if name in known}
        return options_from_text(kind, texts)

    def rulesets(self, sides: int) -> list[Ruleset]:
        """One for each game that can have so many totals."""
        if sides not in self._rulesets:
            self._rulesets[sides] = []
            for kind in self.kinds:
                with suppress(Violation):
                    self._rulesets[sides].append(ruleset_for(kind, sides, self.options(kind)))
        return self._rulesets[sides]

    def variants(self, sides: int) -> list[Ruleset]:
        """The same with one common house rule changed, or with the standard rules."""
        if sides not in self._variants:
            self._variants[sides] = list(self._vary(sides))
        return self._variants[sides]

    def legal(self, hands: Sequence[Values], enough: int | None = None) -> int:
        """The most legal hands that any game and either reading give, or `enough` of them."""
        rulesets = self.rulesets(len(hands[0])) if hands else []
        most, enough = 0, enough or len(hands)
        for ruleset, numbers in product(rulesets, READINGS):
            if most < enough:
                most = max(most, fit(ruleset, hands, numbers).legal)
        return most

    def _vary(self, sides: int) -> Iterator[Ruleset]:
        for kind in self.kinds:
            game = GAMES[kind]
            changes: list[dict[str, Value]] = [
                {option.name: value}
                for option in game.rules.known_options
                if option.name in game.spreadsheet.scoring_options
                for value in option.choices
            ]
            for change in changes:
                with suppress(Violation):
                    yield ruleset_for(kind, sides, self.options(kind) | change)
            with suppress(Violation):
                yield ruleset_for(kind, sides, {})


def ruleset_for(kind: str, sides: int, options: Mapping[str, Value]) -> Ruleset:
    """Raises Violation if the game can't have so many totals."""
    with suppress(Violation):
        if len((pairs := set_up(kind, sides * 2, options)).sides) == sides:
            return pairs
    ruleset = set_up(kind, sides, options)
    if len(ruleset.sides) != sides:
        raise Violation(None, "side_count", count=sides, sides=len(ruleset.sides))
    return ruleset


def flaw(ruleset: Ruleset, points: Points, totals: Points) -> Reason | None:
    try:
        ruleset.judge_written(points, totals)
    except Violation as violation:
        return violation.reason
    return None


def points_of(ruleset: Ruleset, values: Values, totals: Points, numbers: Numbers) -> Points:
    """Among running totals a blank is no change, unless only a total of 0 is legal there."""
    if numbers == "points":
        return tuple(value or 0 for value in values)
    ways: list[tuple[int, ...]] = [
        (0, -total) if value is None else (value - total,)
        for value, total in zip(values, totals, strict=True)
    ]
    plain = tuple(way[0] for way in ways)
    drops = _drops(cast(Hashable, ruleset))
    if not (drops or None in values) or not flaw(ruleset, plain, totals):
        return plain
    if drops and ruleset.target:
        ways = [(*way, ruleset.target - total) for way, total in zip(ways, totals, strict=True)]
    for points in product(*map(dict.fromkeys, ways)):
        after = zip(values, ruleset.add_up(totals, points).points, totals, strict=True)
        fits = all(new in (0, old) if value is None else new == value for value, new, old in after)
        if fits and not flaw(ruleset, points, totals):
            return points
    return plain


@lru_cache(maxsize=64)
def _drops(ruleset: Ruleset) -> bool:
    """Whether a total that lands exactly on the target becomes another."""
    zeros = (0,) * len(ruleset.sides)
    landing = (ruleset.target or 0, *zeros[1:])
    return ruleset.add_up(zeros, landing).points != landing


def fit(ruleset: Ruleset, hands: Sequence[Values], numbers: Numbers) -> Fit:
    return _fit(cast(Hashable, ruleset), tuple(hands), numbers)


@lru_cache(maxsize=64)
def _fit(ruleset: Ruleset, hands: tuple[Values, ...], numbers: Numbers) -> Fit:
    totals: Points = (0,) * len(ruleset.sides)
    legal = near = 0
    for values in hands:
        points = points_of(ruleset, values, totals, numbers)
        reason = flaw(ruleset, points, totals)
        legal += reason is None
        near += reason is None or is_slip(ruleset, reason)
        totals = ruleset.add_up(totals, points).points
    return Fit(legal, near)


def is_over(ruleset: Ruleset, totals: Points) -> bool:
    outcome = ruleset.outcome(totals, 0, Adjustment(totals))
    return bool(outcome and outcome.winners)


def ends_after(ruleset: Ruleset, hands: Sequence[Values]) -> int | None:
    """How many of these hands' points it takes to end a game."""
    totals: Points = (0,) * len(ruleset.sides)
    for count, values in enumerate(hands, 1):
        totals = ruleset.add_up(
            totals, points := points_of(ruleset, values, totals, "points")
        ).points
        if (outcome := ruleset.outcome(totals, count, Written(points))) and outcome.winners:
            return count
    return None


def is_slip(ruleset: Ruleset, reason: Reason) -> bool:
    if reason.kind == "wrong_sum":
        expected: int = reason.figures["expected"]
        return bool(abs(reason.figures["total"] - expected) * 2 < expected)
    return reason.kind not in ("impossible_score", *GAMES[ruleset.name].spreadsheet.blunders)
