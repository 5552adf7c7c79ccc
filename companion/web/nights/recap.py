"""A night's recap, as a page and as a picture."""

from flask import Blueprint, Response, g, render_template, request, url_for

from companion.club.links import Role
from companion.club.recap import Recap, recap_of
from companion.club.titles import club_title
from companion.events.running.calendar import events_on
from companion.store.models import Night
from companion.web.charts.totals import totals_chart
from companion.web.core import phone
from companion.web.core.access import allowed
from companion.web.core.results import freshen_results
from companion.web.core.transaction import db
from companion.web.nights import moments
from companion.web.nights import recap_words as words
from companion.web.nights.chat import chat_text

blueprint = Blueprint("recap", __name__, url_prefix="/n/<night_id>")


@blueprint.get("/")
@allowed(Role.WATCH)
def page(night: Night) -> str:
    recap = _recap(night)
    return render_template(
        "nights/recap/page.html",
        recap=recap,
        night=night,
        events=events_on(db(), night),
        words=words,
        chart=totals_chart,
        moments=list(moments.of_night(recap)),
        me=phone.player_id(g.club),
        chat_text=chat_text(recap, club_title(db(), g.club)),
    )


@blueprint.get("/recap.png")
@allowed(Role.WATCH)
def picture(night: Night) -> Response:
    # The fonts and the renderer are loaded for the first picture, not at every start.
    from companion.web.nights.picture import picture_reply
    from companion.web.nights.poster import night_poster

    recap = _recap(night)
    if "results_behind" in g:
        # A picture travels without the page's notice.
        raise g.results_behind
    return picture_reply(night_poster(recap, club_title(db(), g.club)), f"night-{night.date}")


@blueprint.get("/picture")
@allowed(Role.WATCH)
def share(night: Night) -> str:
    page = request.args.get("page", type=int)
    return render_template(
        "nights/share.html",
        picture=url_for(".picture", night_id=night.id, page=page),
        back=url_for(".page", night_id=night.id, page=page),
    )


def _recap(night: Night) -> Recap:
    freshen_results(g.club)
    return recap_of(db(), night, request.args.get("page", 1, int))
