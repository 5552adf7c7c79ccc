"""What the layout step finds: numbers by side and by game, not yet known as points or totals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

from companion.engine.rows import MAX_POINTS
from companion.exchange.spreadsheets.cells.dates import under_heading
from companion.exchange.spreadsheets.cells.values import (
    DITTO,
    REMARK,
    SUM,
    Score,
    is_empty,
    lettered,
    score_in,
    shortened,
)
from companion.exchange.spreadsheets.grid.lines import UNSAVED, Grid, Line
from companion.exchange.spreadsheets.reading import Numbers, Place, Unreadable
from companion.exchange.spreadsheets.remarks import Remarks
from companion.games.parts.spreadsheet import Detail, Values
from companion.wording.language import _

Cell = tuple[Line, int]


class Mark(Enum):
    HAND = auto()
    TOTAL = auto()
    ADJUSTMENT = auto()


class Dated(NamedTuple):
    """A date as it is written, whole or not, and the `year` of a heading over it."""

    text: str
    place: Place
    year: int | None = None


@dataclass(slots=True)
class Entry:
    """None stands for a blank or a dash. `totals` are the numbers written beside the `values`.

    `bracket` is the first cell with both. A `doubt` stops the reading if the hand is impossible.
    """

    place: Place
    values: Values
    mark: Mark = Mark.HAND
    number: int | None = None
    after_gap: bool = False
    labelled: bool = False
    note: str = ""
    dealer: str = ""
    date: Dated | None = None
    totals: Values | None = None
    bracket: tuple[Place, str] | None = None
    details: Mapping[str, Detail] | None = None
    doubt: Unreadable | None = None


@dataclass
class Draft:
    """One game, unless the rules show otherwise.

    `after` tells that nothing parts it from the one before but hand `numbers`, a new `round`, or a
    `page` that says that it goes on.
    """

    place: Place
    headings: tuple[str | None, ...]
    entries: list[Entry]
    date: Dated | None = None
    title: str = ""
    after: Literal["", "numbers", "round", "page"] = ""

    @property
    def hands(self) -> list[Values]:
        return [entry.values for entry in self.entries if entry.mark is Mark.HAND]


@dataclass
class Table:
    """Games that keep one convention. `says` is what the headings make of it.

    A `fault` stops the reading only if the table turns out to hold scores.
    """

    place: Place
    layout: Literal["across", "down", "long"]
    drafts: list[Draft] = field(default_factory=list)
    says: Numbers | None = None
    itemised: bool = False  # its lines have names, as in a shopping list, and not numbers
    remarks: Remarks = field(default_factory=Remarks)
    fault: Unreadable | None = None
    talk: list[Entry] = field(default_factory=list)  # lines of words that may tell of a hand

    def fail(self, cause: str, place: Place) -> None:
        self.fault = self.fault or Unreadable(cause, place)

    def entry(self, grid: Grid, cells: Sequence[Cell], above: Entry | None, mark: Mark) -> Entry:
        """One cell for each side. Nothing hangs on a row of totals, so it may have faults."""
        entry, values, seconds = Entry(grid.place(cells[0][0]), (), mark), [], []
        for side, (line, column) in enumerate(cells):
            grid.take(line, (column,), score=True)
            score = score_in(line.at(column)) or lettered(line.at(column))
            if (
                not score
                or abs(score.points or 0) > MAX_POINTS
                or (grid.typed and not line.at(column))
            ):
                if mark is not Mark.TOTAL and any(n.at(c) for n, c in cells):
                    self.fault = self.fault or no_score(grid, line, column)
                score = Score(None)
            values.append(above.values[side] if above and DITTO in score.signs else score.points)
            seconds.append(score.second)
            if score.second is not None and not entry.bracket:
                entry.bracket = grid.place(line, column), line.at(column)
            for sign in score.signs:
                entry.details = {sign: Detail(side), **(entry.details or {})}
                if sign in (REMARK, DITTO):
                    entry.doubt = no_score(grid, line, column)
        # Beside "3 (9)", a lone "(6)" is a blank and its total.
        lone = [n for n, (line, column) in enumerate(cells) if line.at(column).startswith("(")]
        for side in lone if entry.bracket and seconds.count(None) == len(lone) else ():
            values[side], seconds[side] = None, abs(values[side] or 0)
        entry.values, entry.totals = tuple(values), tuple(seconds) if entry.bracket else None
        entry.mark = Mark.TOTAL if SUM in (entry.details or ()) else mark
        return entry


def no_score(grid: Grid, line: Line, column: int) -> Unreadable:
    if (text := line.at(column)) == UNSAVED:
        cause = _("This formula was saved without its result. Open the file and save it again.")
    elif text:
        cause = _("“%(text)s” is not a score: it must be a whole number, a dash or a blank.")
        cause %= {"text": shortened(text)}
    else:
        cause = _("This line is a score short, and it doesn't show whose. Write 0 for no points.")
    return Unreadable(cause, grid.place(line, column))


def date_at(grid: Grid, line: Line, column: int | None) -> Dated | None:
    text = line.at(column)
    return None if is_empty(text) else Dated(under_heading(text), grid.place(line, column))


def sums_of(hands: Sequence[Values]) -> tuple[int, ...]:
    return tuple(sum(filter(None, column)) for column in zip(*hands, strict=True))


def pairings(count: int) -> list[list[tuple[int, int]]]:
    """Partners' columns are as they sit, opposite, or next to each other."""
    opposite = [(seat, seat + count // 2) for seat in range(count // 2)]
    return [opposite, [(seat, seat + 1) for seat in range(0, count, 2)]] if count in (4, 6) else []


def partners_in(hands: Sequence[Values]) -> list[tuple[int, int]]:
    """The columns that have the same score in every hand, or one score as in a merged cell."""
    for pairs in pairings(len(hands[0]) if hands else 0):
        seconds = [(hand[a], hand[b]) for hand in hands for a, b in pairs]
        if all(a == b for a, b in seconds) or (
            pairs[0] == (0, 1) and hands[1:] and all(b is None for _a, b in seconds)
        ):
            return pairs
    return []


def runs_up(points: Sequence[Values], totals: Sequence[Values]) -> bool:
    """Whether `totals` are, slips, gaps and new games aside, the running totals of `points`."""
    agreeing = compared = 0
    before = [0] * max(map(len, points), default=0)
    for scores, written in zip(points, totals, strict=True):
        for side, (score, total) in enumerate(zip(scores, written, strict=True)):
            before[side] += score or 0
            if total is not None and scores != written:
                compared += 1
                agreeing += total == before[side]
            before[side] = before[side] if total is None else total
    return agreeing * 3 >= compared * 2 if compared else len(points) == 1 and points == totals
