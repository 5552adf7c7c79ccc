"""Saving from the pad. A plain post is redirected; the pad's script gets the new scoreboard.

Every answer to the script names the entry's key in `Entry-Key`, and only then is it acted on.
`Game-Version` says which version of the game the answer is about, and `Entry-Version` where an
entry that waits behind this one begins.
"""

from flask import Blueprint, Response, abort, make_response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.engine.rows import Adjustment, Row
from companion.engine.violation import Violation
from companion.events.running.games import OnlyAtTheDesk
from companion.limits import Refusal
from companion.scoring.commands import (
    Command,
    Conflict,
    Declare,
    GameDeleted,
    RowChanged,
    Save,
    Settle,
    Ticket,
    Undo,
    Vouched,
    Withdraw,
)
from companion.scoring.storing import carry_out
from companion.scoring.table import Table, table_of
from companion.store.models import Game
from companion.store.sheets import ruleset_of
from companion.web.core.access import actor, allowed, is_id
from companion.web.core.replies import Problem, from_script, problem_of, see_other
from companion.web.core.transaction import db
from companion.web.table.conflict import conflict_context, declaration_problem
from companion.web.table.filed import came_by_file
from companion.web.table.forms import UndoForm
from companion.web.table.game_form import dated
from companion.web.table.hand_fields import (
    fields_as_record,
    is_key,
    posted_fields,
    read_fields,
    read_ticket,
)
from companion.web.table.screen import render_live, render_page
from companion.web.table.step_forms import StepForm
from companion.wording.language import _
from companion.wording.numbers import whole

blueprint = Blueprint("entry", __name__, url_prefix="/g/<game_id>")


@blueprint.post("/hands")
@allowed(Role.PLAYER)
def hand(game: Game) -> ResponseReturnValue:
    """Also takes the choice between two versions, whose own ticket's fields begin `choice-`."""
    ticket = posted_ticket(game)
    if "filed" in request.form and (filed := came_by_file(game, ticket, StepForm())):
        return done(game, filed, ticket.key)
    try:
        command = _posted_hand(game, ticket)
        return done(game, command, ticket.key)
    except (Violation, Refusal) as error:
        return _refused(table_of(db(), game), error, ticket)
    except Conflict as conflict:
        template = "table/conflict.html" if from_script() else "table/conflict_page.html"
        context = conflict_context(table_of(db(), game), conflict, command)
        return answer(game, render_template(template, **context), 409, ticket.key)


@blueprint.post("/bid")
@allowed(Role.PLAYER)
def declare(game: Game) -> ResponseReturnValue:
    """With no fields it takes back what was declared."""
    ticket, ruleset = posted_ticket(game), ruleset_of(game)
    declaration = ruleset.declaration or abort(404)
    try:
        record = fields_as_record(ruleset, request.form)
        declared = declaration.read(record) if record else None
        return done(game, Declare(actor(), ticket, declared), ticket.key)
    except (Violation, Refusal) as error:
        return _refused(table_of(db(), game), error, ticket)
    except Conflict as conflict:
        table = table_of(db(), game)
        # The pad keeps what it declared, and says so itself.
        quiet = from_script() and declared is not None
        problem = None if quiet else declaration_problem(table, conflict, declared)
        return _too_late(table, problem, ticket.key)


@blueprint.post("/withdraw")
@allowed(Role.PLAYER)
def withdraw(game: Game) -> ResponseReturnValue:
    ticket = posted_ticket(game)
    try:
        return done(game, Withdraw(actor(), ticket), ticket.key)
    except OnlyAtTheDesk as locked:
        # Any other answer would leave the phone asking for ever.
        return answer(game, render_live(table_of(db(), game), problem_of(locked)), 200, ticket.key)


@blueprint.post("/undo")
@allowed(Role.PLAYER)
def undo(game: Game) -> ResponseReturnValue:
    form = UndoForm(game)
    key = form.key.data if is_key(form.key.data or "") else ""
    if form.restored:
        form.tell_restored(_("Nothing was undone."))
        return _too_late(table_of(db(), game), form.problem, key)
    stored = game.row(form.row.data) or abort(404)
    try:
        return done(game, Undo(actor(), stored.id, form.seen), key)
    except RowChanged:
        problem = Problem(_("Nothing was undone: another phone has just changed the sheet."))
        return _too_late(table_of(db(), game), problem, key)
    except OnlyAtTheDesk as locked:
        return _too_late(table_of(db(), game), problem_of(locked), key)


def posted_ticket(game: Game) -> Ticket:
    return dated(game, read_ticket(request.form.to_dict()) or abort(400))


def _posted_hand(game: Game, ticket: Ticket) -> Save | Settle:
    form = request.form.to_dict()
    entry = read_fields(ruleset_of(game), form)
    if isinstance(entry, Adjustment):
        raise Violation(None, "unknown_field", field="adjust")
    note, row_id = form.get("note", ""), form.get("id", "")
    # The choice that the first release offered about a ruled hand tells that by its note alone.
    ruled = form["ruled"] == "1" if "ruled" in form else bool(note and "keep" in form)
    row = (Vouched if ruled else Row)(entry, whole(form, "dealer"), note)
    if row_id and not is_id(row_id):
        abort(400)
    if not form.get("keep"):
        return Save(actor(), ticket, row, from_script(), new_id=row_id)
    choice = read_ticket(form, "choice-") or abort(400)
    return Settle(actor(), ticket, row, form["keep"], choice, form.get("row", ""), new_id=row_id)


def done(game: Game, command: Command, key: str) -> ResponseReturnValue:
    state = carry_out(db(), game, command)
    if from_script():
        reply = answer(game, render_live(table_of(db(), game, state.sheet)), 200, key)
        if spent := state.keys.get(key):
            reply.headers["Entry-Version"] = spent.version
        return reply
    return see_other(url_for("table.page", game_id=game.id))


def _refused(table: Table, error: Violation | Refusal, ticket: Ticket) -> ResponseReturnValue:
    if from_script() and isinstance(error, GameDeleted):
        # Nothing is wrong with the hand, so it goes on waiting.
        raise error
    problem = problem_of(error, table.names)
    if from_script():
        body = render_template("table/refusal.html", problem=problem, game=table.game)
    else:
        entered = posted_fields()
        body = render_page(table, problem=problem, entered=entered, begun=ticket)
    return answer(table.game, body, 422, ticket.key)


def _too_late(table: Table, problem: Problem | None, key: str) -> ResponseReturnValue:
    body = render_live(table, problem) if from_script() else render_page(table, problem=problem)
    return answer(table.game, body, 409, key)


def answer(game: Game, body: str, status: int, key: str) -> Response:
    return make_response(body, status, {"Entry-Key": key, "Game-Version": game.version})
