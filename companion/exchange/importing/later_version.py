"""Finding a worksheet again, and its places in it, though it is edited or saved in another way."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from operator import eq, itemgetter

from companion.exchange.importing.landmarks import Cells, Landmarks, Passage, cells_of
from companion.exchange.importing.moved_columns import Columns
from companion.exchange.spreadsheets import Place
from companion.exchange.spreadsheets.grid.lines import Grid

# How many of some lines must be unchanged for them to be known again.
_MOST = 3 / 5


class LaterVersion:
    """Lines are compared in the columns that the two versions have `alike`."""

    def __init__(
        self, marks: Landmarks, grid: Grid, columns: Columns, alike: dict[int, int]
    ) -> None:
        self.grid, self._marks = grid, marks
        self._columns = columns.with_the_rest(marks, alike)
        self._shared = [marks.columns.index(old) for old in alike]
        self._lines = [cells_of(line, list(alike.values())) for line in grid.lines]
        self._where: dict[Cells, list[int]] = defaultdict(list)
        for index, cells in enumerate(self._lines):
            self._where[cells].append(index)
        same, _edited = self._find(marks.top)
        self.likeness = len(same) / len(marks.top.lines)

    def place_of(self, old: Place, *, if_edited: bool = True) -> Place | None:
        """None if it is gone."""
        row = old.row and self._row(old.row, if_edited)
        column = old.column and self._columns.get(old.column - 1, -1) + 1
        return None if 0 in (row, column) else Place(self.grid.name, row, column)

    def _row(self, number: int, if_edited: bool) -> int:
        if (passage := self._marks.around.get(number)) is None:
            return 0
        same, edited = self._find(passage)
        found = edited | same if if_edited else same
        rows = {passage.numbers[old]: self.grid.lines[new].number for old, new in found.items()}
        return rows.get(number, 0) if len(same) >= _MOST * len(passage.lines) else 0

    def _find(self, passage: Passage) -> tuple[dict[int, int], dict[int, int]]:
        """Where its lines are now: those that are the same, and those that have been edited."""
        lines = [tuple(cells[n] for n in self._shared) for cells in passage.lines]
        starts = Counter(
            at - n for n, cells in enumerate(lines) for at in self._where.get(cells, ())
        )
        start = max(starts, key=lambda at: (starts[at], -abs(at - passage.start)), default=0)
        # Lines may have been put in, so it is sought a little way to each side.
        for reach in (0, len(lines)):
            first = max(start - reach, 0)
            same, edited = _paired(lines, self._lines[first : start + len(lines) + reach], first)
            if len(same) + len(edited) == len(lines):
                break
        return same, edited


class Worksheets:
    """Those of a file that may be a later version of another."""

    def __init__(self, grids: Sequence[Grid]) -> None:
        self._grids = [(grid, Columns(grid)) for grid in grids]

    def version_of(self, marks: Landmarks) -> LaterVersion | None:
        """The one that has most of its first lines, whatever it is called now."""
        found = []
        for grid, columns in self._grids:
            if alike := columns.alike(marks):
                later = LaterVersion(marks, grid, columns, alike)
                found.append(((later.likeness, grid.name == marks.worksheet), later))
        best = max(found, key=itemgetter(0))[1] if found else None
        return best if best and best.likeness >= _MOST else None


def _paired(
    old: Sequence[Cells], new: Sequence[Cells], first: int
) -> tuple[dict[int, int], dict[int, int]]:
    same: dict[int, int] = {}
    edited: dict[int, int] = {}
    for tag, a, a_end, b, b_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            same.update(zip(range(a, a_end), range(first + b, first + b_end), strict=True))
        elif tag == "replace" and a_end - a == b_end - b:
            edited.update(zip(range(a, a_end), range(first + b, first + b_end), strict=True))
        elif tag == "replace":
            for n in range(a, a_end):
                shared, at = max((sum(map(eq, old[n], new[at])), at) for at in range(b, b_end))
                if 2 * shared >= len(old[n]):
                    edited[n] = first + at
    return same, edited
