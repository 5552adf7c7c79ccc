"""Reads the layout of `columns.py` back. It says everything itself, so nothing is inferred."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from companion.engine.rows import Adjustment, Entry, Points, Row, RuleChange, Written
from companion.engine.ruleset import Ruleset
from companion.engine.violation import Violation
from companion.exchange.spreadsheets.cells.headings import game_in
from companion.exchange.spreadsheets.cells.values import name_key, number_in, shortened
from companion.exchange.spreadsheets.columns import HEADINGS, Column, rules_from, unshielded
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


def read_export(grid: Grid, to_try: RulesToTry, remarks: Remarks) -> list[Found] | None:
    """None for a worksheet in any other layout."""
    for index, header in enumerate(grid.lines[:20]):
        known = ((_COLUMNS.get(name_key(cell)), n) for n, cell in enumerate(header.cells))
        columns = {column: n for column, n in known if column}
        if columns.keys() >= _NEEDED:
            remarks.tell(_("This is Companion's own export, which names each game and its rules."))
            body = [line for line in grid.lines[index + 1 :] if line.cells != header.cells]
            grid.take_columns(grid.lines[index:], columns.values())
            table = Table(grid.place(header), "long", remarks=remarks)
            return list(_Export(grid, columns, table, to_try).games(body))
    return None


def _game_titled(title: str) -> str | None:
    """In whichever language the file was written."""
    for code in sorted(LANGUAGES):
        with speaking(code):
            for name in GAMES:
                if name_key(title) in (name, name_key(game_title(name))):
                    return name
    return None


@dataclass
class _Export:
    grid: Grid
    columns: dict[Column | str, int]
    table: Table
    to_try: RulesToTry
    rulesets: dict[tuple[str, str, int], Ruleset] = field(default_factory=dict)

    def games(self, lines: Sequence[Line]) -> Iterator[Found]:
        games: dict[int, dict[int, list[Line]]] = {}
        for line in lines:
            if not self._text(line, Column.SIDE) and not self._text(line, Column.KIND):
                left_out(self.table.remarks, self.grid.place(line))
                continue
            turn = self._number(line, Column.LINE) if self._text(line, Column.LINE) else 0
            games.setdefault(self._number(line, Column.GAME), {}).setdefault(turn, []).append(line)
        for _number, turns in sorted(games.items()):
            yield self._game([self._by_side(turns[turn]) for turn in sorted(turns)])

    def _game(self, turns: Sequence[Sequence[Line]]) -> Found:
        first = turns[0][0]
        ruleset = self._ruleset(first, len(turns[0]))
        tally = Tally(ruleset, self.grid.place(first), self.table.remarks)
        players = seated = self._players(turns[0], ruleset)
        for lines in turns:
            place = self.grid.place(lines[0])
            if len(lines) != len(ruleset.sides):
                raise self._missing_row(lines[0])
            if not self._text(lines[0], Column.LINE):
                continue
            before, seated = seated, self._players(lines, ruleset)
            counts = tally.ended_after is None
            try:
                row = self._row(lines, ruleset)
                played = self._played(lines, row, tally)
                tally.add(ReadRow(row, place, None if seated == before else seated, played))
            except Violation as violation:
                raise Unreadable(explain(violation.reason), place) from None
            if counts:
                tally.check(tuple(number_in(self._text(n, Column.TOTAL)) for n in lines), place)
        date = date_at(self.grid, first, self.columns.get(Column.DATE))
        return Found(tally, players, date)

    def _row(self, lines: Sequence[Line], ruleset: Ruleset) -> Row:
        points = self._points(lines)
        note = next(filter(None, (self._text(line, Column.NOTE) for line in lines)), "")
        if not self._text(lines[0], Column.HAND):
            return Row(self._no_hand(lines, ruleset, points), note=note)
        dealer = number_in(self._text(lines[0], Column.DEALER)) or 0
        return Row(Written(points), dealer - 1 if 0 < dealer <= ruleset.players else None, note)

    def _points(self, lines: Sequence[Line]) -> Points:
        scored = self.columns[Column.SCORED]
        numbers = [n for line in lines if (n := number_in(line.at(scored))) is not None]
        if len(numbers) == len(lines):
            return tuple(numbers)
        entry = self.table.entry(self.grid, [(line, scored) for line in lines], None, Mark.HAND)
        if self.table.fault:
            raise self.table.fault
        return sums_of([entry.values])

    def _no_hand(self, lines: Sequence[Line], ruleset: Ruleset, points: Points) -> Entry:
        for line in lines:
            if self._text(line, Column.PAPER_HANDS):
                return Adjustment(points, self._number(line, Column.PAPER_HANDS))
            if texts := rules_from(self._text(line, Column.NEW_RULES)):
                return RuleChange(options_from_text(ruleset.name, texts))
        return Adjustment(points)

    def _played(self, lines: Sequence[Line], row: Row, tally: Tally) -> Entry | None:
        """The hand that the game's own cells describe, unless an edit has made them disagree."""
        own = GAMES[tally.ruleset.name].spreadsheet
        line = next((n for n in lines if any(self._text(n, name) for name in own.columns)), None)
        if line is None or not isinstance(row.entry, Written):
            return None
        cells = {name: self._value(line, name) for name in own.columns}
        record = own.read(cells | {"taken": self._value(line, Column.TAKEN)})
        with suppress(Violation):
            hand = tally.ruleset.read_hand(record)
            if row.dealer is not None and (
                tally.ruleset.score(hand, tally.totals, row.dealer).points == row.entry.points
            ):
                return hand
        self.table.remarks.warn(
            _("This bid doesn't fit the rest of its hand, and was left out."), self.grid.place(line)
        )
        return None

    def _ruleset(self, line: Line, sides: int) -> Ruleset:
        title, rules = self._text(line, Column.KIND), self._text(line, Column.RULES)
        if known := self.rulesets.get((title, rules, sides)):
            return known
        kind = _game_titled(title) or game_in(title) or title
        try:
            options = options_from_text(kind, rules_from(rules))
            ruleset = ruleset_for(kind, sides, options | self.to_try.options(kind))
        except Violation as violation:
            raise Unreadable(explain(violation.reason), self.grid.place(line)) from None
        return self.rulesets.setdefault((title, rules, sides), ruleset)

    def _players(self, lines: Sequence[Line], ruleset: Ruleset) -> Players:
        columns = (Column.PLAYER, Column.PARTNER)[: len(ruleset.sides[0])]
        return tuple(self._text(line, column) or None for column in columns for line in lines)

    def _by_side(self, lines: list[Line]) -> list[Line]:
        by_side = {self._number(line, Column.SIDE): line for line in lines}
        if sorted(by_side) != list(range(1, len(lines) + 1)):
            raise self._missing_row(lines[0])
        return [by_side[side] for side in sorted(by_side)]

    def _missing_row(self, line: Line) -> Unreadable:
        return Unreadable(
            _("This hand needs exactly one row for each seat."), self.grid.place(line)
        )

    def _text(self, line: Line, column: Column | str) -> str:
        # Asked a dozen times for each line, so the usual case makes no further call.
        cells, at = line.cells, self.columns.get(column)
        text = "" if at is None or at >= len(cells) else cells[at]
        return unshielded(text) if "'" in text and not self.grid.name else text

    def _value(self, line: Line, column: Column | str) -> int | str | None:
        number = number_in(text := self._text(line, column))
        return number if number is not None else text or None

    def _number(self, line: Line, column: Column) -> int:
        text = self._text(line, column)
        if (number := number_in(text)) is None:
            raise Unreadable(
                _("“%(text)s” is not a whole number.") % {"text": shortened(text)},
                self.grid.place(line, self.columns[column]),
            )
        return number
