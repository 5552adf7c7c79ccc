"""Importing into a club: a file or pasted cells, the preview, and the undo."""

from contextlib import suppress

from flask import Blueprint, abort, flash, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import OperationalError

from companion.club.clubs import local_time
from companion.club.links import Role
from companion.club.players import TwoSeats
from companion.engine.violation import Violation
from companion.events.running.games import check_may_change
from companion.exchange.importing.files import PHONES_BYTES
from companion.exchange.importing.history import find_import
from companion.exchange.importing.holding import later_holders
from companion.exchange.importing.storing import Unanswered
from companion.exchange.importing.undo import games_touched, undo_import
from companion.exchange.importing.uploads import drop_upload, find_upload, keep_upload, size_of
from companion.exchange.spreadsheets import Unreadable
from companion.limits import Refusal
from companion.store.columns import Record
from companion.store.models import Club
from companion.web.core.access import actor, allowed
from companion.web.core.replies import Problem, from_script, problem_of, see_other
from companion.web.core.transaction import close_db, db, installation
from companion.web.imports.answers import answered, answers_form, hints_of, is_overruled
from companion.web.imports.forms import FILE_BYTES, PASTE_BYTES, FileForm, PasteForm, UndoForm
from companion.web.imports.previewing import render_preview, render_result, render_start
from companion.web.imports.recalling import earlier_sheets, recall
from companion.web.imports.running import Job, is_running, why_stopped
from companion.web.imports.sender import if_mine, sender
from companion.web.imports.sharing import sharing_the_interpreter
from companion.wording.language import _, ngettext

blueprint = Blueprint("imports", __name__, url_prefix="/c/<club_id>/import")

ANSWER_BYTES = 512 * 1024
# A few seconds' work in a workbook, which is the densest kind of file.
BIG_BYTES = 200 * 1024


@blueprint.context_processor
def _helpers() -> dict[str, object]:
    return {"local_time": local_time, "start_page": _start_page}


@blueprint.get("")
@allowed(Role.HOST)
def page(club: Club) -> ResponseReturnValue:
    return render_start(club, FileForm(), PasteForm())


@blueprint.get("/phone")
@allowed(Role.PLAYER)
def phone(club: Club) -> ResponseReturnValue:
    return render_start(club, FileForm(), PasteForm(), from_phone=True)


@blueprint.post("/phone")
@allowed(Role.PLAYER, writes=False, max_bytes=PHONES_BYTES)
def from_phone(club: Club) -> ResponseReturnValue:
    form = FileForm()
    if not form.validate():
        return render_start(club, form, PasteForm(), from_phone=True)
    file = form.file.data
    return _keep(club, file.filename, file.read())


@blueprint.post("/file")
@allowed(Role.HOST, writes=False, max_bytes=FILE_BYTES)
def upload(club: Club) -> ResponseReturnValue:
    form = FileForm()
    if not form.validate():
        return render_start(club, form, PasteForm())
    file = form.file.data
    return _keep(club, file.filename, file.read())


@blueprint.post("/paste")
@allowed(Role.HOST, writes=False, max_bytes=PASTE_BYTES)
def paste(club: Club) -> ResponseReturnValue:
    form = PasteForm()
    if not form.validate():
        return render_start(club, FileForm(), form)
    pasted = form.text.data.encode(errors="replace")
    return _keep(club, "", pasted)


@blueprint.get("/preview/<upload_id>")
@allowed(Role.PLAYER)
@sharing_the_interpreter()
def preview(club: Club, upload_id: str) -> ResponseReturnValue:
    waiting = if_mine(find_upload(db(), club, upload_id))
    if waiting is None:
        return _reload() if from_script() else _no_longer_waiting(club)
    if is_running(waiting):
        template = "imports/progress.html" if from_script() else "imports/running.html"
        return render_template(template, club=club, upload=waiting)
    if from_script():
        return _reload()
    if waiting.progress and "import_id" in waiting.progress:
        return _done(club, upload_id, waiting.progress["import_id"])
    form = answers_form(club, waiting.answers)
    if cause := why_stopped(waiting):
        form.refuse(Problem(cause))
    return render_preview(club, waiting, form)


@blueprint.post("/preview/<upload_id>")
@allowed(Role.PLAYER, writes=False, max_bytes=ANSWER_BYTES)
@sharing_the_interpreter()
def answer(club: Club, upload_id: str) -> ResponseReturnValue:
    """Reads the file before taking the write lock, which a long one would hold for seconds."""
    waiting, database = if_mine(find_upload(db(), club, upload_id)), installation().database
    if waiting is None:
        return _no_longer_waiting(club)
    if is_running(waiting):
        return _to_preview(club, upload_id)
    form = answers_form(club, waiting.answers)
    if not form.validate():
        return render_preview(club, waiting, form)
    try:
        answers = answered(waiting.answers, form)
        hints = hints_of(answers)
        # Nothing is stored by a reading that the host hasn't seen.
        if not form.accept.data or hints != hints_of(waiting.answers):
            _keep_answers(club, upload_id, answers)
            if form.accept.data:
                flash(_("Not imported yet: the preview now follows your changes."))
            return _to_preview(club, upload_id, "names" if form.spell.data else None)
        job, big = Job(database, waiting, answers, actor()), size_of(db(), waiting) > BIG_BYTES
        # A snapshot kept for so long would stop SQLite from emptying its write-ahead log.
        db().commit()
        if big:
            job.start()
            return _to_preview(club, upload_id)
        import_id = job.run()
    except Unanswered as refusal:
        _keep_answers(club, upload_id, answers)
        form.refuse(problem_of(refusal), form.twins)
        return render_preview(club, waiting, form)
    except TwoSeats as refusal:
        form.names.refuse_twins(refusal)
        return render_preview(club, waiting, form)
    except (Refusal, Violation) as error:
        form.refuse(problem_of(error))
        return render_preview(club, waiting, form)
    except Unreadable:
        return _to_preview(club, upload_id)
    return _done(club, upload_id, import_id)


@blueprint.get("/<import_id>")
@allowed(Role.PLAYER)
def result(club: Club, import_id: str) -> ResponseReturnValue:
    record = if_mine(find_import(db(), club, import_id)) or abort(404)
    return render_result(club, record)


@blueprint.post("/<import_id>/undo")
@allowed(Role.PLAYER, writes=False)
@sharing_the_interpreter()
def undo(club: Club, import_id: str) -> ResponseReturnValue:
    who, record = actor(), find_import(db(), club, import_id)
    if record and not if_mine(record):
        abort(403)
    held = UndoForm().held.data
    # The later import may have come after the page was drawn.
    if record and held not in ("keep", "remove") and later_holders(db(), record):
        return render_result(club, record, asking=True), 409
    if record and sender():
        for game in games_touched(db(), record):
            check_may_change(db(), game, at_desk=False)
    close_db()
    database = installation().database
    changed = undo_import(database, club.id, import_id, who, keep_held=held == "keep")
    flash(_("The import is undone."))
    if changed:
        flash(
            ngettext(
                "%(num)d game had changed since, and can be restored from the deleted games.",
                "%(num)d games had changed since, and can be restored from the deleted games.",
                changed,
            )
            % {"num": changed}
        )
    return see_other(_start_page(club))


def _done(club: Club, upload_id: str, import_id: str | None) -> ResponseReturnValue:
    close_db()
    with suppress(OperationalError):
        drop_upload(installation().database, upload_id)
    if import_id is None:
        flash(_("The club has all of this already, so nothing was added."))
        return see_other(_start_page(club))
    return see_other(url_for(".result", club_id=club.id, import_id=import_id))


def _reload() -> ResponseReturnValue:
    return "", 204, {"HX-Refresh": "true"}


@sharing_the_interpreter()
def _keep(club: Club, name: str, data: bytes) -> ResponseReturnValue:
    earlier = [] if sender() else earlier_sheets(db(), club)
    close_db()
    answers = recall(earlier, data)
    upload_id = keep_upload(installation().database, club.id, name, data, sender())
    if is_overruled(answers):
        _keep_answers(club, upload_id, answers)
        flash(_("The sheet is read with the changes that you made to it last time."))
    return _to_preview(club, upload_id)


def _keep_answers(club: Club, upload_id: str, answers: Record) -> None:
    with installation().database.writing() as writer:
        if kept := find_upload(writer, club, upload_id):
            kept.answers, kept.progress = answers, None


def _start_page(club: Club) -> str:
    return url_for("imports.phone" if sender() else "imports.page", club_id=club.id)


def _to_preview(club: Club, upload_id: str, anchor: str | None = None) -> ResponseReturnValue:
    return see_other(url_for(".preview", club_id=club.id, upload_id=upload_id, _anchor=anchor))


def _no_longer_waiting(club: Club) -> ResponseReturnValue:
    flash(_("That file is no longer waiting. If it isn't listed below, choose it again."))
    return see_other(_start_page(club))
