"""What goes on a blank score sheet."""

from collections.abc import Mapping, Sequence

from flask import request
from wtforms import SelectChoice, SelectField
from wtforms.form import BaseForm
from wtforms.validators import NumberRange

from companion.engine.options import Value
from companion.games.registry import game_named
from companion.limits import NAME_LENGTH
from companion.web.core.fields import Line, WholeNumber
from companion.web.core.forms import QueryForm
from companion.web.setup.option_fields import OptionsForm, nearest_size, option_texts
from companion.wording.language import _

_LAST_PAGE = 99


class PaperForm(QueryForm):
    """Judged at once. The address comes before `usual` options, and `chosen` ones before both."""

    players = SelectField(coerce=int)
    page = WholeNumber(default=1, validators=[NumberRange(1, _LAST_PAGE)])

    def __init__(
        self,
        kind: str,
        names: Sequence[str],
        usual: Mapping[str, Value],
        chosen: Mapping[str, Value],
    ) -> None:
        super().__init__(players=len(names) or nearest_size(kind))
        sizes = game_named(kind).rules.table_sizes
        self.players.choices = [SelectChoice(str(size), str(size)) for size in sizes]
        self.players.label.text, self.page.label.text = _("Players"), _("Page")
        self.validate()
        self.players.data = nearest_size(kind, self.players.data)
        if self.page.errors:
            self.page.data = 1
        seats = [f"seat-{seat}" for seat in range(self.players.data)]
        self.seats = BaseForm({seat: Line(NAME_LENGTH, label=_("Name")) for seat in seats})
        self.seats.process(request.args, data=dict(zip(seats, names, strict=False)))
        self.seats.validate()
        texts = option_texts(usual) | request.args.to_dict() | option_texts(chosen)
        self.options = OptionsForm(kind, self.players.data, texts)

    @property
    def pages(self) -> range:
        """Those on offer: this one and its neighbours."""
        first = min(max(self.page.data - 1, 1), _LAST_PAGE - 2)
        return range(first, first + 3)

    @property
    def refused(self) -> bool:
        return super().refused or bool(self.seats.errors or self.options.refused)
