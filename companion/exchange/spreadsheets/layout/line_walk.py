"""Goes down the lines of a table with players across, and starts a game where the table does."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from companion.exchange.spreadsheets.cells.dates import Told, day_key, told
from companion.exchange.spreadsheets.cells.headings import (
    Role,
    detail_in,
    game_in,
    hand_number,
    heading_of,
    is_round,
    role_of,
)
from companion.exchange.spreadsheets.cells.names import player_in
from companion.exchange.spreadsheets.cells.values import (
    Kind,
    cell_key,
    is_empty,
    is_number,
    is_word,
    kind_of,
    name_key,
    number_in,
    score_in,
)
from companion.exchange.spreadsheets.grid.lines import Grid, Line, starts_game
from companion.exchange.spreadsheets.layout.column_plan import Plan
from companion.exchange.spreadsheets.layout.details import details_of
from companion.exchange.spreadsheets.layout.line_kinds import is_text
from companion.exchange.spreadsheets.layout.tables import Dated, Draft, Entry, Mark, Table, date_at
from companion.exchange.spreadsheets.reading import Unreadable
from companion.exchange.spreadsheets.remarks import left_out
from companion.exchange.spreadsheets.rule_fit import MOST_SIDES
from companion.games.parts.spreadsheet import ALONE, TALK, Detail
from companion.wording.language import _

_MARKS = {Role.TOTAL: Mark.TOTAL, Role.ADJUSTMENT: Mark.ADJUSTMENT}
_WORDY = (Role.DEALER, Role.ASIDE, Role.NOTE, Role.GAME)


@dataclass
class _Game(Draft):
    """`key` is what its columns of games and of seats say."""

    key: tuple[str, ...] = ()
    numbers: set[int | None] = field(default_factory=set)


def _is_count(label: str) -> bool:
    """ "Games", say, as against "Game 2"."""
    return role_of(label) in (Role.HAND, Role.GAME) and not any(map(str.isdigit, label))


def _numbers(lines: Sequence[Line], column: int | None) -> list[int | None]:
    """Each line's hand. Where a column counts rounds of several hands, the lines are counted."""
    numbers = [hand_number(line.at(column)) for line in lines]
    written = [(row, number) for row, number in enumerate(numbers) if number is not None]
    repeats = sum(a == b for (_, a), (_, b) in pairwise(written))
    varies = len({number for _row, number in written}) > 1 or len(written) <= MOST_SIDES
    count = 0
    if varies and repeats * 2 >= len(written) > 2:
        for (_above, before), (row, number) in pairwise([(0, 0), *written]):
            numbers[row] = count = 1 if number < before else count + 1
    return numbers


class Walk:
    def __init__(self, grid: Grid, plan: Plan, table: Table) -> None:
        self.grid, self.plan, self.table, self.others = grid, plan, table, plan.others
        self.keys = plan.find(Role.GAME) + plan.seats
        self.hand, self.date, self.dealer, self.note = (
            next(reversed(plan.find(role)), None)
            for role in (Role.HAND, Role.DATE, Role.DEALER, Role.NOTE)
        )
        self.headings = tuple(player_in(column.name) for column in plan.scores)
        self.names = {name_key(column.name) for column in plan.scores} - {""}
        self.by_key: dict[tuple[str, ...], _Game] = {}
        self.daily = self.new_round = False
        self.seated = ("",) * len(plan.seats)

    def games(self, lines: Sequence[Line]) -> list[Draft]:
        games = [game := self._new()]
        gaps = {b.number for a, b in pairwise(lines) if b.number > a.number + 1}
        # A table that plays one hand a day carries its game on.
        days = {day_key(line.at(self.date)) for line in lines} - {""}
        self.daily = len(days) * 3 > max(len(lines) * 2, 6)
        for line, number in zip(lines, _numbers(lines, self.hand), strict=True):
            if not (entry := self._entry(line, number, game.entries[-1] if game.entries else None)):
                self.new_round |= is_round(title := " ".join(filter(None, line.cells)))
                if starts_game(line) or (line.number in gaps and game_in(title)):
                    dated = told(title) and Dated(title, self.grid.place(line))
                    games.append(game := self._new(dated or game.date, title))
                    self.by_key = {}
                elif details := details_of([("", title)], self.headings):
                    blank, details[TALK] = (None,) * len(self.headings), Detail()
                    if score_in(title.strip(" -–")):
                        details[ALONE] = Detail()
                    self.table.talk.append(Entry(self.grid.place(line), blank, details=details))
                continue
            # Where most lines are set apart, a gap says nothing.
            entry.after_gap = line.number in gaps and len(gaps) * 2 < len(lines)
            if entry.mark is not Mark.TOTAL:
                if (found := self._game_of(line, entry, game)) is not game and not found.entries:
                    games.append(found)
                game, self.new_round = found, False
            game.entries.append(entry)
            game.numbers.add(entry.number)
        return [game for game in games if game.entries]

    def _new(self, date: Dated | None = None, title: str = "") -> _Game:
        return _Game(self.table.place, self.headings, [], date, title)

    def _game_of(self, line: Line, entry: Entry, game: _Game) -> _Game:
        """A blank game or date repeats the one above. Hands numbered on may pass midnight."""
        cells = ["" if is_empty(line.at(c)) else cell_key(line.at(c)) for c in self.keys]
        key = tuple(cell or "".join(game.key[i : i + 1]) for i, cell in enumerate(cells))
        seats = zip(self.plan.seats, self.seated, strict=True)
        self.seated = tuple(line.at(column) or above for column, above in seats)
        date = entry.date or game.date
        if not any(game.key) and (entry.number or 0) > 1:
            game.key = key
        if key != game.key and entry.number and key in self.by_key:
            game = self.by_key[key]
        new_day = bool(date and game.date and day_key(date.text) != day_key(game.date.text))
        runs_on = self.daily
        if entry.number is not None:
            runs_on = entry.number > 1 and entry.number - 1 in game.numbers
        again = entry.number in (0, 1) and entry.number in game.numbers
        if game.entries and (key != game.key or (new_day and not runs_on)):
            game = self._new()
        elif again:
            game = self._new()
            game.after = "round" if self.new_round or self.plan.find(Role.HAND)[1:] else "numbers"
        if not game.entries:
            game.key, game.date = key, date
            game.title = next(filter(game_in, key), game.title)
            game.headings = tuple(name or None for name in self.seated) or self.headings
            self.by_key[key] = game
        return game

    def _entry(self, line: Line, number: int | None, above: Entry | None) -> Entry | None:
        """None for a line that is no hand. What is not taken here is reported in the end."""
        grid, cells = self.grid, [(line, column.index) for column in self.plan.scores]
        filled = [text for _line, column in cells if not is_empty(text := line.at(column))]
        label = self._label(line)
        if role_of(label) is Role.TOTAL and label in line.cells[: cells[0][1]]:
            number = None
        role = heading_of(label).role if number is None else None
        beside = [(c, line.at(c.index)) for c in self.others if line.at(c.index)]
        details = details_of([(column.title, text) for column, text in beside], self.headings)
        # Figures such as 6.5 under every name are a hand, which must not be passed over.
        garbled = not label and filled[1:] and all(kind_of(c) is Kind.FIGURE for c in filled)
        # So is a sign alone under a name, such as "moon".
        signed = len(filled) == 1 and is_word(filled[0]) and score_in(filled[0])
        if signed and line.cells[1:] and not beside:
            return self.table.entry(grid, cells, above, Mark.HAND)
        if number is None or (is_word(line.at(self.hand)) and len(beside) == 1 and not filled):
            scored = any(map(is_number, filled)) or (self.plan.by_details and details)
            has_figures = any(kind_of(cell) is Kind.FIGURE for cell in filled)
            is_scored = (garbled and self.hand is None) or (scored and not is_text(line))
            if (is_scored or has_figures) and self._is_summary(label, filled):
                grid.take(line)
                left_out(self.table.remarks, grid.place(line))
                return None
            if not is_scored:
                return None
        entry = self.table.entry(grid, cells, above, _MARKS.get(role or Role.HAND, Mark.HAND))
        grid.take(line, (c.index for c in (*self.plan.totals, *self.others) if c.explained))
        grid.take(line, (c.index for c, text in beside if detail_in(text)))
        loose = [(c, text) for c, text in beside if c.index != self.hand or number is None]
        dates = [c.index for c, t in loose if c.role is not Role.NOTE and told(t) > Told.VAGUE]
        dates += [c.index for c, text in loose if c.index < cells[0][1] and told(text)]
        if day_key(
            line.at(date := self.date if self.date is not None else next(iter(dates), None))
        ):
            entry.date = date_at(grid, line, date)
        entry.number, entry.labelled, entry.dealer = number, bool(label), line.at(self.dealer)
        entry.note = "" if is_empty(note := line.at(self.note)) else note
        entry.note = entry.note or (label if entry.mark is Mark.ADJUSTMENT else "")
        entry.totals = tuple(number_in(line.at(c.index)) for c in self.plan.totals) or entry.totals
        entry.details = {**(entry.details or {}), **details} or None
        for column, text in beside:
            if is_number(text) and not column.text and column.numbers * 2 < self.plan.lines:
                entry.doubt = Unreadable(_("This line has a number too many."), grid.place(line))
        return entry

    def _is_summary(self, label: str, filled: Sequence[str]) -> bool:
        """An average, a placing, a count of wins, or a player's name with a figure or two."""
        if name_key(label or "".join(filled[:1])) in self.names:
            return len(filled) <= 2 < len(self.headings) or len(filled) == 1 or not label
        return _is_count(label) or heading_of(label).role in (Role.SUMMARY, Role.ASIDE)

    def _label(self, line: Line) -> str:
        """A word beside the scores, unless its column is one of words, such as the dealer's."""
        first = self.plan.scores[0]
        for column in self.others:
            text = line.at(column.index)
            if not is_word(text):
                continue
            if role_of(text) is Role.TOTAL:
                return text
            if column.index < first.index:
                telling = heading_of(text).role in (Role.SUMMARY, *_MARKS) or _is_count(text)
                if role_of(text) is Role.SUMMARY or (
                    column.role not in _WORDY and (telling or column.words * 2 <= first.numbers)
                ):
                    return text
        return ""
