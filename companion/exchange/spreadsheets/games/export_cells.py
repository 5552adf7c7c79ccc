"""An export's cells by column, with its lines in the order of play."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from sys import maxsize

from companion.exchange.spreadsheets.cells.values import number_in, shortened
from companion.exchange.spreadsheets.columns import Column, unshielded
from companion.exchange.spreadsheets.grid.lines import Grid, Line
from companion.exchange.spreadsheets.reading import Place, Unreadable
from companion.wording.language import _

_ALL = slice(None)
Columns = dict[Column | str, int]
Texts = tuple[str, ...]
# The lines of one row of a game, of which each side has one.
Turn = slice


class ExportCells:
    def __init__(self, grid: Grid, columns: Columns, lines: Sequence[Line]) -> None:
        self.grid, self.columns, self.lines = grid, columns, lines
        numbers = (self._numbers(column) for column in (Column.GAME, Column.LINE, Column.SIDE))
        keys = list(zip(*numbers, strict=True))
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self._keys, self.lines = [keys[n] for n in order], [lines[n] for n in order]
        self.hands, self.notes = self.texts(Column.HAND), self.texts(Column.NOTE)
        self.players, self.partners = self.texts(Column.PLAYER), self.texts(Column.PARTNER)
        self.dealers, self.scores, self.totals = (
            tuple(map(number_in, self.texts(column)))
            for column in (Column.DEALER, Column.SCORED, Column.TOTAL)
        )

    def games(self) -> Iterator[list[Turn]]:
        stop = 0
        for _game, keys in groupby(self._keys, itemgetter(0)):
            turns = []
            for _line, same in groupby(keys, itemgetter(1)):
                sides = list(map(itemgetter(2), same))
                if sides != list(range(1, len(sides) + 1)):
                    raise missing_row(self.place(stop))
                turns.append(slice(stop, stop := stop + len(sides)))
            yield turns

    def texts(self, column: Column | str, turn: Turn = _ALL) -> Texts:
        lines, at = self.lines[turn], self.columns.get(column, maxsize)
        texts = [cells[at] if at < len(cells) else "" for _number, cells in lines]
        is_shielded = not self.grid.name and "'" in "".join(texts)
        return tuple(map(unshielded, texts) if is_shielded else texts)

    def place(self, index: int) -> Place:
        return self.grid.place(self.lines[index])

    def number(self, index: int, column: Column) -> int:
        (text,) = self.texts(column, slice(index, index + 1))
        if (number := number_in(text)) is None:
            raise Unreadable(
                _("“%(text)s” is not a whole number.") % {"text": shortened(text)},
                self.grid.place(self.lines[index], self.columns[column]),
            )
        return number

    def _numbers(self, column: Column) -> list[int]:
        """A game with no rows has no number for its line."""
        texts, blank = self.texts(column), 0 if column is Column.LINE else None
        numbers = [number_in(text) if text else blank for text in texts]
        return [self.number(n, column) if each is None else each for n, each in enumerate(numbers)]


def missing_row(place: Place) -> Unreadable:
    return Unreadable(_("This hand needs exactly one row for each seat."), place)
