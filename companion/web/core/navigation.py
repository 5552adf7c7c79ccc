"""The way around a club: its five tabs, and the way back to this phone's game."""

from dataclasses import dataclass

from flask import Flask, g, request, session, url_for

from companion.club.in_play import game_in_play
from companion.store.models import Club, Game
from companion.web.core import phone
from companion.web.core.transaction import db
from companion.wording.language import N_, _

# A tab's label, its icon and the blueprints under it, of which the first has its page.
_TABS = (
    (N_("Tonight"), "spade", ("tonight", "follow", "picking", "event_standings")),
    (N_("Nights"), "calendar-days", ("nights", "recap", "story", "night_changes")),
    (N_("Standings"), "trophy", ("standings", "player", "records", "seasons")),
    (N_("Rules"), "scale", ("rulebook", "referee")),
    (
        N_("Club"),
        "users",
        ("club", "me", "players", "share", "house_rules", "imports", "exports", "events"),
    ),
)


@dataclass(frozen=True)
class Tab:
    label: str
    icon: str
    url: str
    current: bool


def install(app: Flask) -> None:
    app.add_template_global(tabs_of)
    app.add_template_global(my_live_game)


def tabs_of(club: Club) -> list[Tab]:
    """None on the screens of one game, which give the room to their keys, or for a guest."""
    tabs = [
        Tab(_(label), icon, _page(under[0], club), request.blueprint in under)
        for label, icon, under in _TABS
    ]
    return tabs if any(tab.current for tab in tabs) and not g.get("guest") else []


def my_live_game(club: Club) -> Game | None:
    """A look at a past game on the way doesn't lose the one in play."""
    opened = session.get("playing") or session.get("game")
    return game_in_play(db(), club, phone.player_id(club), opened)


def _page(blueprint: str, club: Club) -> str:
    if blueprint == "rulebook":
        return url_for("rulebook.page", club=club.id)
    return url_for(f"{blueprint}.page", club_id=club.id)
