"""The forms that set an event up."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from wtforms import Field, HiddenField, RadioField, SelectChoice, SelectField
from wtforms.validators import NumberRange, Optional

from companion.engine.options import Value
from companion.engine.ruleset import Ruleset
from companion.events.event import SEATS, System, systems_for
from companion.events.running.settings import USUAL_HANDS, Settings
from companion.games.registry import GAMES, set_up
from companion.limits import MINUTES_PER_ROUND, ROUNDS_PER_EVENT, TITLE_LENGTH
from companion.store.columns import new_id
from companion.web.core.fields import Day, Line, Required, WholeNumber
from companion.web.core.forms import EditForm
from companion.web.setup.option_fields import FormWithOptions, OptionsForm, option_texts
from companion.wording.language import N_, _

_DIGITS = {"inputmode": "numeric"}
_MOST_HANDS = 99


def games_for_events() -> list[str]:
    at_four = (kind for kind, game in GAMES.items() if SEATS in game.rules.table_sizes)
    return [kind for kind in at_four if systems_for(set_up(kind, SEATS))]


def for_another_game(kept: Settings, ruleset: Ruleset) -> Settings:
    """With as much as still fits."""
    systems = systems_for(ruleset)
    system = kept.system if kept.system in systems else systems[0]
    final = kept.final if kept.final in system.finals else 0
    return replace(kept, ruleset=ruleset, system=system, final=final, hands=USUAL_HANDS)


class EventForm(FormWithOptions, EditForm):
    """`options` are those to start from. `key` becomes a new event's id."""

    key = HiddenField(default=new_id)
    name = Line(TITLE_LENGTH, validators=[Required(N_("An event needs a name."))])
    system = RadioField()
    length = WholeNumber(
        validators=[Optional(), NumberRange(1, ROUNDS_PER_EVENT)], render_kw=_DIGITS
    )
    minutes = WholeNumber(
        validators=[Optional(), NumberRange(1, MINUTES_PER_ROUND)], render_kw=_DIGITS
    )
    hands = WholeNumber(
        default=USUAL_HANDS, validators=[Optional(), NumberRange(1, _MOST_HANDS)], render_kw=_DIGITS
    )
    final = SelectField(coerce=int, default=0)

    def __init__(
        self, kind: str, options: Mapping[str, Value], kept: Settings | None = None
    ) -> None:
        standard = set_up(kind, SEATS)
        self.kept, self.systems = kept, systems_for(standard)
        self.by_hands = System.ROTATION in self.systems and GAMES[kind].for_hands is not None
        offered = _free_options(standard) if self.by_hands else list(standard.options)
        super().__init__(_saved(kept, offered) if kept else {})
        self.system.choices = [each.value for each in self.systems]
        self.system.data = self.system.data or self.systems[0].value
        self.final.choices = [SelectChoice(0, _("No final"))] + [
            SelectChoice(size, _("The best %(n)d") % {"n": size}) for size in self.systems[0].finals
        ]
        texts = option_texts(options) | self.sent.to_dict()
        self.options = OptionsForm(
            kind, SEATS, {n: texts[n] for n in offered if n in texts}, offered
        )

    def field_named(self, name: str) -> Field | None:
        return self.options[name] if name in self.options else super().field_named(name)

    @property
    def settings(self) -> Settings:
        return Settings(
            self.name.data,
            self.options.ruleset,
            System(self.system.data),
            self.length.data,
            self.final.data,
            self.minutes.data,
            self.hands.data,
            self.kept.dates if self.kept else (),
        )


class DatesForm(EditForm):
    """Made by `dates_form`, with a field for each round that is yet to be published."""

    def days(self) -> dict[int, Field]:
        return {
            int(each.name.removeprefix("round-")): each for each in self if isinstance(each, Day)
        }

    def applied_to(self, kept: Settings) -> Settings:
        dates: dict[int, date | None] = dict(enumerate(kept.dates, 1))
        dates |= {number: field.data for number, field in self.days().items()}
        last = max((number for number, day in dates.items() if day), default=0)
        return replace(kept, dates=tuple(dates.get(number) for number in range(1, last + 1)))


def dates_form(kept: Settings, rounds: range) -> DatesForm:
    dates = dict(enumerate(kept.dates, 1))
    form = type("Dates", (DatesForm,), {f"round-{number}": Day() for number in rounds})
    made: DatesForm = form({f"round-{number}": dates.get(number) for number in rounds})
    return made


def _saved(kept: Settings, offered: list[str]) -> dict[str, object]:
    plain = {name: getattr(kept, name) for name in ("name", "length", "minutes", "hands", "final")}
    options = option_texts({name: kept.ruleset.options[name] for name in offered})
    return plain | {"system": kept.system.value} | options


def _free_options(standard: Ruleset) -> list[str]:
    """Those that a set number of hands leaves to choose."""
    for_hands = GAMES[standard.name].for_hands
    counted = for_hands(standard, _MOST_HANDS) if for_hands else standard
    return [name for name, value in standard.options.items() if counted.options[name] == value]
