"""Tonight's page: the tables in play, who came, and the next game."""

from flask import Blueprint, abort, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from companion.club.attendance import likely_players, mark_present
from companion.club.evening import (
    Evening,
    deleted_games,
    evening_mark,
    evening_of,
    has_deleted_games,
    people_mark,
)
from companion.club.last_time import same_again, who_won
from companion.club.links import Role
from companion.club.next_game import AlreadyPlaying, play_again
from companion.club.nights import tonight
from companion.club.players import Roster, players_by_name, players_of
from companion.club.rotation import next_in_line
from companion.events.running.games import played_in_events
from companion.games.words import describe_declaration
from companion.scoring.table import Table
from companion.store.models import Club, Game, Player
from companion.store.names import faces_by_id
from companion.store.topics import CLUB
from companion.web.core import phone
from companion.web.core.access import actor, allowed
from companion.web.core.assets import fingerprint
from companion.web.core.headers import RELEASE
from companion.web.core.replies import from_script, see_other
from companion.web.core.transaction import db
from companion.web.core.waiting import nothing_new
from companion.web.events.on_tonight import events_mark, running_events
from companion.web.tonight.forms import AsWellForm, CameForm
from companion.web.tonight.next_game import already_playing

blueprint = Blueprint("tonight", __name__)


@blueprint.get("/c/<club_id>/")
@allowed(Role.WATCH)
def page(club: Club) -> ResponseReturnValue:
    return _render("tonight/page.html", club)


@blueprint.get("/c/<club_id>/tables")
@allowed(Role.WATCH)
def tables(club: Club) -> ResponseReturnValue:
    # A page from another release can't use this one's fragment, and any release reloads on a 404.
    if from_script() and request.headers.get(RELEASE) != fingerprint():
        abort(404)
    seen = request.args.get("seen"), request.args.get("people")
    if seen == (_mark(club), people_mark(db(), club)):
        return nothing_new(CLUB.stamp(club))
    return _render("tonight/news.html", club)


@blueprint.post("/c/<club_id>/came")
@allowed(Role.PLAYER)
def came(club: Club) -> ResponseReturnValue:
    form = CameForm()
    if form.validate():
        with form.refusing(form.newcomer):
            newcomer = Roster(db(), club).seat([form.newcomer.data])
    if form.refused:
        return _render("tonight/page.html", club, form), 422
    arrived = [player.id for player in players_of(db(), club) if player.id in form.arrived]
    if arrived or form.left or any(newcomer):
        mark_present(tonight(db(), club), [*arrived, *newcomer], left=form.left)
    if form.next.data:
        return see_other(url_for("setup.page", club_id=club.id, next=1))
    return see_other(url_for("tonight.page", club_id=club.id, came=1, _anchor="came"))


@blueprint.post("/g/<game_id>/again")
@allowed(Role.PLAYER)
def again(game: Game) -> ResponseReturnValue:
    form = AsWellForm()
    try:
        started = play_again(db(), game, actor(), form.shown_games)
    except AlreadyPlaying as playing:
        return already_playing(game, playing, form)
    return see_other(url_for("table.page", game_id=started.id))


@blueprint.get("/c/<club_id>/deleted")
@allowed(Role.PLAYER)
def deleted(club: Club) -> ResponseReturnValue:
    return render_template("tonight/deleted.html", club=club, tables=deleted_games(db(), club))


def _mark(club: Club) -> str:
    return evening_mark(db(), club) + events_mark(club)


def _render(template: str, club: Club, refused: CameForm | None = None) -> str:
    # The marks come first: a change in the midst of reading is then fetched again, not missed.
    # A refused form has the ticks of the page before, which its first poll brings up to date.
    mark, people = _mark(club), "" if refused else people_mark(db(), club)
    evening = evening_of(db(), club)
    present = evening.night.present if evening.night else []
    faces = faces_by_id(db(), present)
    me, last_night = phone.player_id(club), None if evening.finished else evening.last_night
    events = running_events(club)
    in_events = {game_id for each in events for game_id in each.game_ids}
    in_events |= played_in_events(db(), [table.game.id for table in evening.unfinished])
    apart = [table for table in evening.live if table.game.id not in in_events]
    again = None if evening.live else same_again(db(), evening, me)
    return render_template(
        template,
        club=club,
        me=me,
        describe_declaration=describe_declaration,
        evening=evening,
        events=events,
        tables=apart,
        unfinished=[table for table in evening.unfinished if table.game.id not in in_events],
        my_table=_my_table(apart, me),
        again=None if again and again.game.id in in_events else again,
        last_time=last_night and who_won(db(), last_night),
        likely=lambda: _likely_to_join(club, evening),
        mark=mark,
        people=people,
        players=lambda: _to_tick(club, set(present)),
        form=refused or CameForm(came=present, was=present),
        present=[faces[player] for player in present if player in faces],
        waiting=[faces[player] for player in next_in_line(evening) if player in faces],
        any_deleted=has_deleted_games(db(), club),
    )


def _to_tick(club: Club, present: set[str]) -> list[Player]:
    return [each for each in players_by_name(db(), club) if not each.retired or each.id in present]


def _my_table(live: list[Table], me: str | None) -> Table | None:
    """The one that I last sat down to, or else the one that this phone opened, or the only one."""
    seated = [table for table in reversed(live) if me and me in table.game.seats]
    opened = [table for table in live if table.game.id == session.get("game")]
    return next(iter(seated or opened), live[0] if len(live) == 1 else None)


def _likely_to_join(club: Club, evening: Evening) -> list[Player]:
    playing = evening.playing
    return sorted(likely_players(db(), club, evening), key=lambda each: each.id not in playing)
