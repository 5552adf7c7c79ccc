"""The forms that overrule the reading of a row, a column or a game."""

from wtforms import Field, FieldList, HiddenField, IntegerField, RadioField, StringField
from wtforms.validators import Optional

from companion.exchange.importing.as_read import COLUMNS, AsRead, Window
from companion.exchange.spreadsheets import Place
from companion.exchange.spreadsheets.overruling import OUT
from companion.limits import TITLE_LENGTH, clean_line
from companion.web.core.fields import Day, Sent, in_the_past
from companion.web.core.forms import Form, QueryForm
from companion.web.core.replies import Problem
from companion.web.imports.overrules import Overrules
from companion.wording.language import _


class Where(QueryForm):
    """Worksheets go by their numbers, from 0."""

    sheet = IntegerField()
    row = IntegerField()
    column = IntegerField()

    def place_in(self, sheet: AsRead) -> Place:
        grid = sheet.written[(self.sheet.data or 0) % len(sheet.written)]
        row, column = (max(field.data or 0, 0) or None for field in (self.row, self.column))
        return Place(grid.name, row, column)


class RowForm(Form):
    """A blank cell at the end has room for a score that was missing."""

    cells = FieldList(StringField(), max_entries=3 * (COLUMNS + 1))
    starts = Sent()
    out = Sent()

    def __init__(self, window: Window) -> None:
        hints, self.place = window.sheet.hints, window.at._replace(column=None)
        lines = [line for line in window.written.lines if line.number == self.place.row]
        columns = range(window.columns.start, window.columns.stop + 1)
        self.written = [(window.grid.place(n, c), n.at(c)) for n in lines[-3:] for c in columns]
        self.shown = [hints.cells.get(cell, cell[1]) for cell in self.written]
        self.may_start = window.sheet.may_start(self.place)
        starts, out = hints.starts.get(self.place), hints.roles.get(self.place) == OUT
        super().__init__(cells=self.shown, starts=starts, out=out)

    @property
    def boxes(self) -> list[tuple[Field, tuple[Place, str], str]]:
        """None for a post that lacks some, as the rest would slide left."""
        is_whole = len(self.cells) == len(self.written)
        return list(zip(self.cells, self.written, self.shown, strict=True)) if is_whole else []

    def tell(self, overrules: Overrules) -> None:
        for field, (place, old), shown in self.boxes:
            # A text field can't hold a line break.
            if field.data != shown.replace("\n", ""):
                with self.refusing(field):
                    new = clean_line(field.data or "", max(len(old), TITLE_LENGTH))
                    overrules.say("cells", None if new == old else new, place, old)
        overrules.say("roles", OUT if self.out.data else None, self.place)
        if self.may_start and self.starts.data != bool(self.starts.object_data):
            overrules.say("starts", self.starts.data or None, self.place)


class ColumnForm(Form):
    role = RadioField()
    starts = Sent()

    def __init__(self, window: Window) -> None:
        hints, self.place = window.sheet.hints, window.at._replace(row=None)
        self.may_start = window.sheet.may_start(self.place)
        super().__init__(role=hints.roles.get(self.place, ""), starts=hints.starts.get(self.place))
        self.role.choices = [("", _("Tell from the sheet")), *column_roles().items()]

    def tell(self, overrules: Overrules) -> None:
        overrules.say("roles", self.role.data or None, self.place)
        if self.may_start and self.starts.data != bool(self.starts.object_data):
            overrules.say("starts", self.starts.data or None, self.place)


class GameForm(Form):
    """`first` shows that the games haven't been cut otherwise since the page was drawn."""

    first = HiddenField()
    date = Day(validators=[Optional(), in_the_past])
    joins = Sent()

    def __init__(self, sheet: AsRead, index: int) -> None:
        self.game, self.key = sheet.games[index], sheet.keys[index]
        self.place = self.game.place
        self.start = self.game.rows[0].place if self.game.rows else self.place
        self.was_cut = bool(sheet.hints.starts.get(self.start))
        above = [game for game in sheet.games[index - 1 : index] if self.start.row or self.was_cut]
        self.may_join = any(
            (game.place.worksheet, len(game.players))
            == (self.place.worksheet, len(self.game.players))
            for game in above
        )
        super().__init__(first=self._mark, date=self.game.date)

    @property
    def _mark(self) -> str:
        return f"{self.place.row} {self.place.column} {self.key[1]}"

    def tell(self, overrules: Overrules) -> None:
        if self.first.data != self._mark:
            self.first.data = self._mark
            self.refuse(
                Problem(_("The games have changed since you opened the page. Check again."))
            )
        if self.date.data != self.game.date:
            overrules.say("days", self.date.data and self.date.data.isoformat(), *self.key)
        if self.joins.data and self.may_join:
            overrules.say("starts", None if self.was_cut else False, self.start)


def column_roles() -> dict[str, str]:
    return {
        "name": _("Scores"),
        "total": _("Running totals"),
        "hand": _("Hand's number"),
        "game": _("Game's number"),
        "date": _("Date"),
        "player": _("Players' names"),
        "dealer": _("Dealer"),
        "note": _("Notes"),
        OUT: _("Leave it out"),
    }
