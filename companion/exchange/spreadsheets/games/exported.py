"""Reads the layout of `columns.py` back. It says everything itself, so nothing is inferred."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import islice
from typing import cast

from companion.engine.rows import Adjustment, Entry, Points, Row, RuleChange, Written
from companion.engine.ruleset import Ruleset
from companion.engine.violation import Violation
from companion.exchange.spreadsheets.cells.headings import game_in
from companion.exchange.spreadsheets.cells.values import name_key, number_in
from companion.exchange.spreadsheets.columns import HEADINGS, Column, rules_from
from companion.exchange.spreadsheets.games.export_cells import (
    Columns,
    ExportCells,
    Texts,
    Turn,
    missing_row,
)
from companion.exchange.spreadsheets.games.tally import Found, Tally
from companion.exchange.spreadsheets.grid.lines import Grid, Line
from companion.exchange.spreadsheets.layout.tables import Mark, Table, date_at, sums_of
from companion.exchange.spreadsheets.reading import Players, ReadRow, Unreadable
from companion.exchange.spreadsheets.remarks import Remarks, left_out
from companion.exchange.spreadsheets.rule_fit import RulesToTry, ruleset_for
from companion.games.registry import GAMES, options_from_text
from companion.games.words import explain, game_title
from companion.wording.language import LANGUAGES, _, speaking

_COLUMNS = {name_key(heading): column for column, each in HEADINGS.items() for heading in each}
_SPARE = {Column.DATE, Column.DEALER, Column.TAKEN, Column.TOTAL, Column.NOTE}
_NEEDED = frozenset(Column) - _SPARE - {Column.PAPER_HANDS, Column.NEW_RULES}
# A long history repeats its hands, and each is read once.
_RECURRING = 20_000


def read_export(grid: Grid, to_try: RulesToTry, remarks: Remarks) -> list[Found] | None:
    """None for a worksheet in any other layout."""
    for index, header in enumerate(grid.lines[:20]):
        known = ((_COLUMNS.get(name_key(cell)), n) for n, cell in enumerate(header.cells))
        columns = {column: n for column, n in known if column}
        if columns.keys() >= _NEEDED:
            remarks.tell(_("This is Companion's own export, which names each game and its rules."))
            grid.take_columns(grid.lines[index:], columns.values())
            table = Table(grid.place(header), "long", remarks=remarks)
            cells = ExportCells(grid, columns, list(_body(grid, index, columns, remarks)))
            return list(map(_Export(cells, table, to_try).game, cells.games()))
    return None


def _body(grid: Grid, header: int, columns: Columns, remarks: Remarks) -> Iterator[Line]:
    side, kind, headings = columns[Column.SIDE], columns[Column.KIND], grid.lines[header].cells
    for line in grid.lines[header + 1 :]:
        if not (line.at(side) or line.at(kind)):
            left_out(remarks, grid.place(line))
        elif line.cells != headings:
            yield line


def _game_titled(title: str) -> str | None:
    """In whichever language the file was written."""
    for code in sorted(LANGUAGES):
        with speaking(code):
            for name in GAMES:
                if name_key(title) in (name, name_key(game_title(name))):
                    return name
    return None


class _Export:
    def __init__(self, cells: ExportCells, table: Table, to_try: RulesToTry) -> None:
        self.cells, self.table = cells, table
        self._numbered = cells.texts(Column.LINE)
        self._ruleset = cache(partial(_ruleset, to_try))
        self._written = lru_cache(_RECURRING)(_written)
        self._hand = lru_cache(_RECURRING)(_hand)

    def game(self, turns: Sequence[Turn]) -> Found:
        cells, first = self.cells, turns[0].start
        titles, rules = (cells.texts(column, turns[0]) for column in (Column.KIND, Column.RULES))
        place = cells.place(first)
        try:
            ruleset = self._ruleset(titles[0], rules[0], len(titles))
            tally = Tally(ruleset, place, self.table.remarks)
            sides, in_pairs = len(ruleset.sides), len(ruleset.sides[0]) > 1
            players = seated = self._players(turns[0], in_pairs)
            own = self._own_cells(ruleset.name, slice(first, turns[-1].stop))
            for turn in turns:
                place, told = cells.place(turn.start), list(islice(own, sides))
                if turn.stop - turn.start != sides:
                    raise missing_row(place)
                if not self._numbered[turn.start]:
                    continue
                before, seated = seated, self._players(turn, in_pairs)
                counts, row = tally.ended_after is None, self._row(turn, ruleset)
                played = self._played(turn, told, row, tally) if told else None
                tally.add(ReadRow(row, place, None if seated == before else seated, played))
                if counts and cells.totals[turn] != tally.totals:
                    tally.check(cells.totals[turn], place)
        except Violation as violation:
            raise Unreadable(explain(violation.reason), place) from None
        date = date_at(cells.grid, cells.lines[first], cells.columns.get(Column.DATE))
        return Found(tally, players, date)

    def _players(self, turn: Turn, in_pairs: bool) -> Players:
        names = self.cells.players[turn] + (self.cells.partners[turn] if in_pairs else ())
        return names if all(names) else tuple(name or None for name in names)

    def _row(self, turn: Turn, ruleset: Ruleset) -> Row:
        cells = self.cells
        points, note = self._points(turn), next(filter(None, cells.notes[turn]), "")
        if not cells.hands[turn.start]:
            return Row(self._no_hand(turn, ruleset, points), note=note)
        dealer = cells.dealers[turn.start] or 0
        return self._written(points, dealer - 1 if 0 < dealer <= ruleset.players else None, note)

    def _points(self, turn: Turn) -> Points:
        if None not in (numbers := self.cells.scores[turn]):
            return cast(Points, numbers)
        cells = [(line, self.cells.columns[Column.SCORED]) for line in self.cells.lines[turn]]
        entry = self.table.entry(self.cells.grid, cells, None, Mark.HAND)
        if self.table.fault:
            raise self.table.fault
        return sums_of([entry.values])

    def _no_hand(self, turn: Turn, ruleset: Ruleset, points: Points) -> Entry:
        columns = (self.cells.texts(each, turn) for each in (Column.PAPER_HANDS, Column.NEW_RULES))
        for index, (hands, rules) in enumerate(zip(*columns, strict=True), turn.start):
            if hands:
                return Adjustment(points, self.cells.number(index, Column.PAPER_HANDS))
            if texts := rules_from(rules):
                return RuleChange(options_from_text(ruleset.name, texts))
        return Adjustment(points)

    def _own_cells(self, kind: str, lines: slice) -> Iterator[Texts]:
        """For each line, the cells in the game's own columns and then the points taken."""
        own = GAMES[kind].spreadsheet.columns
        columns: list[Column | str] = [*own, Column.TAKEN] if own else []
        return zip(*(self.cells.texts(column, lines) for column in columns), strict=True)

    def _played(self, turn: Turn, told: Sequence[Texts], row: Row, tally: Tally) -> Entry | None:
        """The hand that the game's own cells describe, unless an edit has made them disagree."""
        side = next((side for side, cells in enumerate(told) if any(cells[:-1])), None)
        if side is None or not isinstance(row.entry, Written):
            return None
        with suppress(Violation):
            hand = self._hand(tally.ruleset, told[side])
            if row.dealer is not None and (
                tally.ruleset.score(hand, tally.totals, row.dealer).points == row.entry.points
            ):
                return hand
        cause = _("This bid doesn't fit the rest of its hand, and was left out.")
        self.table.remarks.warn(cause, self.cells.place(turn.start + side))
        return None


def _ruleset(to_try: RulesToTry, title: str, rules: str, sides: int) -> Ruleset:
    kind = _game_titled(title) or game_in(title) or title
    options = options_from_text(kind, rules_from(rules))
    return ruleset_for(kind, sides, options | to_try.options(kind))


def _written(points: Points, dealer: int | None, note: str) -> Row:
    return Row(Written(points), dealer, note)


def _hand(ruleset: Ruleset, texts: Texts) -> Entry:
    own = GAMES[ruleset.name].spreadsheet
    values = (number if (number := number_in(text)) is not None else text or None for text in texts)
    return ruleset.read_hand(own.read(dict(zip((*own.columns, "taken"), values, strict=True))))
