"""What the rules make of a table: whether it holds scores, and whether points or running totals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import pairwise

from companion.engine.ruleset import Ruleset
from companion.exchange.spreadsheets.layout.tables import Draft, Mark, Table, sums_of
from companion.exchange.spreadsheets.reading import Choice, Numbers, Place, Question
from companion.exchange.spreadsheets.rule_fit import READINGS, Fit, RulesToTry, fit
from companion.games.parts.spreadsheet import Values
from companion.wording.language import _

# A game so short may have a slip in every hand.
FEW_HANDS = 3
_ENOUGH_GAMES = 200
_ENOUGH_HANDS = 100
_SMALLEST_OPENING = 10
_BIGGEST_OPENING = 60


@dataclass
class Evidence:
    table: Table
    to_try: RulesToTry

    @cached_property
    def games(self) -> list[list[Values]]:
        drafts = self.table.drafts[:_ENOUGH_GAMES]
        games = ([hand for hand in d.hands if any(hand)][:_ENOUGH_HANDS] for d in drafts)
        return [hands[:-1] if _ends_in_sum(hands) else hands for hands in games if hands]

    @cached_property
    def hands(self) -> int:
        return sum(map(len, self.games))

    @cached_property
    def fits(self) -> dict[Numbers, Fit]:
        return self._best(self.to_try.rulesets)

    @cached_property
    def fits_otherwise(self) -> dict[Numbers, Fit]:
        """With whichever house rule suits best."""
        return self._best(self.to_try.variants)

    @cached_property
    def holds_scores(self) -> bool:
        if not self.hands:
            return False
        return self.legal * 3 >= self.hands or any(
            found.legal * 2 > self.hands for found in self.fits_otherwise.values()
        )

    @property
    def legal(self) -> int:
        return max(found.legal for found in self.fits.values())

    @property
    def opens_like_a_game(self) -> bool:
        """A list of final scores starts with bigger numbers, and a count of wins with smaller."""
        opening = [abs(value or 0) for value in self.games[0][0]] if self.games else [0]
        return sum(opening) >= _SMALLEST_OPENING and max(opening) <= _BIGGEST_OPENING

    @property
    def is_near(self) -> bool:
        """Whether half the hands or more are legal but for a slip."""
        near = any(found.near * 2 >= self.hands for found in self.fits.values())
        return near and self.opens_like_a_game

    @cached_property
    def proven(self) -> Numbers | None:
        """The reading that makes clearly more hands legal, or that a row of totals bears out."""
        points, totals = (self.fits[numbers].legal for numbers in READINGS)
        if max(points, totals) * 2 <= self.hands:
            others = [self.fits_otherwise[numbers].legal for numbers in READINGS]
            if abs(others[0] - others[1]) >= 2 and max(others) * 2 > self.hands:
                points, totals = others
        faultless = max(points, totals) == self.hands > min(f.near for f in self.fits.values())
        if abs(points - totals) >= 2 or (faultless and points != totals):
            return "points" if points > totals else "totals"
        return _only({numbers for draft in self.table.drafts for numbers in _borne_out(draft)})

    @cached_property
    def likely(self) -> Numbers | None:
        """What slighter signs suggest: one more legal hand, the headings, or smaller slips."""
        points, totals = self.fits["points"], self.fits["totals"]
        if self.table.says and points.legal == totals.legal:
            return self.table.says
        if totals > points:
            return "totals"
        if points.legal > totals.legal or (points > totals and self._falls):
            return "points"
        return None

    @property
    def is_telling(self) -> bool:
        """Whether its own slighter signs outweigh the habit of the file's other worksheets."""
        points, totals = self.fits.values()
        return self.holds_scores and bool(self.table.says or abs(points.near - totals.near) >= 2)

    @property
    def is_moot(self) -> bool:
        """A first hand reads the same either way."""
        return all(len(draft.hands) <= 1 for draft in self.table.drafts) or self.hands == len(
            self.table.drafts
        )

    @property
    def _falls(self) -> bool:
        return any(
            after is not None and after < (before or 0)
            for hands in self.games
            for one, two in pairwise(hands)
            for before, after in zip(one, two, strict=True)
        )

    def _best(self, rulesets: Callable[[int], list[Ruleset]]) -> dict[Numbers, Fit]:
        def best(hands: list[Values], numbers: Numbers) -> Fit:
            return max((fit(r, hands, numbers) for r in rulesets(len(hands[0]))), default=Fit())

        return {
            numbers: reduce(Fit.plus, (best(hands, numbers) for hands in self.games), Fit())
            for numbers in READINGS
        }


def conventions(tables: Sequence[Evidence]) -> list[Numbers]:
    """A table too short to prove its own follows its worksheet, and as a last resort its file."""
    by_worksheet: dict[str, set[Numbers]] = {}
    for evidence in tables:
        if evidence.proven:
            by_worksheet.setdefault(evidence.table.place.worksheet, set()).add(evidence.proven)
    in_file = _only({numbers for found in by_worksheet.values() for numbers in found})
    chosen = []
    for evidence in tables:
        numbers = (
            evidence.to_try.hints.numbers
            or evidence.proven
            or _only(by_worksheet.get(evidence.table.place.worksheet, set()))
            or (evidence.likely if evidence.is_telling else None)
            or in_file
            or evidence.likely
        )
        if not (numbers or evidence.is_moot):
            cause = _("These numbers could be the points of each hand or running totals.")
            raise which_numbers(cause, evidence.table.place)
        chosen.append(numbers or "points")
    return chosen


def which_numbers(cause: str, place: Place, *, finals: bool = False) -> Question:
    labels = {"points": _("Points of each hand"), "totals": _("Running totals")}
    labels |= {"finals": _("Final scores of games")} if finals else {}
    return Question(cause, place, "numbers", tuple(Choice(*each) for each in labels.items()))


def _borne_out(draft: Draft) -> list[Numbers]:
    hands, last = draft.hands, draft.entries[-1]
    if len(hands) < 2 or last.mark is not Mark.TOTAL:
        return []
    expected = {"points": sums_of(hands), "totals": sums_of(hands[-1:])}
    return [numbers for numbers in READINGS if expected[numbers] == sums_of([last.values])]


def _ends_in_sum(hands: Sequence[Values]) -> bool:
    """An unlabelled row of totals would pass for a legal running total."""
    return len(hands) > 2 and sums_of(hands[:-1]) == sums_of(hands[-1:])


def _only(found: set[Numbers]) -> Numbers | None:
    return next(iter(found)) if len(found) == 1 else None
