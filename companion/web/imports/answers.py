"""What has been said on a preview. It is kept with the upload, as JSON."""

import datetime as dt
from collections.abc import Collection

from companion.club.nights import evening_date
from companion.exchange.importing.choices import Choices
from companion.exchange.spreadsheets import Hints
from companion.games.registry import GAMES
from companion.store.columns import Record
from companion.store.models import Club
from companion.web.imports.forms import AnswersForm
from companion.web.imports.overrules import Overrules
from companion.web.setup.option_fields import option_texts, read_options


def hints_of(answers: Record) -> Hints:
    return Hints(
        answers.get("game"),
        answers.get("rules", {}),
        answers.get("numbers"),
        answers.get("dates"),
        asks=True,
        year=int(answers["year"]) if answers.get("year") else None,
        restarts=answers.get("restarts"),
        **Overrules(answers).hints,
    )


def is_overruled(answers: Record) -> bool:
    """Whether the sheet is read in any other way than it would be by itself."""
    return hints_of(answers) != Hints()


def without_overrules(answers: Record) -> Record:
    kept = (name for name in ("names", "date", "twins", "spelling") if name in answers)
    return {name: answers[name] for name in kept} | {"overruled": {}}


def choices_of(answers: Record) -> Choices:
    date = dt.date.fromisoformat(answers["date"]) if answers.get("date") else None
    return Choices(answers.get("names", {}), date, answers.get("twins", {}))


def answers_form(club: Club, answers: Record) -> AnswersForm:
    return AnswersForm(**answers | {"date": choices_of(answers).date or evening_date(club)})


def answered(answers: Record, form: AnswersForm) -> Record:
    """The answers once this valid form is added. Raises a Violation for a bad option."""
    new = answers | {"names": answers.get("names", {}) | form.names.data}
    new["twins"] = answers.get("twins", {}) | form.twins.data
    if form.spell.data:
        new["spelling"] = True
    if form.date.raw_data:
        new["date"] = form.date.data.isoformat()
    if form.reset.data:
        return without_overrules(new)
    new |= {"rules": answers.get("rules", {}) | _changed_rules(form), **form.hints}
    if new.get("game") != answers.get("game") and form.shown.raw_data:
        new["rules"] = {}
    return new


def own_options(kind: str, kinds: Collection[str]) -> set[str]:
    """The options that can be set for one game without touching the file's others."""
    others = {
        each.name for other in kinds if other != kind for each in GAMES[other].rules.known_options
    }
    return {option.name for option in GAMES[kind].rules.known_options} - others


def _changed_rules(form: AnswersForm) -> dict[str, str]:
    """Only what was changed overrides the sheet, whose games may each have their own rules."""
    shown = dict(pair.partition("=")[::2] for pair in form.shown.data.split())
    sent = form.options
    changed = {name: sent[name] for name, text in shown.items() if sent.get(name, text) != text}
    rules: dict[str, str] = {}
    for kind in form.kinds.data.split():
        rules |= option_texts(read_options(kind, changed))
    return rules
