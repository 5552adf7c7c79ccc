"""Reads the layout of `columns.py` back. It says everything itself, so nothing is inferred."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import zip_longest
from operator import itemgetter
from typing import cast

from msgspec import Struct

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
_ORDERED_BY = (Column.GAME, Column.KIND, Column.LINE, Column.SIDE)
# A long history repeats its hands, and each is read once.
_RECURRING = 20_000

Texts = tuple[str, ...]


def read_export(grid: Grid, to_try: RulesToTry, remarks: Remarks) -> list[Found] | None:
    """None for a worksheet in any other layout."""
    for index, header in enumerate(grid.lines[:20]):
        known = ((_COLUMNS.get(name_key(cell)), n) for n, cell in enumerate(header.cells))
        columns = {column: n for column, n in known if column}
        if columns.keys() >= _NEEDED:
            remarks.tell(_("This is Companion's own export, which names each game and its rules."))
            body = [line for line in grid.lines[index + 1 :] if line.cells != header.cells]
            body = body if grid.name else list(map(_unshielded, body))
            grid.take_columns(grid.lines[index:], columns.values())
            table = Table(grid.place(header), "long", remarks=remarks)
            return list(_Export(grid, columns, table, to_try).games(body))
    return None


def _unshielded(line: Line) -> Line:
    if "'" not in "".join(line.cells):
        return line
    return line._replace(cells=list(map(unshielded, line.cells)))


def _game_titled(title: str) -> str | None:
    """In whichever language the file was written."""
    for code in sorted(LANGUAGES):
        with speaking(code):
            for name in GAMES:
                if name_key(title) in (name, name_key(game_title(name))):
                    return name
    return None


class _Turn(Struct):
    """The lines of one row of a game, by column. Each column has a cell for each side."""

    lines: Sequence[Line]
    columns: Sequence[Texts]
    kind: Texts
    rules: Texts
    line: Texts
    hand: Texts
    dealer: Texts
    side: Texts
    player: Texts
    partner: Texts
    taken: Texts
    scored: Texts
    total: Texts
    note: Texts
    paper_hands: Texts
    new_rules: Texts


class _Export:
    def __init__(
        self, grid: Grid, columns: dict[Column | str, int], table: Table, to_try: RulesToTry
    ) -> None:
        self.grid, self.columns, self.table, self.to_try = grid, columns, table, to_try
        self._width = max(columns.values()) + 1
        # A column that the file lacks is read from a blank one at the end.
        names = _Turn.__struct_fields__[2:]
        self._named = itemgetter(*(columns.get(Column[name.upper()], -1) for name in names))
        self._rulesets: dict[tuple[str, str, int], Ruleset] = {}
        self._written = lru_cache(_RECURRING)(_written)
        self._hand = lru_cache(_RECURRING)(_hand)

    def games(self, lines: Sequence[Line]) -> Iterator[Found]:
        games: dict[int, dict[int, list[Line]]] = defaultdict(lambda: defaultdict(list))
        game, kind, turn, side = (self.columns[column] for column in _ORDERED_BY)
        for line in lines:
            if line.at(side) or line.at(kind):
                number = self._number(line, turn) if line.at(turn) else 0
                games[self._number(line, game)][number].append(line)
            else:
                left_out(self.table.remarks, self.grid.place(line))
        for _number, turns in sorted(games.items()):
            yield self._game([self._by_side(turns[number]) for number in sorted(turns)])

    def _game(self, turns: Sequence[_Turn]) -> Found:
        first = turns[0].lines[0]
        ruleset = self._ruleset(turns[0])
        tally = Tally(ruleset, self.grid.place(first), self.table.remarks)
        sides, in_pairs = len(ruleset.sides), len(ruleset.sides[0]) > 1
        players = seated = _players(turns[0], in_pairs)
        for turn in turns:
            place = self.grid.place(turn.lines[0])
            if len(turn.lines) != sides:
                raise self._missing_row(turn.lines[0])
            if not turn.line[0]:
                continue
            before, seated = seated, _players(turn, in_pairs)
            counts = tally.ended_after is None
            try:
                row = self._row(turn, ruleset)
                played = self._played(turn, row, tally)
                tally.add(ReadRow(row, place, None if seated == before else seated, played))
            except Violation as violation:
                raise Unreadable(explain(violation.reason), place) from None
            if counts and (totals := tuple(map(number_in, turn.total))) != tally.totals:
                tally.check(totals, place)
        date = date_at(self.grid, first, self.columns.get(Column.DATE))
        return Found(tally, players, date)

    def _row(self, turn: _Turn, ruleset: Ruleset) -> Row:
        points, note = self._points(turn), next(filter(None, turn.note), "")
        if not turn.hand[0]:
            return Row(self._no_hand(turn, ruleset, points), note=note)
        dealer = number_in(turn.dealer[0]) or 0
        return self._written(points, dealer - 1 if 0 < dealer <= ruleset.players else None, note)

    def _points(self, turn: _Turn) -> Points:
        if None not in (numbers := tuple(map(number_in, turn.scored))):
            return cast(Points, numbers)
        cells = [(line, self.columns[Column.SCORED]) for line in turn.lines]
        entry = self.table.entry(self.grid, cells, None, Mark.HAND)
        if self.table.fault:
            raise self.table.fault
        return sums_of([entry.values])

    def _no_hand(self, turn: _Turn, ruleset: Ruleset, points: Points) -> Entry:
        for line, hands, rules in zip(turn.lines, turn.paper_hands, turn.new_rules, strict=True):
            if hands:
                return Adjustment(points, self._number(line, self.columns[Column.PAPER_HANDS]))
            if texts := rules_from(rules):
                return RuleChange(options_from_text(ruleset.name, texts))
        return Adjustment(points)

    def _played(self, turn: _Turn, row: Row, tally: Tally) -> Entry | None:
        """The hand that the game's own cells describe, unless an edit has made them disagree."""
        ruleset = tally.ruleset
        names = GAMES[ruleset.name].spreadsheet.columns
        if not (names and isinstance(row.entry, Written)):
            return None
        own = zip(*[turn.columns[self.columns.get(name, -1)] for name in names], strict=True)
        for line, cells, taken in zip(turn.lines, own, turn.taken, strict=True):
            if not any(cells):
                continue
            with suppress(Violation):
                hand = self._hand(ruleset, cells, taken)
                if row.dealer is not None and (
                    ruleset.score(hand, tally.totals, row.dealer).points == row.entry.points
                ):
                    return hand
            cause = _("This bid doesn't fit the rest of its hand, and was left out.")
            self.table.remarks.warn(cause, self.grid.place(line))
            break
        return None

    def _ruleset(self, turn: _Turn) -> Ruleset:
        title, rules, sides = turn.kind[0], turn.rules[0], len(turn.lines)
        if known := self._rulesets.get((title, rules, sides)):
            return known
        kind = _game_titled(title) or game_in(title) or title
        try:
            options = options_from_text(kind, rules_from(rules))
            ruleset = ruleset_for(kind, sides, options | self.to_try.options(kind))
        except Violation as violation:
            raise Unreadable(explain(violation.reason), self.grid.place(turn.lines[0])) from None
        return self._rulesets.setdefault((title, rules, sides), ruleset)

    def _by_side(self, lines: list[Line]) -> _Turn:
        turn, sides = self._turn(lines), list(range(1, len(lines) + 1))
        if list(map(number_in, turn.side)) == sides:
            return turn
        by_side = {self._number(line, self.columns[Column.SIDE]): line for line in lines}
        if sorted(by_side) != sides:
            raise self._missing_row(lines[0])
        return self._turn([by_side[side] for side in sides])

    def _turn(self, lines: Sequence[Line]) -> _Turn:
        columns = list(zip_longest(*[line.cells for line in lines], fillvalue=""))
        columns += [("",) * len(lines)] * (1 + max(self._width - len(columns), 0))
        return _Turn(lines, columns, *self._named(columns))

    def _missing_row(self, line: Line) -> Unreadable:
        return Unreadable(
            _("This hand needs exactly one row for each seat."), self.grid.place(line)
        )

    def _number(self, line: Line, column: int) -> int:
        if (number := number_in(line.at(column))) is None:
            raise Unreadable(
                _("“%(text)s” is not a whole number.") % {"text": shortened(line.at(column))},
                self.grid.place(line, column),
            )
        return number


def _players(turn: _Turn, in_pairs: bool) -> Players:
    names = turn.player + turn.partner if in_pairs else turn.player
    return names if all(names) else tuple(name or None for name in names)


def _written(points: Points, dealer: int | None, note: str) -> Row:
    return Row(Written(points), dealer, note)


def _hand(ruleset: Ruleset, own_cells: Texts, taken: str) -> Entry:
    own = GAMES[ruleset.name].spreadsheet
    cells = dict(zip(own.columns, map(_value, own_cells), strict=True))
    return ruleset.read_hand(own.read(cells | {"taken": _value(taken)}))


def _value(text: str) -> int | str | None:
    number = number_in(text)
    return number if number is not None else text or None
