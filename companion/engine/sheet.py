"""A score sheet: every score, total and winner, derived from the rows."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.options import find_option
from companion.engine.rows import (
    MAX_PAPER_HANDS,
    Adjustment,
    Entry,
    Points,
    Row,
    RuleChange,
    Written,
    only_fields,
    whole_number,
    whole_numbers,
)
from companion.engine.ruleset import Outcome, Ruleset, Scored, changed
from companion.engine.violation import Reason, Violation


# Each row makes a line and a sheet, and a frozen dataclass takes longer to make than to score.
class Line(Struct, frozen=True):
    """A scored row. One that is no hand has no `number`, and its `dealer` is the coming one."""

    row: Row
    ruleset: Ruleset
    number: int | None
    dealer: int
    scores: Points
    totals: Points
    counted: bool = True
    flag: Reason | None = None
    remarks: tuple[Reason, ...] = ()


class Sheet(Struct, frozen=True):
    """`ruleset` is in force now, or was when the game ended. `dealer` deals next.

    `hands` counts those that count, and `dealt` also those after the end. Both include any that
    were played on paper.
    """

    first_ruleset: Ruleset
    ruleset: Ruleset
    totals: Points
    dealer: int
    lines: tuple[Line, ...] = ()
    hands: int = 0
    dealt: int = 0
    outcome: Outcome | None = None

    @property
    def played(self) -> int:
        """The hands that count and have a line of their own."""
        return sum(line.counted and line.number is not None for line in self.lines)

    @property
    def counted(self) -> int:
        """How many lines count. Those that don't are always the last."""
        count = len(self.lines)
        while count and not self.lines[count - 1].counted:
            count -= 1
        return count

    @property
    def changes_rules(self) -> bool:
        others = [line.row.entry for line in self.lines if line.number is None]
        return any(isinstance(entry, RuleChange) for entry in others)

    @property
    def next_ruleset(self) -> Ruleset:
        """What judges a further row. After the end, a change that doesn't count still does that."""
        return self.lines[-1].ruleset if self.lines else self.ruleset

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def winners(self) -> tuple[int, ...]:
        return self.outcome.winners if self.outcome else ()

    @property
    def passing(self) -> str | None:
        return self.ruleset.passing(self.hands)

    @property
    def places(self) -> tuple[int, ...]:
        """Each side's place from 1. Winners come first whatever their total; ties share."""
        sign, winners = 1 if self.ruleset.lowest_wins else -1, self.winners
        marks = [(side not in winners, sign * total) for side, total in enumerate(self.totals)]
        in_order = sorted(marks)
        return tuple(1 + in_order.index(mark) for mark in marks)

    @property
    def leaders(self) -> tuple[int, ...]:
        """The sides in first place; none while an unfinished game is all level."""
        first = tuple(side for side, place in enumerate(self.places) if place == 1)
        return first if self.over or len(first) < len(self.totals) else ()

    def add(self, row: Row) -> "Sheet":
        """Raises Violation, carrying the row's number, if the row can't have happened."""
        try:
            return self._add(row)
        except Violation as violation:
            violation.row = len(self.lines) + 1
            raise

    def _add(self, row: Row) -> "Sheet":
        entry, is_hand, ruleset = row.entry, row.is_hand, self.next_ruleset
        counts = self.outcome is None
        if isinstance(entry, RuleChange):
            ruleset = changed(ruleset, entry.options)
            # Straight after the end, new rules judge it afresh.
            counts = counts or self.lines[-1].counted
        dealer = self.dealer
        if is_hand and row.dealer is not None and row.dealer != dealer:
            dealer = _seat(ruleset, row.dealer)
        scored, flag = self._score(ruleset, row, dealer)
        dealt = self.dealt + (entry.hands if isinstance(entry, Adjustment) else is_hand)
        number = dealt if is_hand else None
        next_dealer = (dealer + is_hand) % ruleset.players
        if not counts:
            line = Line(row, ruleset, number, dealer, scored.points, self.totals, counted=False)
            return replace(self, dealer=next_dealer, lines=(*self.lines, line), dealt=dealt)

        if is_hand:
            added = ruleset.add_up(self.totals, scored.points)
        else:
            added = Scored(tuple(map(sum, zip(self.totals, scored.points, strict=True))))
        totals, remarks = added.points, scored.remarks + added.remarks
        outcome = ruleset.outcome(totals, dealt, entry)
        if outcome and not outcome.winners:
            remarks, outcome = (*remarks, outcome.reason), None
        line = Line(row, ruleset, number, dealer, scored.points, totals, True, flag, remarks)
        lines = (*self.lines, line)
        return Sheet(self.first_ruleset, ruleset, totals, next_dealer, lines, dealt, dealt, outcome)

    def _score(self, ruleset: Ruleset, row: Row, dealer: int) -> tuple[Scored, Reason | None]:
        entry = row.entry
        if isinstance(entry, RuleChange):
            return Scored((0,) * len(self.totals)), None
        if not isinstance(entry, (Written, Adjustment)):
            return ruleset.score(entry, self.totals, dealer), None
        if len(entry.points) != len(self.totals):
            raise Violation(None, "side_count", count=len(entry.points), sides=len(self.totals))
        if isinstance(entry, Adjustment):
            if not 0 <= entry.hands <= MAX_PAPER_HANDS:
                raise Violation(None, "paper_hands", limit=MAX_PAPER_HANDS, count=entry.hands)
            return Scored(entry.points), None
        try:
            return Scored(entry.points, ruleset.judge_written(entry.points, self.totals)), None
        except Violation as violation:
            return Scored(entry.points), None if row.note.strip() else violation.reason


def score_sheet(ruleset: Ruleset, rows: Iterable[Row] = (), dealer: int = 0) -> Sheet:
    """`ruleset` is the one that the game begins with."""
    sheet = Sheet(ruleset, ruleset, (0,) * len(ruleset.sides), _seat(ruleset, dealer))
    for row in rows:
        sheet = sheet.add(row)
    return sheet


def read_entry(ruleset: Ruleset, record: Mapping[str, object]) -> Entry:
    """The inverse of `Entry.as_record`: a record's row less its dealer, players and note."""
    if "points" in record:
        only_fields(record, "points")
        return Written(whole_numbers(record["points"], "points"))
    if "adjust" in record:
        only_fields(record, "adjust", "hands")
        hands = 0 if record.get("hands") is None else whole_number(record["hands"], "hands")
        return Adjustment(whole_numbers(record["adjust"], "adjust"), hands)
    if "rules" in record:
        only_fields(record, "rules")
        return _read_rule_change(ruleset, record["rules"])
    return ruleset.read_hand(record)


def _read_rule_change(ruleset: Ruleset, options: object) -> RuleChange:
    if not isinstance(options, Mapping) or not options:
        raise Violation(None, "no_options")
    known = ruleset.known_options
    return RuleChange({name: find_option(known, name).checked(options[name]) for name in options})


def _seat(ruleset: Ruleset, seat: int) -> int:
    if not 0 <= seat < ruleset.players:
        raise Violation(None, "no_such_dealer", number=seat, last=ruleset.players - 1)
    return seat
