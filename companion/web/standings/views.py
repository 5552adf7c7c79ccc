"""Who is best at each game."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.club.players import faces_in_club
from companion.stats.careers import SETTLED_AFTER
from companion.stats.form import recent_form
from companion.stats.scope import finished_games
from companion.store.models import Club
from companion.web.core import phone
from companion.web.core.access import allowed
from companion.web.core.transaction import db
from companion.web.standings.rating_chart import rating_chart, wins_chart
from companion.web.standings.scope import read_choice
from companion.wording.faces import names_of

blueprint = Blueprint("standings", __name__)

# More lines than this can't be followed on a phone.
_CURVES = 5


@blueprint.get("/c/<club_id>/standings")
@allowed(Role.WATCH)
def page(club: Club) -> ResponseReturnValue:
    choice = read_choice(club)
    faces = faces_in_club(db(), club)
    standings = choice.standings(names_of(faces))
    draw = wins_chart if choice.season else rating_chart
    return render_template(
        "standings/page.html",
        choice=choice,
        standings=standings,
        faces=faces,
        me=phone.player_id(club),
        latest=recent_form(db(), choice.scope, standings),
        games=finished_games(db(), choice.scope),
        champions=choice.champions(),
        chart=draw(choice.scope, standings[:_CURVES], faces),
        curves=_CURVES,
        settled_after=SETTLED_AFTER,
    ), choice.status
