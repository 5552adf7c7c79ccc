"""A worksheet as lines of text cells, which remember where in the file they came from."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from companion.exchange.spreadsheets.cells.dates import Told, told
from companion.exchange.spreadsheets.cells.headings import Role, heading_of
from companion.exchange.spreadsheets.cells.talk import Talk, talk_in
from companion.exchange.spreadsheets.cells.values import is_number
from companion.exchange.spreadsheets.reading import Place

# Stands for a formula that was saved without its result.
UNSAVED = "=…"
RULED = re.compile(r"(?=.*(?:--|==|__|``|:-|-:|[─═━]))[-=_`\s|:+─-╿]*|```\w+")

_NEW = re.compile(
    r"\b(?:new|next|second|third|uusi|seuraava|toinen|kolmas|nytt?|nästa|andra|tredje)\b", re.I
)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_MARKDOWN = re.compile(r"^#{1,6} |~~[^~]{1,20}~~|(?<![\w*])(\*\*?|__?|`)([^*_`]{1,60})\1(?![\w*])")


class Line(NamedTuple):
    """`number` counts from 1 and includes blank lines. Columns count from 0."""

    number: int
    cells: Sequence[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """Holds no blank line. A part cut from a grid, or turned, keeps its `origins` by column.

    In one that was `typed` with no columns, a cell is blank only if its line is too short.
    Its parts share `scores` and `labels`, the cells read so far: by row, a bit for each column.
    """

    name: str
    lines: Sequence[Line]
    origins: Sequence[int] | None = None
    turned: bool = False
    hidden: bool = False
    typed: bool = False
    scores: Counter[int] = field(default_factory=Counter, compare=False)
    labels: Counter[int] = field(default_factory=Counter, compare=False)

    @property
    def width(self) -> int:
        return max((len(line.cells) for line in self.lines), default=0)

    def place(self, line: Line | None = None, column: int | None = None) -> Place:
        down = line.number if line else None
        across = None if column is None else self._origin(column)
        return Place(self.name, across, down) if self.turned else Place(self.name, down, across)

    def take(self, line: Line, columns: Iterable[int] | None = None, score: bool = False) -> None:
        """Notes that these cells, or the whole line, are accounted for."""
        taken = self.scores if score else self.labels
        for column in range(len(line.cells)) if columns is None else columns:
            if line.at(column) and self.turned:
                taken[self._origin(column)] |= 1 << line.number
            elif line.at(column):
                taken[line.number] |= 1 << self._origin(column)

    def untaken(self, line: Line) -> list[int]:
        """The columns of the cells that nothing has read, in a grid that is whole."""
        left = ~(self.scores.get(line.number, 0) | self.labels.get(line.number, 0)) >> 1
        if not left & (1 << len(line.cells)) - 1:
            return []
        return [n for n, cell in enumerate(line.cells) if cell and left >> n & 1]

    def take_columns(self, lines: Iterable[Line], columns: Iterable[int]) -> None:
        """As scores, in a grid that is not turned."""
        bits = sum(1 << self._origin(column) for column in columns)
        self.scores.update(dict.fromkeys((line.number for line in lines), bits))

    def part(self, lines: Sequence[Line]) -> "Grid":
        return replace(self, lines=lines)

    def cut(self, columns: range) -> "Grid":
        lines = lines_of((n, cells[columns.start : columns.stop]) for n, cells in self.lines)
        return replace(self, lines=lines, origins=[self._origin(column) for column in columns])

    def turn(self) -> "Grid":
        """Rows become columns."""
        lines = lines_of(
            (self._origin(column), [line.at(column) for line in self.lines])
            for column in range(self.width)
        )
        origins = [line.number for line in self.lines]
        return replace(self, lines=lines, origins=origins, turned=not self.turned)

    def _origin(self, column: int) -> int:
        return self.origins[column] if self.origins else column + 1


def lines_of(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Line]:
    lines = []
    for number, row in rows:
        cells = list(map(_tidy, row))
        while cells and not cells[-1]:
            cells.pop()
        if cells and (cells[0].isalnum() or not RULED.fullmatch("|".join(cells)[:200])):
            lines.append(Line(number, cells))
    return lines


def has_numbers(line: Line) -> bool:
    return any(map(is_number, line.cells))


def starts_game(line: Line) -> bool:
    """Whether a line without scores reads like "Game 2" or a date."""
    said = talk_in(" ".join(line.cells[:20]))
    if said & {Talk.STARTS_ANEW, Talk.GOES_ON}:
        return Talk.STARTS_ANEW in said
    return any(
        told(cell) > (Told.NOTHING if len(cell.split()) <= 3 else Told.DAY)
        or (heading_of(cell).role is Role.GAME and _counts(cell, line))
        for cell in line.cells
    )


def _counts(cell: str, line: Line) -> bool:
    return any(map(str.isdigit, cell)) or has_numbers(line) or bool(_NEW.search(cell))


def plain(text: str) -> str:
    """Without Markdown's marks, or characters that can't be seen."""
    return _MARKDOWN.sub(r"\2", unicodedata.normalize("NFC", text).translate(_INVISIBLE))


@lru_cache(maxsize=4096)
def _tidy(text: str) -> str:
    return plain(text).strip()
