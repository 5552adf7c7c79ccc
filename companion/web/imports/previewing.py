"""An import's pages: the start, the preview or what stands in its place, and the result."""

from collections.abc import Mapping

from flask import render_template

from companion.exchange.importing.excerpt import excerpt
from companion.exchange.importing.history import (
    altered_games,
    imports_of,
    latest_games,
    still_flagged,
)
from companion.exchange.importing.holding import held_games, later_holders
from companion.exchange.importing.preview import Preview, preview_of
from companion.exchange.importing.uploads import data_of
from companion.exchange.spreadsheets import Hints, Question, Unreadable
from companion.games.option_words import house_rule_phrases, rules_summary
from companion.store.columns import Record
from companion.store.imports import Import, Upload
from companion.store.models import Club
from companion.web.core.replies import Problem
from companion.web.core.transaction import db
from companion.web.imports.answers import choices_of, hints_of, own_options
from companion.web.imports.forms import AnswersForm, FileForm, PasteForm
from companion.web.imports.sender import if_mine, read_upload, sender
from companion.web.setup.option_fields import OptionsForm, option_texts

# Beyond this many entries in all, lists of names give way to fields to type in.
MOST_NAME_CHOICES = 10_000


def render_start(
    club: Club,
    file: FileForm,
    paste: PasteForm,
    *,
    from_phone: bool = False,
    refused: Upload | None = None,
) -> tuple[str, int]:
    imports = imports_of(db(), club, sender())
    template = "imports/phone.html" if sender() or from_phone else "imports/page.html"
    page = render_template(
        template, club=club, file=file, paste=paste, imports=imports, refused=refused
    )
    return page, max(file.status, paste.status)


def render_preview(club: Club, upload: Upload, form: AnswersForm) -> tuple[str, int]:
    hints, choices = hints_of(upload.answers), choices_of(upload.answers | _sent(upload, form))
    data = data_of(db(), upload)
    try:
        preview = preview_of(db(), club, read_upload(upload, data, hints), choices)
    except Unreadable as error:
        question = error if isinstance(error, Question) else None
        if question is None and hints == Hints():
            return _start_again(club, upload, error)
        page = render_template(
            "imports/question.html",
            club=club,
            upload=upload,
            cause=str(error),
            question=question,
            lines=excerpt(data, question.place) if question and question.place else {},
        )
        return page, 200 if question else 422
    rule_forms, form.shown.data = _rules(preview, form.options)
    status = form.status
    if form.problem in [options.refused for options, _summary in rule_forms]:
        form.problem = None  # It is shown at its option.
    form.kinds.data = " ".join(preview.rulesets)
    page = render_template(
        "imports/preview.html",
        rule_forms=rule_forms,
        club=club,
        upload=upload,
        preview=preview,
        form=form,
        name_lists=not upload.answers.get("spelling")
        and len(preview.names) * len((*preview.names, *preview.club_names)) <= MOST_NAME_CHOICES,
        house_rule_phrases=house_rule_phrases,
        rules_summary=rules_summary,
    )
    return page, status


def render_result(club: Club, record: Import, *, asking: bool = False) -> str:
    holders = later_holders(db(), record)
    return render_template(
        "imports/result.html",
        club=club,
        record=record,
        flagged=still_flagged(db(), record),
        latest=latest_games(db(), record),
        altered=altered_games(db(), record),
        held=len(held_games(holders)),
        holders=[each.record for each in holders if if_mine(each.record)],
        asking=asking,
    )


def _sent(upload: Upload, form: AnswersForm) -> Record:
    """A preview that comes back refused follows the answers that were given on it."""
    sent = {"names": form.names.data, "twins": form.twins.data}
    return {name: upload.answers.get(name, {}) | given for name, given in sent.items()}


def _start_again(club: Club, upload: Upload, error: Unreadable) -> tuple[str, int]:
    problem = Problem(str(error))
    pasted = "" if upload.name else data_of(db(), upload).decode(errors="replace")
    file, paste = FileForm(), PasteForm(text=pasted)
    if upload.name:
        file.refuse(problem, file.file)
    else:
        paste.refuse(problem, paste.text)
    return render_start(club, file, paste, refused=upload if error.has_cells else None)


def _rules(preview: Preview, typed: Mapping[str, str]) -> tuple[list[tuple[OptionsForm, str]], str]:
    rulesets = preview.rulesets if preview.contents.is_spreadsheet else {}
    forms: list[tuple[OptionsForm, str]] = []
    shown: dict[str, str] = {}
    for kind, ruleset in rulesets.items():
        texts, own = option_texts(ruleset.options), own_options(kind, rulesets)
        form = OptionsForm(kind, ruleset.players, {**texts, **typed}, own)
        forms.append((form, rules_summary(ruleset)))
        shown |= {name: text for name, text in texts.items() if name in own}
    return forms, " ".join(map("=".join, shown.items()))
