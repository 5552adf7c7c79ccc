"""A game's options as form fields, named and spelt as in a link to the referee.

The macros of `setup/options.html` show an `OptionsForm`.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec.structs import replace
from wtforms import Field, SelectChoice, SelectField, StringField
from wtforms.form import BaseForm

from companion.engine.options import Option, Value, as_text
from companion.engine.rows import whole_number
from companion.engine.ruleset import Ruleset
from companion.engine.violation import Violation
from companion.games.option_words import option_groups, option_title, rules_summary, value_label
from companion.games.registry import game_named, set_up
from companion.web.core.forms import Form
from companion.web.core.replies import Problem, problem_of

_USUAL_PLAYERS = 4


class OptionsForm(BaseForm):
    """The options as typed, judged at once. `only` names those that the page offers.

    Without `players`, any size of table will do. `problem` is a refusal at no offered field.
    While the options are refused, `ruleset` is only something like them, to draw the page by.
    """

    def __init__(
        self,
        kind: str,
        players: int | None,
        texts: Mapping[str, str],
        only: Collection[str] | None = None,
    ) -> None:
        known = {option.name: option for option in game_named(kind).rules.known_options}
        offered = [option for option in known.values() if only is None or option.name in only]
        super().__init__({option.name: _field(kind, option) for option in offered})
        typed = {name: texts[name] for name in known if name in texts}
        self.process(data=typed)
        self.kind, self.players, self.known = kind, players, known
        self.problem: Problem | None = None
        self.chosen = {name: option.default for name, option in known.items()}
        for name, text in typed.items():
            try:
                self.chosen |= read_options(kind, {name: text})
            except Violation as violation:
                self._refuse(violation, name)
        try:
            self.ruleset = set_up_at(kind, players, self.chosen)
        except Violation as violation:
            self.ruleset = set_up(kind, nearest_size(kind, players))
            self._refuse(violation, self._to_blame(violation.reason.rule))

    @property
    def refused(self) -> Problem | None:
        return next((field.errors[0] for field in self if field.errors), self.problem)

    @property
    def summary(self) -> str:
        return self.refused.message if self.refused else rules_summary(self.ruleset)

    @property
    def groups(self) -> dict[str, list[Field]]:
        groups = option_groups(self.kind).items()
        fields = {title: [self[name] for name in names if name in self] for title, names in groups}
        return {title: group for title, group in fields.items() if group}

    @cached_property
    def idle(self) -> set[str]:
        """Whatever makes the options impossible has to stay in view, to be put right."""
        in_force = self.ruleset.options
        idle = (name for name in self.ruleset.idle_options if self.chosen[name] == in_force[name])
        return {name for name in idle if name not in self.errors}

    def suggestion(self, field: Field) -> str:
        return as_text(self.known[field.name].suggested(self.chosen))

    def _to_blame(self, rule: str | None) -> str | None:
        """The option that has been changed under the broken rule."""
        under = (option for option in self.known.values() if option.rule == rule)
        return next((each.name for each in under if self.chosen[each.name] != each.default), None)

    def _refuse(self, violation: Violation, name: str | None) -> None:
        if name in self:
            self[name].errors = [problem_of(violation)]
        else:
            self.problem = problem_of(violation)


class FormWithOptions(Form):
    """The options stand apart, so that their names can't clash with the form's attributes."""

    options: OptionsForm

    @property
    def refused(self) -> bool:
        return super().refused or bool(self.is_submitted() and self.options.refused)

    def validate(self, extra_validators: Any = None) -> bool:
        return super().validate(extra_validators) and not self.options.refused


def nearest_size(kind: str, players: int | None = None) -> int:
    return _sizes_around(kind, players)[0]


def set_up_at(kind: str, players: int | None, options: Mapping[str, Value]) -> Ruleset:
    """Without `players`, at the most usual size of table that allows the options."""
    if players is not None:
        return set_up(kind, whole_number(players, "players"), options)
    return set_up_near(kind, None, options)


def set_up_near(kind: str, players: int | None, options: Mapping[str, Value]) -> Ruleset:
    for size in _sizes_around(kind, players):
        with suppress(Violation):
            return set_up(kind, size, options)
    return set_up(kind, nearest_size(kind), options)


def option_texts(options: Mapping[str, Value]) -> dict[str, str]:
    return {name: as_text(value) for name, value in options.items()}


def read_options(kind: str, texts: Mapping[str, str]) -> dict[str, Value]:
    """The game's options among a form's fields. A Violation names the option by its title."""
    chosen = {}
    for option in game_named(kind).rules.known_options:
        if option.name not in texts:
            continue
        text = texts[option.name].strip()
        try:
            chosen[option.name] = option.from_text(text) if text else option.default
        except Violation as violation:
            figures = {**violation.reason.figures, "option": option_title(kind, option.name)}
            violation.reason = replace(violation.reason, rule=option.rule, figures=figures)
            raise
    return chosen


def _sizes_around(kind: str, players: int | None) -> list[int]:
    wanted = players or _USUAL_PLAYERS
    return sorted(game_named(kind).rules.table_sizes, key=lambda size: abs(size - wanted))


def _field(kind: str, option: Option) -> Field:
    name, default = option.name, as_text(option.default)
    common = {"label": option_title(kind, name), "id": f"{kind}-{name}", "default": default}
    if option.choices:
        labels = {as_text(value): value_label(kind, name, value) for value in option.choices}
        return SelectField(choices=[SelectChoice(*each) for each in labels.items()], **common)
    blank = default or value_label(kind, name, None)
    typing = {"inputmode": "numeric", "autocomplete": "off", "placeholder": blank}
    return StringField(render_kw=typing, **common)
