"""One player's results, hands and rivals."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.club.players import faces_in_club
from companion.stats.careers import SETTLED_AFTER
from companion.stats.champions import leads_in
from companion.stats.form import form_of
from companion.stats.hands import hand_figures
from companion.stats.meetings import shared_games
from companion.stats.rivals import ENOUGH_GAMES, company_of
from companion.store.models import Club
from companion.web.core.access import allowed
from companion.web.core.transaction import db
from companion.web.standings.rating_chart import rating_chart
from companion.web.standings.scope import read_players_choice
from companion.wording.faces import names_of, told_apart

blueprint = Blueprint("player", __name__)


@blueprint.get("/c/<club_id>/players/<player_id>")
@allowed(Role.WATCH)
def page(club: Club, player_id: str) -> ResponseReturnValue:
    choice = read_players_choice(club, player_id)
    faces = faces_in_club(db(), club)
    scope, names = choice.scope, names_of(faces)
    if player_id not in names:
        abort(404)
    standings = choice.standings(names)
    leads = leads_in(db(), club.id, choice.past_seasons)
    standing = next((each for each in standings if each.player_id == player_id), None)
    return render_template(
        "standings/player/page.html",
        choice=choice,
        face=faces[player_id],
        faces=faces,
        standing=standing,
        titles=[lead for lead in leads if lead.earns_title and player_id in lead.players],
        ranked=len(standings),
        form=standing and form_of(db(), scope, standing),
        chart=standing and rating_chart(scope, [standing], faces),
        variants=hand_figures(db(), scope, player_id),
        company=company_of(db(), scope, player_id, names),
        settled_after=SETTLED_AFTER,
        enough_games=ENOUGH_GAMES,
    ), choice.status


@blueprint.get("/c/<club_id>/players/<player_id>/and/<other_id>")
@allowed(Role.WATCH)
def head_to_head(club: Club, player_id: str, other_id: str) -> ResponseReturnValue:
    faces, pair = faces_in_club(db(), club), (player_id, other_id)
    if player_id == other_id or not faces.keys() >= set(pair):
        abort(404)
    choice = read_players_choice(club, player_id)
    company = company_of(db(), choice.scope, player_id, names_of(faces))
    return render_template(
        "standings/player/head_to_head.html",
        choice=choice,
        pair=told_apart([faces[each] for each in pair]),
        against=next((each for each in company.opponents if each.player_id == other_id), None),
        together=next((each for each in company.partners if each.player_id == other_id), None),
        shared=shared_games(db(), choice.scope, pair, request.args.get("page", 1, int)),
    ), choice.status
