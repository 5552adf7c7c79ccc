"""Error pages that say what happened and lead back to the game."""

from flask import Flask, g, jsonify, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DatabaseError, OperationalError
from sqlalchemy.exc import TimeoutError as NoConnectionFree
from werkzeug.exceptions import HTTPException

from companion.engine.violation import Violation
from companion.limits import Refusal
from companion.store.unusable import trouble_of
from companion.web.core import storage
from companion.web.core.replies import Problem, problem_of, wants_json
from companion.web.core.transaction import close_db
from companion.wording.language import _


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    for refusal in (Refusal, Violation):
        app.register_error_handler(refusal, _refused)
    for failure in (DatabaseError, NoConnectionFree, OSError):
        app.register_error_handler(failure, _storage_error)
    app.add_template_global(storage.damage)
    app.add_template_global(storage.is_host)


def _storage_error(error: Exception) -> ResponseReturnValue:
    if not (isinstance(error, OperationalError | NoConnectionFree) or trouble_of(error)):
        raise error
    close_db()
    return _page(503, _("That didn't go through"), storage.problem_behind(error))


def _refused(error: Refusal | Violation) -> ResponseReturnValue:
    return _page(422, _("That didn't go through"), problem_of(error))


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if isinstance(error, CSRFError):
        title = _("That didn't go through")
        cause = _("The form is out of date, or cookies are off. Go back, reload and try again.")
    elif status == 403 and "role" in g:
        title = _("Your link doesn't allow that")
        cause = _("Ask the host for a stronger link to the club.")
    elif status == 403 and "cards" in session:
        title = _("A table's card doesn't open that")
        cause = _(
            "It opens only its own table and tournament. If it was replaced, scan the new card."
        )
    elif status == 403:
        title = _("This phone isn't in the club")
        cause = _("Ask someone in the club for its QR code or its link.")
    elif status in (404, 405):
        title = _("There is no such page")
        cause = _("The address may be mistyped, or what it pointed to is gone.")
    elif status == 413:
        title = _("That is too much to send")
        cause = _("This page takes at most %(size)d KB.") % {
            "size": (request.max_content_length or 0) // 1024
        }
    elif status == 500 and storage.find_damage(getattr(error, "original_exception", None) or error):
        return _page(503, _("That didn't go through"), storage.damage_problem())
    else:
        title = _("Something went wrong")
        cause = _("Nothing was changed. If it happens again, tell the host.")
    return _page(status, title, Problem(cause))


def _page(status: int, title: str, problem: Problem) -> ResponseReturnValue:
    close_db()
    g.pop("club", None)
    g.pop("results_behind", None)
    if wants_json():
        return jsonify(error={"rule": problem.rule, "message": problem.message}), status
    return render_template("core/error.html", title=title, cause=problem, status=status), status
