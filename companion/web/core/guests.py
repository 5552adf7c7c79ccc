"""A guest has scanned the card on a table of an event, and needs no link to the club.

The card opens the games played at that table and the event's own pages, and nothing else.
Only the latest of those games can be changed, as the rounds before it are closed.
"""

from flask import request, session

from companion.club.links import Role
from companion.events.running.codes import card_of
from companion.store.events import TableCode
from companion.store.models import Game
from companion.web.core import phone
from companion.web.core.transaction import db

_AT_THE_TABLE = {
    *("table.page", "table.live", "table.scoreboard", "table.menu", "table.dealer"),
    *("entry.hand", "entry.declare", "entry.withdraw", "entry.undo", "mending.mend"),
    *("rows.page", "rows.correct", "rows.delete", "rows.restore", "rows.insert"),
    *("rulings.adjustment", "rulings.ruled_hand", "story.page", "what_if.page"),
}
_FOLLOWING = ("follow", "picking", "event_standings")
# A hand may still wait for the table before. A cookie holds 4 KB.
_MOST_CARDS, _MARK_LENGTH = 5, 8


def let_in(card: TableCode) -> None:
    held = [card.event_id, card.number, card.code[:_MARK_LENGTH]]
    others = (each for each in session.get("cards", []) if each[:2] != held[:2])
    session["cards"] = [held, *others][:_MOST_CARDS]
    phone.keep_cookie()


def event_ids() -> list[str]:
    """The latest first. Their cards may since have been replaced."""
    return list(dict.fromkeys(event_id for event_id, *_card in session.get("cards", [])))


def tables_in(event_id: str) -> list[int]:
    """Those whose cards this browser holds, the latest first."""
    numbers = (number for id_, number, _mark in session.get("cards", []) if id_ == event_id)
    return [number for number in numbers if _holds(db().get(TableCode, (event_id, number)))]


def is_at(game: Game) -> bool:
    return "cards" in session and _holds(card_of(db(), game))


def role_here(game: Game | None, event_id: str | None) -> Role | None:
    """What this browser's cards allow in the route that it asks for."""
    if game and request.endpoint in _AT_THE_TABLE and is_at(game):
        return Role.PLAYER
    if event_id and request.blueprint in _FOLLOWING and tables_in(event_id):
        return Role.WATCH
    return None


def _holds(card: TableCode | None) -> bool:
    held = session.get("cards", [])
    return card is not None and [card.event_id, card.number, card.code[:_MARK_LENGTH]] in held
