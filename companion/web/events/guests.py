"""The QR code on a table's card. `web.core.guests` says what it opens."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from companion.events.running.codes import find_code
from companion.store.events import ClubEvent, TableCode
from companion.web.core import guests
from companion.web.core.access import public
from companion.web.core.replies import Problem, see_other
from companion.web.core.transaction import db
from companion.web.events.chosen import my_entrant
from companion.web.events.snapshot import snapshot_of
from companion.web.events.turns import turn_of
from companion.wording.language import _

blueprint = Blueprint("guests", __name__)


@blueprint.get("/t/<code>")
@public()
def enter(code: str) -> ResponseReturnValue:
    """Changes nothing on the server. Whoever is known to play there goes straight to the game."""
    found = find_code(db(), code) if code.isascii() and code.isprintable() else None
    if found is None:
        title = _("That card doesn't work here")
        cause = Problem(
            _("Its code may have been replaced. Ask the desk for the table's new card.")
        )
        return render_template("core/error.html", title=title, cause=cause, status=403), 403
    event, number = found
    guests.let_in(db().get_one(TableCode, (event.id, number)))
    live = snapshot_of(event)
    mine = my_entrant(event, live)
    turn = None if mine is None else turn_of(live, mine, live.current)
    if turn and turn.number == number and turn.is_in_play:
        return see_other(url_for("table.page", game_id=turn.game_id))
    return see_other(url_for("follow.page", club_id=event.club_id, event_id=event.id, card=number))


@blueprint.app_template_global()
def visited_events() -> list[ClubEvent]:
    """Those that this browser's cards still open."""
    events = (db().get(ClubEvent, id_) for id_ in guests.event_ids() if guests.tables_in(id_))
    return [event for event in events if event and not (event.deleted or event.club.hidden)]
