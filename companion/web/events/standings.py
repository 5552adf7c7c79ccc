"""An event's standings, and at its end the podium and the recap."""

from flask import Blueprint, Response, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.events.running.calendar import days_played
from companion.events.running.loading import LiveEvent
from companion.events.standings import Line
from companion.events.words import lead_words, name_order
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.web.core.access import allowed
from companion.web.core.transaction import db
from companion.web.events import recap, turns
from companion.web.events.chosen import my_entrant
from companion.web.events.columns import columns_of
from companion.web.events.live import no_scores
from companion.web.events.snapshot import Snapshot, snapshot_of

blueprint = Blueprint("event_standings", __name__, url_prefix="/c/<club_id>/events/<event_id>")
blueprint.add_app_template_global(columns_of)
blueprint.add_app_template_global(lead_words)


@blueprint.app_template_global()
def in_name_order(live: LiveEvent, lines: list[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: name_order(live.titles[line.entrant]))


@blueprint.get("/standings")
@allowed(Role.WATCH)
def page(club: Club, event: ClubEvent) -> ResponseReturnValue:
    return _render("events/standings/page.html", event, snapshot_of(event))


@blueprint.get("/standings/news")
@allowed(Role.WATCH, poll=True)
def news(club: Club, event: ClubEvent) -> ResponseReturnValue:
    live = snapshot_of(event)
    return no_scores(event, live.results) or _render("events/standings/news.html", event, live)


@blueprint.get("/recap.png")
@allowed(Role.WATCH)
def picture(club: Club, event: ClubEvent) -> Response:
    # The fonts and the renderer are loaded for the first picture, not at every start.
    from companion.web.events.poster import event_poster
    from companion.web.nights.picture import picture_reply

    live, days = _finished(event), days_played(db(), event)
    return picture_reply(event_poster(live, days), f"event-{days[1]}" if days else "event")


@blueprint.get("/picture")
@allowed(Role.WATCH)
def share(club: Club, event: ClubEvent) -> str:
    _finished(event)
    return render_template(
        "nights/share.html",
        picture=url_for(".picture", club_id=club.id, event_id=event.id),
        back=url_for(".page", club_id=club.id, event_id=event.id),
    )


def _finished(event: ClubEvent) -> Snapshot:
    live = snapshot_of(event)
    return live if live.over else abort(404)


def _render(template: str, event: ClubEvent, live: Snapshot) -> str:
    return render_template(
        template,
        event=event,
        live=live,
        mark=live.results,
        mine=my_entrant(event, live),
        days=days_played(db(), event) if live.over else None,
        recap=recap,
        turns=turns,
    )
