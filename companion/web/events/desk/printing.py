"""The desk's papers: the draw, table cards, result slips and the cross-table."""

import hashlib

from flask import abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.events import round_robin
from companion.events.cross_table import cross_table
from companion.events.draw import has_main_rounds_left
from companion.events.event import Event, Round, System
from companion.events.running.codes import replace_code, table_codes
from companion.events.running.loading import load_event
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.web.core.access import allowed
from companion.web.core.addresses import share_origin
from companion.web.core.qr import qr_svg
from companion.web.core.replies import see_other
from companion.web.core.transaction import db
from companion.web.events.desk.forms import NewCodeForm
from companion.web.events.desk.replies import desk_blueprint, url_in
from companion.wording.language import _

blueprint = desk_blueprint("printing", __name__)

_PAPERS = ("draw", "cards", "slips", "cross")
# The fixtures of a bigger round robin would fill a book.
_MOST_IN_FIXTURES = 32


@blueprint.get("/print")
@allowed(Role.HOST)
def page(club: Club, event: ClubEvent) -> ResponseReturnValue:
    live, last = load_event(db(), event), len(event.rounds)
    paper = request.args.get("paper") or ("cross" if live.over else "draw" if last else "cards")
    asked = request.args.get("round", 0, int)
    return render_template(
        f"events/print/{paper if paper in _PAPERS else abort(404)}.html",
        event=event,
        live=live,
        paper=paper,
        number=asked if 1 <= asked <= last else last,
        fixtures=lambda: _fixtures(live.event),
        cross_table=cross_table,
        cards=lambda: _cards(event),
        origin=share_origin(),
    )


@blueprint.post("/tables/<int:at>/code")
@allowed(Role.HOST)
def new_code(club: Club, event: ClubEvent, at: int) -> ResponseReturnValue:
    """A resent form must not spoil the card that has just been printed."""
    code = table_codes(db(), event).get(at) or abort(404)
    if NewCodeForm().seen.data == _mark(code):
        replace_code(db(), event, at)
    flash(_("The old card no longer works. Here is the new one."))
    return see_other(url_in(event, ".page", paper="cards", table=at))


def _cards(event: ClubEvent) -> list[dict[str, object]]:
    cards, only, origin = [], request.args.get("table", type=int), share_origin() or ""
    needed = len(event.entrants) // System(event.system).table_size
    for at, code in table_codes(db(), event).items():
        if at == only or (only is None and at <= needed):
            url = origin + url_for("guests.enter", code=code)
            qr = origin and qr_svg(url, _("QR code of the link"))
            cards.append({"at": at, "url": url, "qr": qr, "mark": _mark(code)})
    return cards


def _fixtures(event: Event) -> list[tuple[int, Round]]:
    """A round robin's rounds that are yet to be published, by their numbers."""
    if event.system is not System.ROUND_ROBIN or not 2 <= len(event.field) <= _MOST_IN_FIXTURES:
        return []
    coming = round_robin.fixtures(event) if has_main_rounds_left(event) else []
    return list(enumerate(coming, event.coming))[: max(0, event.length - len(event.published))]


def _mark(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()[:8]
