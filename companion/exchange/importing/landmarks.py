"""Enough of a worksheet to know it again, and to find some places in it, after it is edited."""

from collections.abc import Collection, Sequence
from typing import Self

from msgspec import Struct

from companion.exchange.spreadsheets import Place
from companion.exchange.spreadsheets.grid.lines import Grid, Line

TOP_LINES, LEFT_COLUMNS = 40, 30
# A row is known by the lines below it, as a game is by its hands, or at the end by a few above.
_BELOW, _FEWEST = 8, 4
_LETTERS = 40

Cells = tuple[str, ...]


class Passage(Struct):
    """Lines that follow each other, with their numbers. Its place is `start` among all lines."""

    start: int
    numbers: list[int]
    lines: list[Cells]


class Landmarks(Struct):
    """The `top` of a worksheet and what is `around` some of its rows, in some of its `columns`."""

    worksheet: str
    columns: list[int]
    top: Passage
    around: dict[int, Passage]

    @classmethod
    def of(cls, grid: Grid, places: Collection[Place]) -> Self:
        further = {place.column - 1 for place in places if place.column}
        columns = sorted({*range(min(grid.width, LEFT_COLUMNS)), *further})

        def passage(start: int, stop: int) -> Passage:
            lines = grid.lines[start:stop]
            cells = [cells_of(line, columns) for line in lines]
            return Passage(start, [line.number for line in lines], cells)

        rows, last = {place.row for place in places}, max(len(grid.lines) - _FEWEST, 0)
        around = {
            line.number: passage(min(index, last), index + _BELOW + 1)
            for index, line in enumerate(grid.lines)
            if line.number in rows
        }
        return cls(grid.name, columns, passage(0, TOP_LINES), around)


def cells_of(line: Line, columns: Sequence[int]) -> Cells:
    return tuple([gist(line.at(column)) for column in columns])


def gist(text: str) -> str:
    # PostgreSQL can't look into JSON that spells a null character.
    return text[:_LETTERS].casefold().replace("\0", "")
