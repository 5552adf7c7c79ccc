"""Where a worksheet's columns are in a later version of it, told by what runs down them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from companion.exchange.importing.landmarks import Cells, Landmarks, gist
from companion.exchange.spreadsheets.grid.lines import Grid

# Leaves room for some thirty new games above the old ones.
_LINES = 400


class Columns:
    """Those at the top of the later version."""

    def __init__(self, grid: Grid) -> None:
        self._texts: dict[int, list[str]] = defaultdict(list)
        for line in grid.lines[:_LINES]:
            for column, cell in enumerate(line.cells):
                if cell:
                    self._texts[column].append(gist(cell))
        self._having: dict[Cells, list[int]] = defaultdict(list)
        for column, texts in self._texts.items():
            for run in set(_runs(texts)):
                self._having[run].append(column)

    def alike(self, marks: Landmarks) -> dict[int, int]:
        """By the old column, the one that has most of its cells. Empty if few have one."""
        pairs, columns = [], _texts_of(marks)
        for old, texts in columns.items():
            runs = _runs(texts)
            shared = Counter(new for run in runs for new in self._having.get(run, ()))
            likely = ((new, n) for new, n in shared.items() if 2 * n >= len(runs))
            pairs += [(-n / len(runs), abs(new - old), old, new) for new, n in likely]
        found = _each_once(((old, new) for *_rank, old, new in sorted(pairs)), {})
        return found if 2 * len(found) >= len(columns) else {}

    def with_the_rest(self, marks: Landmarks, alike: dict[int, int]) -> dict[int, int]:
        """One whose cells are all rewritten goes by its heading, or else by the one beside it."""
        headed = {texts[0]: new for new, texts in reversed(self._texts.items())}
        columns, pairs, shift = _texts_of(marks), [], alike[min(alike)] - min(alike)
        for old in marks.columns:
            heading = columns.get(old, [""])[0]
            if old in alike:
                shift = alike[old] - old
            elif not any(map(str.isalpha, heading)) and old + shift >= 0:
                pairs.append((old, old + shift))
            elif heading in headed:
                pairs.append((old, headed[heading]))
        return _each_once(pairs, alike)


def _texts_of(marks: Landmarks) -> dict[int, list[str]]:
    columns = zip(marks.columns, zip(*marks.top.lines, strict=True), strict=True)
    return {column: list(filter(None, cells)) for column, cells in columns if any(cells)}


def _runs(texts: Sequence[str]) -> list[Cells]:
    """Any column of scores has the same numbers, but not one after another."""
    return [tuple(texts[n : n + size]) for size in (1, 2, 3) for n in range(len(texts) - size + 1)]


def _each_once(pairs: Iterable[tuple[int, int]], settled: dict[int, int]) -> dict[int, int]:
    found, taken = dict(settled), set(settled.values())
    for old, new in pairs:
        if old not in found and new not in taken:
            found[old] = new
            taken.add(new)
    return found
