"""The desk's forms. `seen` is one of the marks of `events.running.marks`."""

from collections.abc import Sequence

from wtforms import (
    BooleanField,
    Field,
    HiddenField,
    RadioField,
    SelectField,
    SelectMultipleField,
    StringField,
    TextAreaField,
)

from companion.engine.rows import Points
from companion.events.entrant_list import Listed
from companion.events.running.steps import Step
from companion.limits import NAME_LENGTH, Refusal
from companion.store.models import Player
from companion.web.core.fields import Line, Required, Sent, WholeNumber
from companion.web.core.forms import EditForm, Form
from companion.wording.language import N_, _

TICK_ALL = "all"


class StepForm(Form):
    """A `step` in a round, or else who `came` or went `away` before that round."""

    step = SelectField(choices=["", *Step], default="")
    round = WholeNumber(validators=[Required()])
    seen = HiddenField(default="")
    came = StringField(default="")
    away = StringField(default="")


class NewCodeForm(Form):
    seen = HiddenField()


class SwapForm(Form):
    seen = HiddenField()
    one = SelectField(validate_choice=False, validators=[Required(N_("Choose one from the list."))])
    other = SelectField(
        validate_choice=False, validators=[Required(N_("Choose one from the list."))]
    )


class SlipForm(Form):
    """Made by `slip_form`. Totals are named by entrant, so a swap meanwhile can't misplace one."""

    seen = HiddenField()
    winner = RadioField(validate_choice=False)
    vouched = StringField()
    walkover = StringField()
    stands = Sent()
    clear = Sent()

    pledge = ""
    asks_winner = False

    @property
    def total_fields(self) -> list[Field]:
        return [field for field in self if isinstance(field, WholeNumber)]

    @property
    def totals(self) -> Points:
        return tuple(field.data for field in self.total_fields)

    @property
    def stamp(self) -> str:
        """Vouching holds only for the totals that were asked about."""
        return "/".join(map(str, self.totals))


def slip_form(entrant_ids: Sequence[str], totals: Points, **data: object) -> SlipForm:
    names = [f"total-{each}" for each in entrant_ids]
    needed = Required(N_("Give every final score, even a 0."))
    form = type("Slip", (SlipForm,), {name: WholeNumber(validators=[needed]) for name in names})
    made: SlipForm = form(data=dict(zip(names, totals, strict=False)) | data)
    return made


class AddForm(Form):
    """A script keeps the `order` in which players are picked, which makes the pairs."""

    text = TextAreaField(default="")
    picked = SelectMultipleField(validate_choice=False, default=())
    order = HiddenField(default="")
    here = BooleanField(default=True)

    def listed(self, players: Sequence[Player], each: int) -> list[Listed]:
        known = {player.id: player.name for player in players}
        ticked, order = set(self.picked.data or ()) & known.keys(), (self.order.data or "").split()
        if each > 1 and len(ticked) > each and not ticked.issubset(order):
            raise Refusal(_("Pick one pair at a time, or write a list."))
        names = [known[one] for one in dict.fromkeys([*order, *known]) if one in ticked]
        if len(names) % each:
            raise Refusal(_("%(name)s needs a partner.") % {"name": names[-1]})
        return [Listed(tuple(names[at : at + each])) for at in range(0, len(names), each)]


class TeamNameForm(EditForm):
    name = Line(NAME_LENGTH)


class EntrantForm(Form):
    """`do` is what the button asked for."""

    do = StringField()
    leaves = RadioField(validate_choice=False)
    comes = Line(NAME_LENGTH)
