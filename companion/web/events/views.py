"""A club's tournaments, and setting one up."""

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.club.house_rules import house_rules_of, latest_game
from companion.club.links import Role
from companion.engine.options import defaults_of
from companion.events import final, words
from companion.events.event import SEATS
from companion.events.running.calendar import first_days
from companion.events.running.deleting import put_away
from companion.events.running.loading import load_event
from companion.events.running.settings import change_settings, create_event, settings_of
from companion.events.running.stored import events_of, find_event, published
from companion.games.registry import GAMES, set_up
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.web.core.access import actor, allowed, is_id
from companion.web.core.replies import see_other
from companion.web.core.transaction import db
from companion.web.events.desk.replies import attempt, url_in
from companion.web.events.forms import EventForm, dates_form, for_another_game, games_for_events
from companion.web.setup.option_fields import option_texts
from companion.wording.language import _

blueprint = Blueprint("events", __name__, url_prefix="/c/<club_id>/events")

_LISTED = 20


@blueprint.get("")
@allowed(Role.WATCH)
def index(club: Club) -> ResponseReturnValue:
    """Only the newest are scored, to name their winners."""
    events = events_of(db(), club)
    return render_template(
        "events/setup/index.html",
        club=club,
        newest=[load_event(db(), each) for each in events[:_LISTED]],
        older=events[_LISTED:],
        deleted=events_of(db(), club, deleted=True),
        days=first_days(db(), club),
        words=words,
    )


@blueprint.route("/new", methods=["GET", "POST"])
@allowed(Role.HOST)
def new(club: Club) -> ResponseReturnValue:
    kinds, latest = games_for_events(), latest_game(db(), club)
    wanted = (request.args.get("game"), latest and latest.kind, kinds[0])
    kind = next(each for each in wanted if each in kinds and isinstance(each, str))
    form = EventForm(kind, club.default_rules.get(kind, {}))
    if form.validate_on_submit():
        with attempt(form):
            made = find_event(db(), club, key) if is_id(key := form.key.data or "") else None
            if made is None or made.deleted:
                made = create_event(
                    db(), club, form.settings, "" if made or not is_id(key) else key
                )
            elif not made.entrants:
                change_settings(db(), made, form.settings)
            return see_other(url_in(made, "entrants.add"))
    return _editor(club, form, None, kinds), form.status


@blueprint.route("/<event_id>/settings", methods=["GET", "POST"])
@allowed(Role.HOST)
def settings(club: Club, event: ClubEvent) -> ResponseReturnValue:
    kept, kinds = settings_of(event), games_for_events()
    if (kind := request.args.get("game")) in kinds and kind != event.kind:
        kept = for_another_game(kept, set_up(kind, SEATS, club.default_rules.get(kind, {})))
    form = EventForm(kept.ruleset.name, kept.ruleset.options, kept)
    if form.validate_on_submit():
        with attempt(form):
            change_settings(db(), event, form.settings)
            return see_other(url_in(event, "desk.page"))
    return _editor(club, form, event, [] if published(event) else kinds), form.status


@blueprint.route("/<event_id>/dates", methods=["GET", "POST"])
@allowed(Role.HOST)
def dates(club: Club, event: ClubEvent) -> ResponseReturnValue:
    kept, planned = settings_of(event), load_event(db(), event).event
    last = event.length + final.length(planned)
    form = dates_form(kept, range(len(published(event)) + 1, last + 1))
    if form.validate_on_submit():
        with attempt(form):
            change_settings(db(), event, form.applied_to(kept))
            return see_other(url_in(event, "desk.page"))
    return render_template(
        "events/setup/dates.html", club=club, event=event, form=form
    ), form.status


# These two must find a deleted event, which no `event_id` does.
@blueprint.route("/<any_id>/delete", methods=["GET", "POST"])
@allowed(Role.HOST)
def delete(club: Club, any_id: str) -> ResponseReturnValue:
    event = find_event(db(), club, any_id) or abort(404)
    if request.method != "POST":
        return render_template("events/setup/delete.html", event=event)
    put_away(db(), event, actor(), deleted=True)
    message = _("“%(name)s” is deleted.") % {"name": event.name}
    flash(message, url_for(".restore", club_id=club.id, any_id=any_id))
    return see_other(url_for(".index", club_id=club.id))


@blueprint.post("/<any_id>/restore")
@allowed(Role.HOST)
def restore(club: Club, any_id: str) -> ResponseReturnValue:
    event = find_event(db(), club, any_id) or abort(404)
    put_away(db(), event, actor(), deleted=False)
    return see_other(url_in(event, "desk.page"))


def _editor(club: Club, form: EventForm, event: ClubEvent | None, kinds: list[str]) -> str:
    kind = form.options.kind
    standard = defaults_of(GAMES[kind].rules.known_options)
    kept = [(each.name, each.options) for each in house_rules_of(db(), club) if each.kind == kind]
    sets = [
        (name, option_texts({each.name: (standard | values)[each.name] for each in form.options}))
        for name, values in [(_("Standard rules"), standard), *kept]
    ]
    return render_template(
        "events/setup/edit.html",
        club=club,
        form=form,
        event=event,
        begun=bool(event and published(event)),
        kinds=kinds,
        rule_sets=sets,
        words=words,
    )
