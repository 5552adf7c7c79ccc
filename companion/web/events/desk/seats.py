"""Swapping two entrants: by hand in a draw, or because they sat in the wrong seats."""

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from companion.club.links import Role
from companion.events.running.loading import LiveEvent, load_event
from companion.events.running.marks import seating_mark
from companion.events.running.seating import swap_once
from companion.events.running.stored import round_of
from companion.limits import Refusal
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.web.core.access import actor, allowed
from companion.web.core.replies import see_other
from companion.web.core.transaction import db
from companion.web.events.desk.forms import SwapForm
from companion.web.events.desk.replies import attempt, desk_blueprint, gone, url_in
from companion.wording.language import _

blueprint = desk_blueprint("seating", __name__)


@blueprint.route("/rounds/<int:number>/swap", methods=["GET", "POST"])
@allowed(Role.HOST)
def swap(club: Club, event: ClubEvent, number: int) -> ResponseReturnValue:
    try:
        played = round_of(event, number)
    except Refusal as refusal:
        return gone(event, refusal)
    form = SwapForm(one=request.args.get("one"))
    if form.validate_on_submit():
        with attempt(form):
            ids = form.one.data, form.other.data
            swap_once(db(), event, actor(), number, ids, form.seen.data or "")
            flash(_("They have changed places."))
            earlier = number if number < len(event.rounds) else None
            return see_other(url_in(event, "desk.page", round=earlier))
    live = load_event(db(), event)
    form.seen.data = seating_mark(played)
    form.one.choices = form.other.choices = _places(live, number)
    page = render_template(
        "events/desk/swap.html", club=club, event=event, live=live, number=number, form=form
    )
    return page, form.status


def _places(live: LiveEvent, number: int) -> list[SelectChoice]:
    played = live.event.rounds[number - 1]
    places = [(_("Table %(n)d") % {"n": n}, t.entrants) for n, t in enumerate(played.tables, 1)]
    return [SelectChoice("", "–")] + [
        SelectChoice(live.event.entrants[each].id, f"{place} · {live.titles[each]}")
        for place, seated in (*places, (_("Bye"), played.byes))
        for each in seated
    ]
