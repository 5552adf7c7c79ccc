"""Who may use a route. Every view is marked `allowed(role)` or `public()`."""

import re
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from flask import Response, abort, current_app, g, make_response, request, session
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.events.running.games import check_may_change
from companion.events.running.stored import find_event
from companion.scoring.guard import guard_games
from companion.scoring.log import Actor
from companion.store.database import open_club, open_game
from companion.store.models import Club, Game, Night, Player
from companion.web.core import guests, phone
from companion.web.core.transaction import db

View = Callable[..., ResponseReturnValue]

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


def allowed(
    role: Role, *, writes: bool = True, max_bytes: int = 0, poll: bool = False
) -> Callable[[View], View]:
    """Opens a view to the browsers that hold `role`, or better, in the club that its URL names.

    The URL's `club_id`, `game_id` or `night_id` reaches the view as `club`, `game` or `night`,
    and an `event_id` beside a `club_id` as `event`.
    A POST is one transaction, committed if the answer is no error, unless `writes` is off.
    The card on an event's table may stand in for the role: see `guests`.
    A `poll` is no visit, and leaves the cookie alone.
    """

    def guard(view: View) -> View:
        def checked(**arguments: Any) -> ResponseReturnValue:
            club = _resolve(arguments)
            by_card = guests.role_here(arguments.get("game"), arguments.get("event_id"))
            _admit(club, role, by_card, poll)
            if "event_id" in arguments:
                event = find_event(db(), g.club, arguments.pop("event_id"))
                arguments["event"] = event if event and not event.deleted else abort(404)
            return view(**arguments)

        return _marked(view, _transactional(checked, writes, max_bytes), role)

    return guard


def public(*, writes: bool = True, max_bytes: int = 0) -> Callable[[View], View]:
    """Opens a view to anyone. A POST still needs its CSRF token."""
    return lambda view: _marked(view, _transactional(view, writes, max_bytes), None)


def visit_game(game_id: str | None) -> Game | None:
    """For a public page opened from a game: that game, if this browser may see it."""
    game = open_game(db(), game_id) if game_id and is_id(game_id) else None
    if game and (role := phone.role_in(game.club)):
        g.club, g.role = game.club, role
        return game
    return game if game and guests.is_at(game) else None


def if_member(club: Club) -> Club | None:
    """A guest may read their game's rules, but not what the club has noted beside them."""
    return club if phone.role_in(club) else None


def my_clubs() -> list[tuple[Club, Role]]:
    """The clubs that this browser is in, the latest first."""
    clubs = filter(None, (db().get(Club, club_id) for club_id in phone.club_ids()))
    return [(club, role) for club in clubs if not club.hidden and (role := phone.role_in(club))]


def actor() -> Actor:
    player_id = phone.player_id(g.club) if "club" in g else None
    player = db().get(Player, player_id) if player_id else None
    return Actor(player.name if player else "", phone.tag())


def is_id(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{16}", text) is not None


def _marked(view: View, guarded: View, role: Role | None) -> View:
    marked = wraps(view)(guarded)
    marked.__dict__["role"] = role
    return marked


def _transactional(view: View, writes: bool, max_bytes: int) -> View:
    def run(**arguments: Any) -> Response:
        if request.method not in _SAFE_METHODS:
            if max_bytes:
                request.max_content_length = max_bytes
            if current_app.config["WTF_CSRF_ENABLED"]:
                current_app.extensions["csrf"].protect()
            g.writing = writes
        response = make_response(view(**arguments))
        if g.get("writing") and response.status_code < 400:
            db().commit()
        return response

    return run


def _resolve(arguments: dict[str, Any]) -> Club:
    if not all(is_id(value) for name, value in arguments.items() if name.endswith("_id")):
        abort(404)
    if "game_id" in arguments:
        game = arguments["game"] = open_game(db(), arguments.pop("game_id")) or abort(404)
        return game.club
    if "night_id" in arguments:
        night = arguments["night"] = db().get(Night, arguments.pop("night_id")) or abort(404)
        club = open_club(db(), night.club_id) or abort(404)
        if g.get("writing"):
            db().refresh(night)
        return club
    club = arguments["club"] = open_club(db(), arguments.pop("club_id")) or abort(404)
    return club


def _admit(club: Club, needed: Role, by_card: Role | None, poll: bool) -> None:
    if club.hidden:
        abort(404)
    own = phone.role_in(club)
    role = max(filter(None, (own, by_card)), default=None) or abort(403)
    g.club, g.role, g.guest = club, role, role != own
    if role < needed:
        abort(403)
    if g.get("writing"):
        guard_games(db(), partial(check_may_change, db(), at_desk=role is Role.HOST))
    if request.method == "GET" and not poll and "HX-Request" not in request.headers:
        if own:
            phone.stay_in(club)
        game_id = (request.view_args or {}).get("game_id")
        if game_id and session.get("game") != game_id:
            session["game"] = game_id
