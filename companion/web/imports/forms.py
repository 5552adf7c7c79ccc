"""The forms that send a file or pasted cells, and that answer the preview."""

import re
from collections.abc import Mapping
from typing import Any

from flask import request
from flask_wtf.file import FileField
from werkzeug.datastructures import CombinedMultiDict
from wtforms import Field, HiddenField, SelectField, StringField, TextAreaField

from companion.club.players import TwoSeats
from companion.exchange.importing.choices import THE_REST
from companion.exchange.importing.twins import Keep
from companion.exchange.record_file import MAX_BYTES
from companion.games.registry import GAMES
from companion.games.words import game_title
from companion.limits import NAME_LENGTH, Refusal, clean_line
from companion.web.core.fields import DAY_REQUIRED, Day, Required, Sent, in_the_past
from companion.web.core.forms import Form
from companion.wording.language import N_, _

# With room for the rest of the form.
FILE_BYTES = MAX_BYTES + 64 * 1024
PASTE_BYTES = 4 * 1024 * 1024


class FileForm(Form):
    file = FileField(validators=[Required(N_("Choose a file first."))])

    def __init__(self) -> None:
        super().__init__(CombinedMultiDict[str, Any]([request.files, request.form]))


class PasteForm(Form):
    text = TextAreaField(validators=[Required(N_("Paste the names and the scores first."))])


class UndoForm(Form):
    """`held` says whether to `keep` or `remove` the games that a later import also holds."""

    held = StringField()


class Names(Field):
    """A control for each name in the file, which is called `name:` and the name as written."""

    prefix = "name:"

    def process(self, formdata: Mapping[str, str] | None, *_data: object, **_more: object) -> None:
        self.typed = {
            name.removeprefix(self.prefix): text
            for name, text in (formdata or {}).items()
            if name.startswith(self.prefix)
        }
        self.data: dict[str, str] = {}
        self.refused: list[str] = []

    def pre_validate(self, _form: Form) -> None:
        for written, text in self.typed.items():
            try:
                self.data[written.casefold()] = clean_line(text, NAME_LENGTH)
            except Refusal as refusal:
                self.errors.append(str(refusal))
                self.refused.append(written)

    def refuse_twins(self, refusal: TwoSeats) -> None:
        self.errors.append(str(refusal))
        twin = refusal.name.casefold()
        self.refused += [
            written for written in self.typed if self.data[written.casefold()].casefold() == twin
        ]


class Twins(Field):
    """Radios for each game that differs from the club's, which are called `twin:` and its key."""

    prefix, the_rest = "twin:", THE_REST

    def process(self, formdata: Mapping[str, str] | None, *_data: object, **_more: object) -> None:
        self.data = {
            name.removeprefix(self.prefix): text
            for name, text in (formdata or {}).items()
            if re.fullmatch(f"{self.prefix}([0-9a-f]{{16}}|{THE_REST})", name)
            and text in list(Keep)
        }


class AnswersForm(Form):
    """The preview and each question post only the fields that they have."""

    shown = HiddenField(default="")
    kinds = HiddenField(default="")
    game = SelectField(validate_choice=False)
    numbers = SelectField(validate_choice=False)
    dates = SelectField(validate_choice=False)
    year = SelectField(validate_choice=False)
    restarts = SelectField(validate_choice=False)
    names = Names()
    twins = Twins()
    date = Day(validators=[DAY_REQUIRED, in_the_past])
    reset = Sent()
    spell = Sent()
    accept = Sent(name="import")

    def __init__(self, **answers: object) -> None:
        super().__init__(**answers)
        # The options to offer are known only once the file has been read.
        self.options = request.form
        untold = {"": _("Tell from the sheet")}
        self.game.choices = untold | {kind: game_title(kind) for kind in GAMES}
        self.numbers.choices = untold | {
            "points": _("Points per hand"),
            "totals": _("Running totals"),
            "finals": _("Final scores of games"),
        }
        self.year.choices = {str(year): str(year) for year in (0, *range(1900, 2100))}
        self.restarts.choices = {"round": "round", "game": "game"}
        self.dates.choices = untold | {"day_first": _("Day first"), "month_first": _("Month first")}

    @property
    def hints(self) -> dict[str, str | None]:
        """Those that were sent. None leaves it to be told from the sheet."""
        return {
            field.name: field.data if field.data and field.data in field.choices else None
            for field in (self.game, self.numbers, self.dates, self.year, self.restarts)
            if field.raw_data
        }
