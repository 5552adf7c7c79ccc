"""Corrections that have waited on a phone. They queue with its hands, and are answered alike.

`how` is `correct`, `delete`, `undo`, `insert` or `adjust`, and `record` the row as in a game
record. Where the sheet has changed meanwhile, the answer is a choice that comes back in `keep`.
"""

import json

from flask import Blueprint, abort, render_template, request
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
    Ticket,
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
from companion.web.table.mending_commands import by_others, command_for, undated
from companion.web.table.reseated import reseated_words
from companion.web.table.versions import stored_version, version_of
from companion.wording.language import _
from companion.wording.numbers import whole

blueprint = Blueprint("mending", __name__, url_prefix="/g/<game_id>")

_DELETING = ("delete", "undo")


@blueprint.post("/mend")
@allowed(Role.PLAYER)
def mend(game: Game) -> ResponseReturnValue:
    form, table, ticket = request.form, table_of(db(), game), posted_ticket(game)
    how, keep = form.get("how", ""), form.get("keep")
    if how not in ("correct", "insert", "adjust", *_DELETING):
        abort(400)
    spent = db().get(SaveKey, (game.id, ticket.key))
    if keep == "theirs" or spent:
        return done(game, TakeOut(actor(), undated(game, ticket), None), ticket.key)
    if filed := came_by_file(game, ticket, deleting=how in _DELETING):
        return done(game, filed, ticket.key)
    stored, row = _place(game), None
    try:
        row = None if how in _DELETING else _posted_row(table)
        chosen = keep == "mine" and whole(form, "choice-version") == game.version
        if doubt := None if chosen else _doubt(game, ticket, stored, row):
            return _ask(table, doubt, stored, row)
        return done(game, command_for(game, ticket, stored, row, chosen=chosen), ticket.key)
    except GameDeleted:
        raise
    except (RowChanged, Conflict):
        return _ask(table, _("Another phone has changed the sheet meanwhile."), stored, row)
    except (Violation, Refusal) as error:
        return _ask(table, problem_of(error, table.names).message, stored, row, possible=False)


def _place(game: Game) -> GameRow | None:
    """A hand that this phone sent under the key `of` may have been saved by another phone."""
    stored, of = game.row(request.form.get("row")), request.form.get("of", "")
    spent = db().get(SaveKey, (game.id, of)) if is_key(of) and not stored else None
    theirs = (row for row in game.rows if spent and row.added_version == spent.version)
    return stored or game.row(spent.row_id if spent else None) or next(theirs, None)


def _posted_row(table: Table) -> Row:
    try:
        row = read_row(table.sheet, json.loads(request.form.get("record", "")))
    except (ValueError, RecursionError):
        abort(400)
    if "rules" in row.entry.as_record() or (row.is_hand and request.form["how"] == "adjust"):
        abort(400)
    ruled = isinstance(row.entry, Written) and row.note
    return Vouched(row.entry, row.dealer, row.note) if ruled else row


def _doubt(game: Game, ticket: Ticket, stored: GameRow | None, row: Row | None) -> str | None:
    """What the commands themselves don't ask about."""
    if ticket.era == BYGONE:
        return restored_words()
    theirs = by_others(game, ticket)
    if row and "seats" in theirs:
        return reseated_words()
    if stored and stored.deleted_version is not None and request.form["how"] == "correct":
        return _("That hand is no longer on the sheet.")
    played_on = request.form["how"] == "undo" and "record" in theirs
    if (
        stored
        and stored.deleted_version is None
        and (played_on or stored.id != request.form["row"])
    ):
        return _("Another phone has changed the sheet meanwhile.")
    return None


def _ask(
    table: Table, cause: str, stored: GameRow | None, row: Row | None, *, possible: bool = True
) -> ResponseReturnValue:
    form, game = request.form, table.game
    number = table.numbers.get(stored.id) if stored else None
    rival = stored if stored and stored.id in table.numbers and form["how"] != "insert" else None
    body = render_template(
        "table/mending.html",
        table=table,
        cause=cause,
        number=number,
        possible=possible,
        theirs=rival and stored_version(table, rival),
        mine=row and version_of(table, row, stored),
        hidden={name: text for name, text in form.items() if name not in ("keep", "csrf_token")}
        | {"choice-version": game.version},
    )
    return answer(game, body, 409, form["key"])
