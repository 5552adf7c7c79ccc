"""What the user has said of single cells, rows and columns, applied to a grid."""

from collections import Counter
from collections.abc import Iterable

from companion.exchange.spreadsheets.grid.lines import Grid, lines_of
from companion.exchange.spreadsheets.reading import GameKey, Hints, Place

OUT = "out"


def corrected(grid: Grid, hints: Hints) -> Grid:
    """With the cells that the user has retyped. A line that they emptied stays, to be found."""
    widths: dict[int | None, int] = Counter()
    for place, _old in hints.cells:
        if place.worksheet == grid.name:
            widths[place.row] = max(widths[place.row], place.column or 0)
    lines = [
        line._replace(
            cells=[
                hints.cells.get((grid.place(line, column), line.at(column)), line.at(column))
                for column in range(max(len(line.cells), widths[line.number]))
            ]
        )
        if line.number in widths
        else line
        for line in grid.lines
    ]
    return grid.part(lines) if widths else grid


def as_wanted(grid: Grid, hints: Hints) -> Grid:
    """Corrected, and without what is left out. Names that a typed line gave stay as a header."""
    out = [p for p, role in hints.roles.items() if role == OUT and p.worksheet == grid.name]
    if not (out or hints.cells):
        return grid
    rows, columns = {place.row for place in out}, {place.column for place in out}
    lines = corrected(grid, hints).lines
    last = {line.number: line for line in lines}
    kept = (
        (line.number, [cell * (n not in columns) for n, cell in enumerate(line.cells, 1)])
        for line in lines
        if line.number not in rows or line is not last[line.number]
    )
    return grid.part(lines_of(kept))


def game_keys(places: Iterable[Place]) -> list[GameKey]:
    """Games that stand side by side begin on one row, so they are counted too."""
    seen: Counter[Place] = Counter()
    keys = []
    for place in places:
        keys.append((place, seen[place]))
        seen[place] += 1
    return keys
