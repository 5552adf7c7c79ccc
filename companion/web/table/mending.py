"""Corrections that have waited on a phone. They queue with its hands, and are answered alike.

Where the sheet has changed meanwhile, the answer is a choice.
"""

import json
from dataclasses import replace

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.engine.rows import Row, Written
from companion.engine.violation import Violation
from companion.exchange.record import read_row
from companion.limits import Refusal
from companion.scoring.commands import (
    Conflict,
    GameDeleted,
    RowChanged,
    TakeOut,
    Vouched,
)
from companion.scoring.table import Table, table_of
from companion.store.models import Game, GameRow, SaveKey
from companion.web.core.access import actor, allowed
from companion.web.core.replies import problem_of
from companion.web.core.transaction import db
from companion.web.table.entry import answer, done, posted_ticket
from companion.web.table.filed import came_by_file
from companion.web.table.game_form import BYGONE, restored_words
from companion.web.table.hand_fields import is_key
from companion.web.table.mending_commands import Step, by_others, command_for, undated
from companion.web.table.reseated import reseated_words
from companion.web.table.step_forms import MendForm
from companion.web.table.versions import stored_version, version_of
from companion.wording.language import _

blueprint = Blueprint("mending", __name__, url_prefix="/g/<game_id>")


@blueprint.post("/mend")
@allowed(Role.PLAYER)
def mend(game: Game) -> ResponseReturnValue:
    form, table, ticket = MendForm(), table_of(db(), game), posted_ticket(game)
    if not form.validate():
        abort(400)
    spent = db().get(SaveKey, (game.id, ticket.key))
    if form.keep.data == "theirs" or spent:
        return done(game, TakeOut(actor(), undated(game, ticket), None), ticket.key)
    if filed := came_by_file(game, ticket, form, deleting=form.is_deleting):
        return done(game, filed, ticket.key)
    step = Step(form, ticket, _place(game, form))
    try:
        step = step if form.is_deleting else replace(step, row=_posted_row(table, form))
        if doubt := None if form.insists(game.version) else _doubt(game, step):
            return _ask(table, step, doubt)
        return done(game, command_for(game, step), ticket.key)
    except GameDeleted:
        raise
    except (RowChanged, Conflict):
        return _ask(table, step, _("Another phone has changed the sheet meanwhile."))
    except (Violation, Refusal) as error:
        return _ask(table, step, problem_of(error, table.names).message, possible=False)


def _place(game: Game, form: MendForm) -> GameRow | None:
    """A hand that this phone sent may have been saved by another phone."""
    stored, of = game.row(form.row.data), form.of.data or ""
    spent = db().get(SaveKey, (game.id, of)) if is_key(of) and not stored else None
    theirs = (row for row in game.rows if spent and row.added_version == spent.version)
    return stored or game.row(spent.row_id if spent else None) or next(theirs, None)


def _posted_row(table: Table, form: MendForm) -> Row:
    try:
        row = read_row(table.sheet, json.loads(form.record.data or ""))
    except (ValueError, RecursionError):
        abort(400)
    if "rules" in row.entry.as_record() or (row.is_hand and form.how.data == "adjust"):
        abort(400)
    ruled = isinstance(row.entry, Written) and row.note
    return Vouched(row.entry, row.dealer, row.note) if ruled else row


def _doubt(game: Game, step: Step) -> str | None:
    """What the commands themselves don't ask about."""
    if step.ticket.era == BYGONE:
        return restored_words()
    theirs, stored, how = by_others(game, step.ticket), step.stored, step.form.how.data
    if step.row and "seats" in theirs:
        return reseated_words()
    if stored is None:
        return None
    if stored.deleted_version is not None:
        return _("That hand is no longer on the sheet.") if how == "correct" else None
    if (how == "undo" and "record" in theirs) or stored.id != step.form.row.data:
        return _("Another phone has changed the sheet meanwhile.")
    return None


def _ask(table: Table, step: Step, cause: str, *, possible: bool = True) -> ResponseReturnValue:
    stored, inserts = step.stored, step.form.how.data == "insert"
    rival = stored if stored and stored.id in table.numbers and not inserts else None
    body = render_template(
        "table/mending.html",
        table=table,
        cause=cause,
        number=table.numbers.get(stored.id) if stored else None,
        possible=possible,
        theirs=rival and stored_version(table, rival),
        mine=step.row and version_of(table, step.row, stored),
        hidden=step.form.to_post_again(table.game.version),
    )
    return answer(table.game, body, 409, step.ticket.key)
