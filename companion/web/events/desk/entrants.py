"""Entering people, and one entrant's own page: its name, a substitute, leaving and returning."""

from flask import flash, render_template
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.club.players import players_by_name
from companion.events.event import Stage, System
from companion.events.running import entrants
from companion.events.running.loading import LiveEvent, load_event
from companion.events.running.stored import entrant_number, published
from companion.limits import Refusal
from companion.store.events import ClubEvent
from companion.store.models import Club, Player
from companion.web.core.access import actor, allowed
from companion.web.core.replies import Problem, see_other
from companion.web.core.transaction import db
from companion.web.events.desk.forms import AddForm, EntrantForm, TeamNameForm
from companion.web.events.desk.replies import attempt, desk_blueprint, gone, url_in
from companion.wording.language import _

blueprint = desk_blueprint("entrants", __name__)


@blueprint.route("/entrants", methods=["GET", "POST"])
@allowed(Role.HOST, max_bytes=512 * 1024)
def add(club: Club, event: ClubEvent) -> ResponseReturnValue:
    form, picked = AddForm(), []
    if form.validate_on_submit():
        with form.refusing(form.picked):
            picked = form.listed(players_by_name(db(), club), System(event.system).players_each)
        text, here = form.text.data or "", form.here.data
        if not (form.refused or picked or text.strip()):
            form.refuse(Problem(_("Write a list, or pick from the club.")), form.text)
        if not form.refused:
            with attempt(form, form.text if text.strip() else form.picked):
                entrants.paste_entrants(db(), event, text, here=here, picked=picked)
                return _to_list(event)
    live = load_event(db(), event)
    page = render_template(
        "events/desk/add.html", club=club, event=event, live=live, form=form, free=_free(live)
    )
    return page, form.status


@blueprint.route("/entrants/<entrant>", methods=["GET", "POST"])
@allowed(Role.HOST)
def edit(club: Club, event: ClubEvent, entrant: str) -> ResponseReturnValue:
    form = EntrantForm()
    try:
        number = entrant_number(event, entrant)
    except Refusal as refusal:
        return _to_list(event) if form.do.data == "remove" else gone(event, refusal)
    naming = TeamNameForm({"name": event.entrants[number]["name"]}, fresh=form.do.data != "name")
    if form.do.data == "name":
        if naming.validate():
            entrants.name_entrant(db(), event, entrant, naming.name.data)
            return _to_list(event)
    elif form.validate_on_submit():
        with attempt(form, form.comes if form.do.data == "substitute" else None):
            return _change(event, number, form)
    live = load_event(db(), event)
    page = render_template(
        "events/desk/entrant.html",
        club=club,
        event=event,
        live=live,
        number=number,
        form=form,
        naming=naming,
        free=_free(live),
    )
    return page, max(form.status, naming.status)


def _change(event: ClubEvent, number: int, form: EntrantForm) -> ResponseReturnValue:
    entrant = event.entrants[number]["id"]
    if form.do.data == "substitute":
        entrants.substitute(db(), event, actor(), entrant, form.leaves.data, form.comes.data)
    elif form.do.data == "here":
        entrants.mark_here(db(), event, [entrant], here=True)
    elif form.do.data == "remove":
        if published(event):
            raise Refusal(_("The round has changed since you saw it. Check it, and try again."))
        entrants.remove_entrant(db(), event, entrant)
    elif form.do.data == "withdraw":
        entrants.withdraw(db(), event, entrant)
        live = load_event(db(), event)
        if at := _unfinished_table(live, number):
            flash(_("Withdrawn from the rounds to come. This table still needs a result."))
            return see_other(url_in(event, "slips.table", number=live.current, at=at))
    return _to_list(event)


def _unfinished_table(live: LiveEvent, entrant: int) -> int | None:
    for played in live.event.published[-1:]:
        at = played.table_of(entrant)
        if at and played.stage is Stage.PLAYING and not played.tables[at - 1].winners:
            return at
    return None


def _free(live: LiveEvent) -> list[Player]:
    """The club's players who could still be entered."""
    event = live.event
    entered = event.entrants if not live.current else [event.entrants[n] for n in event.field]
    taken = {player for each in entered for player in each.line_up()}
    players = players_by_name(db(), live.stored.club)
    return [each for each in players if not each.retired and each.id not in taken]


def _to_list(event: ClubEvent) -> ResponseReturnValue:
    return see_other(url_in(event, "desk.page", show="entrants"))
