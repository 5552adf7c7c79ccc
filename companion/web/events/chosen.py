"""Which entrant this phone is. Only its cookie knows."""

from flask import session

from companion.events.running.loading import LiveEvent
from companion.store.events import ClubEvent
from companion.web.core import phone

# A league goes on while other events come and go. A cookie holds 4 KB.
_MOST_EVENTS = 5


def choose(event: ClubEvent, entrant_id: str) -> None:
    """With no entrant, the phone only watches."""
    others = (each for each in session.get("entrants", []) if each[0] != event.id)
    session["entrants"] = [[event.id, entrant_id], *others][:_MOST_EVENTS]
    phone.keep_cookie()


def only_watches(event: ClubEvent) -> bool:
    return _chosen(event) == ""


def my_entrant(event: ClubEvent, live: LiveEvent) -> int | None:
    """A phone that has said which player it is needs no asking."""
    if only_watches(event):
        return None
    chosen, me = _chosen(event), phone.player_id(event.club)
    for number, entrant in enumerate(live.event.entrants):
        if entrant.id == chosen:
            return number
    return live.entrant_of(me) if me else None


def _chosen(event: ClubEvent) -> str | None:
    return dict(session.get("entrants", [])).get(event.id)
