"""Setting up a game. The first one makes the club."""

from collections.abc import Sequence

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.club.attendance import likely_players
from companion.club.evening import evening_of
from companion.club.line_up import sit_down
from companion.club.links import Role
from companion.club.next_game import AlreadyPlaying
from companion.club.players import players_by_name
from companion.club.rotation import next_in_line
from companion.engine.violation import Violation
from companion.limits import Refusal
from companion.scoring.log import Actor
from companion.scoring.table import Table
from companion.store.models import Club, Game
from companion.web.core import phone
from companion.web.core.access import actor, allowed, is_id, my_clubs, public
from companion.web.core.replies import see_other
from companion.web.core.transaction import db
from companion.web.home.founding import check_new_clubs_allowed, found_by_form, stamp
from companion.web.setup import prefill
from companion.web.setup.forms import SetupForm
from companion.web.tonight.next_game import ask_about
from companion.wording.faces import COLOURS, Face
from companion.wording.formats import alphabetical

blueprint = Blueprint("setup", __name__)

_CHIPS = 12


@blueprint.app_template_global()
def faces_by_name(club: Club) -> dict[str, Face]:
    return {player.name: player.face for player in players_by_name(db(), club)}


@blueprint.route("/new", methods=["GET", "POST"])
@public()
def first_game() -> ResponseReturnValue:
    # Going back from the first game lands here again, and must not lead to a second club.
    if request.method != "POST" and "another" not in request.args:
        for club, role in my_clubs():
            if role >= Role.PLAYER:
                return see_other(url_for(".page", club_id=club.id, game=request.args.get("game")))
    check_new_clubs_allowed()
    if request.method != "POST":
        return _page(None, SetupForm(None, prefill.new_game(None, request.args.get("game"))))
    return _start(None)


@blueprint.route("/c/<club_id>/new", methods=["GET", "POST"])
@allowed(Role.PLAYER)
def page(club: Club) -> ResponseReturnValue:
    if request.method == "POST":
        return _start(club)
    if game := _club_game(club, request.args.get("rematch", "")):
        texts = prefill.rematch(game)
    elif "next" in request.args:
        return _next_game(club)
    else:
        past = {name: request.args.get(name, "") for name in ("night", "final")}
        texts = prefill.new_game(club, request.args.get("game")) | past
    return _page(club, SetupForm(club, texts))


def _next_game(club: Club) -> ResponseReturnValue:
    """Too few may be waiting because another phone has just started the game."""
    evening = evening_of(db(), club)
    waiting, me = len(next_in_line(evening)), phone.player_id(club)
    begun = [table for table in evening.live if not table.sheet.lines]
    if begun and waiting < 2:
        mine = next((table for table in begun if me and me in table.game.seats), begun[-1])
        return see_other(url_for("table.page", game_id=mine.game.id))
    form = SetupForm(club, prefill.next_in_line(club, evening))
    short = [table for table in begun if waiting < len(table.game.seats)]
    return _page(club, form, evening.live if waiting < 2 else short)


def _start(club: Club | None) -> ResponseReturnValue:
    form = SetupForm(club)
    if form.redraw.data:
        return _page(club, form)
    if not form.validate() or form.question_a_name():
        return _page(club, form), 422
    try:
        with db().begin_nested():
            game = _sit_down(club, form)
    except (Refusal, Violation) as error:
        form.refuse_line_up(error)
        return _page(club, form), 422
    except AlreadyPlaying as playing:
        return _page(club, form, ask_about(playing, form)), 409
    if club is None:
        phone.let_in(game.club, Role.HOST)
    if form.final.data:
        return see_other(url_for("recap.page", night_id=game.night.id))
    return see_other(url_for("table.page", game_id=game.id))


def _sit_down(club: Club | None, form: SetupForm) -> Game:
    line_up = form.line_up()
    who = actor() if club else Actor(phone=phone.tag())
    if club is None:
        club = found_by_form(form.key.data, form.time_zone.data)
    content = (line_up.ruleset.options, line_up.names, line_up.dealer, line_up.totals)
    # A form that was sent before there were hands on paper keeps its stamp.
    paper = (line_up.hands,) if line_up.hands else ()
    game_id = stamp("game", form.key.data, club.id, content, *paper)[:8].hex()
    return sit_down(db(), club, who, line_up, game_id, _club_game(club, form.rematch.data))


def _club_game(club: Club, game_id: str) -> Game | None:
    game = db().get(Game, game_id) if is_id(game_id) else None
    return game if game and game.club_id == club.id else None


def _page(club: Club | None, form: SetupForm, playing: Sequence[Table] = ()) -> str:
    likely = likely_players(db(), club, evening_of(db(), club)) if club else []
    return render_template(
        "setup/page.html",
        club=club,
        form=form,
        players=players_by_name(db(), club) if club else [],
        chips=sorted(likely[:_CHIPS], key=lambda player: alphabetical(player.name)),
        more_players=len(likely) > _CHIPS,
        colours=len(COLOURS),
        other_clubs=[] if club else my_clubs(),
        playing=playing,
    )
