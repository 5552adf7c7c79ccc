"""The club's players: their names and colours, and retiring and merging them."""

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.club.merging import SatTogether, check_merge, merge_in_steps
from companion.club.players import players_by_name, recolour_player, rename_player
from companion.limits import Refusal
from companion.stats.hands import games_by_player
from companion.store.models import Club, Player
from companion.web.club.forms import MergeForm, PlayerForm, RetireForm
from companion.web.core import phone
from companion.web.core.access import actor, allowed
from companion.web.core.replies import problem_of, see_other
from companion.web.core.results import freshen_results
from companion.web.core.transaction import db, installation
from companion.wording.language import _

blueprint = Blueprint("players", __name__, url_prefix="/c/<club_id>/players")


@blueprint.get("")
@allowed(Role.WATCH)
def page(club: Club) -> ResponseReturnValue:
    freshen_results(club)
    games = games_by_player(db(), club.id)
    players = players_by_name(db(), club)
    return render_template("club/players/page.html", players=players, games=games)


@blueprint.get("/<player_id>/edit")
@allowed(Role.PLAYER)
def edit(club: Club, player_id: str) -> ResponseReturnValue:
    return _edit_page(club, _player(club, player_id))


@blueprint.post("/<player_id>/name")
@allowed(Role.PLAYER)
def save(club: Club, player_id: str) -> ResponseReturnValue:
    player = _player(club, player_id)
    form, old_name = PlayerForm(player), player.name
    if form.validate() and form.name.data != old_name:
        with form.refusing(form.name):
            rename_player(db(), club, player, form.name.data)
    if form.refused:
        return _edit_page(club, player, form=form), form.status
    if form.colour.data != player.colour:
        recolour_player(db(), club, player, form.colour.data)
    if player.name == old_name:
        return see_other(url_for("players.page", club_id=club.id))
    return _done(club, _("The name is now %(name)s in every game."), player)


@blueprint.post("/<player_id>/retired")
@allowed(Role.PLAYER)
def retire(club: Club, player_id: str) -> ResponseReturnValue:
    player = _player(club, player_id)
    player.retired = RetireForm().retired.data == "1"
    if player.retired:
        return _done(club, _("%(name)s is no longer offered for new games."), player)
    return _done(club, _("%(name)s is offered for new games again."), player)


@blueprint.route("/<player_id>/merge", methods=["GET", "POST"])
@allowed(Role.HOST, writes=False)
def merge(club: Club, player_id: str) -> ResponseReturnValue:
    """A GET asks for confirmation."""
    # A second tap, or Back, comes when only the one who was kept is left.
    if db().get(Player, player_id) is None:
        _player(club, MergeForm([]).into.data or "")
        return see_other(url_for("players.page", club_id=club.id))
    duplicate = _player(club, player_id)
    others = _others(club, duplicate)
    form = MergeForm(others)
    kept = next((each for each in others if each.id == form.into.data), duplicate)
    try:
        if request.method != "POST":
            check_merge(db(), duplicate, kept)
            return render_template("club/players/merge.html", duplicate=duplicate, kept=kept)
        who = actor()
        # Ends the request's snapshot, and frees its connection for the writer.
        db().commit()
        merge_in_steps(installation().database, who, duplicate, kept)
    except Refusal as refusal:
        form.refuse(problem_of(refusal), form.into)
        shared = refusal.game_id if isinstance(refusal, SatTogether) else None
        return _edit_page(club, duplicate, merge=form, shared_game_id=shared), form.status
    if phone.player_id(club) == duplicate.id:
        phone.say_who(club, kept.id)
    return _done(club, _("The two are now one player: %(name)s."), kept)


def _player(club: Club, player_id: str) -> Player:
    player = db().get(Player, player_id)
    return player if player and player.club_id == club.id else abort(404)


def _others(club: Club, player: Player) -> list[Player]:
    return [other for other in players_by_name(db(), club) if other is not player]


def _edit_page(club: Club, player: Player, **refused: object) -> str:
    others = _others(club, player)
    fresh = {
        "form": PlayerForm(player, fresh=True),
        "retire": RetireForm(formdata=None, retired=int(not player.retired)),
        "merge": MergeForm(others),
    }
    return render_template(
        "club/players/edit.html", player=player, others=others, **fresh | refused
    )


def _done(club: Club, message: str, player: Player) -> ResponseReturnValue:
    flash(message % {"name": player.name})
    return see_other(url_for("players.page", club_id=club.id))
