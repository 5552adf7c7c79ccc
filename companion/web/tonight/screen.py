"""The big screen: a club's live tables and the night's standings, for a laptop or a TV."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from companion.club.evening import evening_mark, people_mark
from companion.club.links import Role, link_path
from companion.club.players import faces_in_club
from companion.club.screen import screen_of
from companion.club.seasons import current_season
from companion.games.words import describe_declaration
from companion.stats.champions import leads_in
from companion.store.columns import now
from companion.store.models import Club
from companion.store.topics import CLUB
from companion.web.core import phone
from companion.web.core.access import allowed
from companion.web.core.addresses import share_origin
from companion.web.core.assets import fingerprint
from companion.web.core.headers import RELEASE
from companion.web.core.qr import qr_svg
from companion.web.core.replies import from_script
from companion.web.core.results import freshen_results
from companion.web.core.transaction import db
from companion.web.core.waiting import nothing_new
from companion.wording.language import _

blueprint = Blueprint("screen", __name__, url_prefix="/c/<club_id>/screen")


@blueprint.get("")
@allowed(Role.WATCH)
def page(club: Club) -> ResponseReturnValue:
    return _render("screen/page.html", club, _mark(club))


@blueprint.get("/news")
@allowed(Role.WATCH)
def news(club: Club) -> ResponseReturnValue:
    # A page from another release can't use this one's fragment, and reloads on a 404.
    if from_script() and request.headers.get(RELEASE) != fingerprint():
        abort(404)
    mark = _mark(club)
    good_for = request.args.get("until", 0.0, float) - now().timestamp()
    if request.args.get("seen") == mark and good_for > 0:
        return nothing_new(CLUB.stamp(club), good_for=good_for)
    return _render("screen/news.html", club, mark)


def _mark(club: Club) -> str:
    """Taken before the rest is read, so that a change in between is fetched again, not missed."""
    marks = evening_mark(db(), club), people_mark(db(), club), phone.link_mark(club, Role.WATCH)
    return ".".join(marks)


def _render(template: str, club: Club, mark: str) -> str:
    freshen_results(club)
    # Anyone in the room can scan the code, whoever opened the screen.
    origin, link = share_origin(), request.script_root + link_path(club, Role.WATCH)
    screen = screen_of(db(), club)
    season = None if screen.tables else current_season(db(), club)
    leads = leads_in(db(), club.id, [season]) if season else []
    return render_template(
        template,
        club=club,
        mark=mark,
        screen=screen,
        leads=leads,
        faces=faces_in_club(db(), club) if leads else {},
        turn=request.args.get("turn", 0, int),
        qr=origin and qr_svg(origin + link, _("QR code of the link")),
        describe_declaration=describe_declaration,
    )
