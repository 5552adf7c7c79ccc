"""What a correction that has waited on a phone asks of the game as it is now."""

from dataclasses import dataclass, replace

from flask import abort

from companion.engine.rows import Row
from companion.limits import Refusal
from companion.scoring.commands import (
    Adjust,
    Command,
    Correct,
    Delete,
    Insert,
    Save,
    TakeOut,
    Ticket,
)
from companion.scoring.storing import log_since
from companion.store.models import Game, GameRow
from companion.web.core import phone
from companion.web.core.access import actor, is_id
from companion.web.core.transaction import db
from companion.web.table.game_form import BYGONE
from companion.web.table.step_forms import MendForm
from companion.wording.language import _


@dataclass(frozen=True)
class Step:
    """`stored` is the row that it is about, and `row` what it puts there."""

    form: MendForm
    ticket: Ticket
    stored: GameRow | None
    row: Row | None = None


def by_others(game: Game, ticket: Ticket) -> set[str]:
    lines = log_since(db(), game, ticket.version)
    return {line.action for line in lines if line.by.phone != phone.tag()}


def _is_alone(game: Game, ticket: Ticket) -> bool:
    return ticket.era != BYGONE and not by_others(game, ticket)


def command_for(game: Game, step: Step) -> Command:
    form, ticket, stored, row = step.form, step.ticket, step.stored, step.row
    how, new_id, chosen = form.how.data, form.id.data or "", form.insists(game.version)
    if not is_id(new_id):
        abort(400)
    # A phone's own earlier corrections are no rivals of this one.
    current, alone = Ticket(ticket.key, game.version, era=game.club.era), _is_alone(game, ticket)
    adding = current if chosen or alone else ticket
    if row and how == "adjust":
        return Adjust(actor(), adding, row, new_id=new_id)
    if stored is None:
        raise Refusal(_("That hand is no longer on the sheet."))
    if row and how == "correct" and stored.deleted_version is not None:
        return _in_place_of(game, stored, current, row, new_id)
    revision = stored.revision if chosen or alone else form.revision
    move_deals = form.move_deals.data == "1"
    if row is None:
        deletion = Delete(actor(), stored.id, revision, move_deals)
        return TakeOut(actor(), current if alone else undated(game, ticket), deletion)
    if how == "insert":
        return Insert(actor(), adding, row, stored.id, move_deals, new_id=new_id)
    if row.is_hand != (stored.dealer is not None) or "rules" in stored.entry:
        abort(400)
    return Correct(actor(), stored.id, revision, row)


def _in_place_of(game: Game, deleted: GameRow, ticket: Ticket, row: Row, new_id: str) -> Command:
    later = game.rows[game.rows.index(deleted) + 1 :]
    if below := next((each for each in later if each.deleted_version is None), None):
        return Insert(actor(), ticket, row, below.id, new_id=new_id)
    return (Save if row.is_hand else Adjust)(actor(), ticket, row, new_id=new_id)


def undated(game: Game, ticket: Ticket) -> Ticket:
    """Someone has seen that a backup was restored, and has chosen."""
    now = replace(ticket, version=game.version, seated=None, era=game.club.era)
    return now if ticket.era == BYGONE else ticket
