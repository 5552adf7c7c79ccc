"""The list of seasons and champions, and the host's pages that change it."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.club.next_season import next_season
from companion.club.nights import evening_date
from companion.club.players import faces_in_club
from companion.club.seasons import BadTerm, Term, find_season, keep_season, seasons_of
from companion.stats.champions import leads_in
from companion.store.models import Club
from companion.store.seasons import Season
from companion.web.core.access import allowed
from companion.web.core.replies import Problem, see_other
from companion.web.core.results import freshen_results
from companion.web.core.transaction import db
from companion.web.seasons.forms import SeasonForm
from companion.wording.language import _

blueprint = Blueprint("seasons", __name__, url_prefix="/c/<club_id>/seasons")


@blueprint.get("")
@allowed(Role.WATCH)
def page(club: Club) -> ResponseReturnValue:
    freshen_results(club)
    seasons = seasons_of(db(), club.id)
    return render_template(
        "seasons/page.html",
        club=club,
        seasons=seasons,
        leads=leads_in(db(), club.id, seasons),
        faces=faces_in_club(db(), club),
        today=evening_date(club),
    )


@blueprint.route("/new", methods=["GET", "POST"])
@allowed(Role.HOST)
def new(club: Club) -> ResponseReturnValue:
    terms = [Term.of(each) for each in seasons_of(db(), club.id)]
    # A post must not be merged with a guess that has moved on since its page was drawn.
    guess = {} if request.method == "POST" else next_season(terms, evening_date(club))._asdict()
    return _write(club, SeasonForm(guess), None)


@blueprint.route("/<season_id>", methods=["GET", "POST"])
@allowed(Role.HOST)
def edit(club: Club, season_id: str) -> ResponseReturnValue:
    if season := find_season(db(), club, season_id):
        return _write(club, SeasonForm(Term.of(season)._asdict()), season)
    if request.method != "POST":
        abort(404)
    form = SeasonForm({})
    form.refuse(Problem(_("Another phone has deleted this season. Save to make it again.")))
    return _editor(club, form, None), 409


@blueprint.route("/<season_id>/delete", methods=["GET", "POST"])
@allowed(Role.HOST)
def delete(club: Club, season_id: str) -> ResponseReturnValue:
    season = find_season(db(), club, season_id)
    if request.method != "POST":
        return render_template("seasons/delete.html", club=club, season=season or abort(404))
    if season:
        db().delete(season)
    return see_other(url_for(".page", club_id=club.id))


def _write(club: Club, form: SeasonForm, season: Season | None) -> ResponseReturnValue:
    if form.validate_on_submit():
        try:
            keep_season(db(), club, form.term, season)
            return see_other(url_for(".page", club_id=club.id))
        except BadTerm as refusal:
            form.refuse(Problem(str(refusal)), form[refusal.field])
    return _editor(club, form, season), form.status


def _editor(club: Club, form: SeasonForm, season: Season | None) -> str:
    others = [each for each in seasons_of(db(), club.id) if each is not season]
    return render_template("seasons/edit.html", club=club, form=form, season=season, others=others)
