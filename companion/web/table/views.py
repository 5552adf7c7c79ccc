"""The table screen, its poll and its menu."""

from flask import Blueprint, jsonify, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from companion.club import games, next_game
from companion.club.links import Role
from companion.exchange.sheet_json import sheet_json
from companion.scoring.commands import ChooseDealer
from companion.scoring.storing import carry_out
from companion.scoring.table import table_of
from companion.store.models import Game
from companion.store.topics import GAME
from companion.web.core.access import actor, allowed
from companion.web.core.headers import RELEASE
from companion.web.core.replies import from_script, see_other, wants_json
from companion.web.core.transaction import db
from companion.web.core.waiting import nothing_new
from companion.web.events.at_table import at_table
from companion.web.table.forms import DealerForm
from companion.web.table.screen import render_live, render_page
from companion.web.tonight.forms import AsWellForm
from companion.web.tonight.next_game import already_playing

blueprint = Blueprint("table", __name__, url_prefix="/g/<game_id>")


@blueprint.get("")
@allowed(Role.WATCH)
def page(game: Game) -> ResponseReturnValue:
    table = table_of(db(), game)
    if wants_json():
        return jsonify(sheet_json(table.sheet, table.players_in(game.seats)))
    if not (table.sheet.over or game.deleted) and session.get("playing") != game.id:
        session["playing"] = game.id
    return render_page(table)


@blueprint.get("/scoreboard")
@allowed(Role.WATCH)
def scoreboard(game: Game) -> ResponseReturnValue:
    """The game in big type, for a tablet or a TV."""
    return render_page(table_of(db(), game), big=True)


@blueprint.get("/live")
@allowed(Role.WATCH, poll=True)
def live(game: Game) -> ResponseReturnValue:
    # The scripts of the first release name none, and can't read today's scoreboard.
    headers = {"HX-Refresh": "true"} if from_script() and RELEASE not in request.headers else {}
    seen = request.args.get("version"), request.args.get("era", game.club.era)
    if seen == (str(game.version), game.club.era):
        return nothing_new(GAME.stamp(game)), headers
    return render_live(table_of(db(), game)), headers | {"Game-Version": str(game.version)}


@blueprint.get("/menu")
@allowed(Role.WATCH)
def menu(game: Game) -> ResponseReturnValue:
    return _menu(game, DealerForm())


@blueprint.post("/dealer")
@allowed(Role.PLAYER)
def dealer(game: Game) -> ResponseReturnValue:
    form = DealerForm()
    if form.validate():
        with form.refusing(form.dealer, table_of(db(), game).names):
            carry_out(db(), game, ChooseDealer(actor(), form.dealer.data))
            return see_other(url_for(".page", game_id=game.id))
    return _menu(game, form), 422


@blueprint.post("/rematch")
@allowed(Role.PLAYER)
def rematch(game: Game) -> ResponseReturnValue:
    form = AsWellForm()
    try:
        started = next_game.start_rematch(db(), game, actor(), form.shown_games)
    except next_game.AlreadyPlaying as playing:
        return already_playing(game, playing, form)
    return see_other(url_for(".page", game_id=started.id))


@blueprint.post("/set-aside")
@allowed(Role.PLAYER)
def set_aside(game: Game) -> ResponseReturnValue:
    games.set_aside(db(), game, actor())
    return see_other(url_for("tonight.page", club_id=game.club_id))


@blueprint.post("/delete")
@allowed(Role.PLAYER)
def delete_game(game: Game) -> ResponseReturnValue:
    games.mark_deleted(db(), game, actor(), deleted=True)
    return see_other(url_for(".page", game_id=game.id))


@blueprint.post("/restore")
@allowed(Role.PLAYER)
def restore_game(game: Game) -> ResponseReturnValue:
    form = AsWellForm()
    try:
        next_game.restore_game(db(), game, actor(), form.shown_games)
    except next_game.AlreadyPlaying as playing:
        return already_playing(game, playing, form)
    return see_other(url_for(".page", game_id=game.id))


def _menu(game: Game, form: DealerForm) -> str:
    table, place = table_of(db(), game), at_table(game)
    return render_template("table/menu.html", game=game, table=table, place=place, form=form)
