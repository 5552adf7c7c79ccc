"""A spreadsheet's cells and what the reader made of them, even if it stopped halfway."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.exchange.spreadsheets import Hints, Place, ReadGame, Unreadable
from companion.exchange.spreadsheets.cells.headings import strays
from companion.exchange.spreadsheets.grid import read_grids
from companion.exchange.spreadsheets.grid.lines import Grid, Line
from companion.exchange.spreadsheets.overruling import OUT, corrected, game_keys
from companion.exchange.spreadsheets.reader import read_games
from companion.exchange.spreadsheets.reading import GameKey
from companion.exchange.spreadsheets.remarks import Remarks

ROWS, COLUMNS = 100, 26


@dataclass(frozen=True)
class AsRead:
    """`written` are the worksheets before any correction. With a `fault` there are no games."""

    written: Sequence[Grid]
    hints: Hints
    games: Sequence[ReadGame]
    fault: Unreadable | None

    @cached_property
    def keys(self) -> list[GameKey]:
        return game_keys(game.place for game in self.games)

    def may_start(self, place: Place) -> bool:
        """Whether a game could be made to start at this row or column."""
        hands = Counter(row.place for game in self.games for row in game.rows[1:])
        return hands[place] == 1 or bool(self.hints.starts.get(place) or (self.fault and place.row))

    def window(self, at: Place) -> "Window":
        grid = next((each for each in self.written if each.name == at.worksheet), self.written[0])
        return Window(self, grid, at)


@dataclass(frozen=True)
class Window:
    """The page of a worksheet that has the place `at`."""

    sheet: AsRead
    written: Grid
    at: Place

    @cached_property
    def top(self) -> int:
        above = sum(line.number < (self.at.row or 0) for line in self.written.lines)
        return min(above, len(self.written.lines) - 1) // ROWS * ROWS

    @cached_property
    def grid(self) -> Grid:
        lines = self.written.lines[self.top : self.top + ROWS]
        return corrected(self.written.part(lines), self.sheet.hints)

    @cached_property
    def columns(self) -> range:
        width = self.grid.width
        left = max(min(self.at.column or 1, width) - 1, 0) // COLUMNS * COLUMNS
        return range(left, min(left + COLUMNS, width))

    @property
    def neighbours(self) -> dict[str, Place]:
        """The pages around this one."""
        lines, columns = self.written.lines, self.columns
        here = self.grid.place(lines[self.top], columns.start)
        found = {}
        for way, top in (("up", self.top - ROWS), ("down", self.top + ROWS)):
            if 0 <= top < len(lines):
                found[way] = here._replace(row=lines[top].number)
        for way, left in (("left", columns.start - COLUMNS), ("right", columns.stop)):
            if 0 <= left < self.grid.width:
                found[way] = here._replace(column=left + 1)
        return found

    @cached_property
    def games_above(self) -> dict[int, list[int]]:
        """The games' indexes by the line that they start at. One in a column goes at the top."""
        firsts = {line.number: n for n, line in reversed([*enumerate(self.grid.lines)])}
        found: dict[int, list[int]] = {}
        for index, place in enumerate(game.place for game in self.sheet.games):
            is_here = place.row in firsts if place.row else (place.column or 1) - 1 in self.columns
            if place.worksheet == self.grid.name and is_here:
                found.setdefault(firsts.get(place.row or 0, 0), []).append(index)
        return found

    def read_as(self, line: Line, column: int) -> str:
        grid, sheet, place = self.grid, self.sheet, self.grid.place(line, column)
        wholes = grid.place(line), grid.place(column=column)
        if OUT in map(sheet.hints.roles.get, wholes):
            return "out"
        if sheet.fault and sheet.fault.place in (place, *wholes):
            return "fault"
        if grid.scores[line.number] >> column + 1 & 1 and self._is_last(line):
            return "score"
        is_label = grid.labels[line.number] >> column + 1 & 1
        return "unread" if strays(line.at(column)) and not (is_label or sheet.fault) else ""

    def _is_last(self, line: Line) -> bool:
        """A typed line that names its players gives a header, with the same number, above it."""
        return next(n for n in reversed(self.grid.lines) if n.number == line.number) is line


def as_read(data: bytes, hints: Hints) -> AsRead:
    """Raises Unreadable only for a file that has no cells to show."""
    grids = read_grids(data, remarks := Remarks())
    try:
        return AsRead(grids, hints, read_games(grids, hints, remarks).games, None)
    except Unreadable as fault:
        return AsRead(grids, hints, (), fault)
