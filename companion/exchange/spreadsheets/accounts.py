"""Every number is accounted for: one that no step has taken is reported, or stops the reading."""

import re

from companion.exchange.spreadsheets.cells.headings import strays
from companion.exchange.spreadsheets.cells.talk import Talk, talk_in
from companion.exchange.spreadsheets.cells.values import score_in, shortened
from companion.exchange.spreadsheets.grid.lines import UNSAVED, Grid, Line
from companion.exchange.spreadsheets.layout.tables import no_score
from companion.exchange.spreadsheets.reading import Unreadable
from companion.exchange.spreadsheets.remarks import Remarks, left_out
from companion.exchange.spreadsheets.rule_fit import RulesToTry
from companion.wording.language import _

_FEW = 3
# As in a table that was pasted under one of another kind.
_OTHER_SEPARATOR = re.compile(r"\d[^\s;|]{0,9} ?[;|] ?-?\d")


def untaken(grid: Grid, line: Line) -> list[int]:
    """The columns in which the line has numbers that nothing explains."""
    return [n for n in grid.untaken(line) if strays(line.at(n)) or line.at(n) == UNSAVED]


def account_for(grid: Grid, to_try: RulesToTry, remarks: Remarks) -> None:
    """Raises Unreadable for a line that was not read, though it is too like a hand to leave out."""
    reported: set[int] = set()
    for line in grid.lines:
        if not (columns := untaken(grid, line)):
            continue
        if grid.scores[line.number]:
            for column in (column for column in columns if column not in reported):
                cause = _("These numbers are not read as anybody's scores.")
                remarks.warn(cause, grid.place(column=column))
            reported.update(columns)
        elif _is_like_a_hand(grid, line, to_try):
            raise unread(grid, line)
        else:
            left_out(remarks, grid.place(line))


def unread(grid: Grid, line: Line) -> Unreadable:
    cells = [column for column in untaken(grid, line) if not score_in(line.at(column))]
    if cells and line.cells[1:]:
        return no_score(grid, line, cells[0])
    cause = _("“%(text)s” looks like scores, but it isn't clear whose they are.")
    return Unreadable(cause % {"text": shortened(" ".join(line.cells))}, grid.place(line))


def _is_like_a_hand(grid: Grid, line: Line, to_try: RulesToTry) -> bool:
    text = " ".join(line.cells)
    numbers = tuple(n for column in untaken(grid, line) for n in strays(line.at(column)))
    above, below = (grid.scores[line.number + step].bit_count() for step in (-1, 1))
    is_figures = len(numbers) > len(re.findall(r"[^\W\d_]{2,}", text))
    if UNSAVED in line.cells:
        return False
    if _OTHER_SEPARATOR.search(text) or (is_figures and (len(numbers) > _FEW or (above and below))):
        return True
    is_ruling = Talk.RULING in talk_in(text)
    if (above or below) and (len(numbers) >= max(above - 1, below - 1, 2) or is_ruling):
        return True
    return any(hand[1:] and to_try.legal([hand]) for hand in (numbers, numbers[1:]))
