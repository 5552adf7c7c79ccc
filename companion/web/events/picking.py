"""A phone picks its entrant."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.web.core.access import allowed
from companion.web.core.replies import Problem, see_other
from companion.web.events.chosen import choose, my_entrant
from companion.web.events.picking_form import EntrantForm
from companion.web.events.snapshot import snapshot_of
from companion.wording.language import _

blueprint = Blueprint("picking", __name__, url_prefix="/c/<club_id>/events/<event_id>/me")


@blueprint.get("")
@allowed(Role.WATCH)
def page(club: Club, event: ClubEvent) -> ResponseReturnValue:
    return _page(event)


@blueprint.post("")
@allowed(Role.WATCH, writes=False)
def pick(club: Club, event: ClubEvent) -> ResponseReturnValue:
    """With no entrant, the phone only watches."""
    chosen = EntrantForm().entrant.data or ""
    if chosen and chosen not in (entrant["id"] for entrant in event.entrants):
        return _page(event, Problem(_("That entrant is no longer in the event."))), 422
    choose(event, chosen)
    return see_other(url_for("follow.page", club_id=club.id, event_id=event.id))


def _page(event: ClubEvent, problem: Problem | None = None) -> str:
    live = snapshot_of(event)
    by_letter: dict[str, list[int]] = {}
    for entrant in live.by_name:
        by_letter.setdefault(live.titles[entrant][0].upper(), []).append(entrant)
    return render_template(
        "events/follow/who.html",
        event=event,
        live=live,
        by_letter=by_letter,
        mine=my_entrant(event, live),
        problem=problem,
    )
