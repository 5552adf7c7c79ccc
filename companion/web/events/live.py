"""Keeping a part of an event's page current, with `static/core/live-part.js`.

The part asks with `seen=mark`. Its view takes the mark before it reads anything else, so that a
change in between is fetched again, and answers `no_news(event, mark) or render(...)`.
"""

import math
import zlib

from flask import Response, abort, request

from companion.club.evening import people_mark
from companion.events.event import System
from companion.events.running.clock import Clock, clock_of
from companion.events.running.stored import published
from companion.events.running.versions import event_version
from companion.store.events import ClubEvent
from companion.store.models import Game
from companion.store.topics import CLUB, EVENT, GAME
from companion.web.core.assets import fingerprint
from companion.web.core.headers import RELEASE
from companion.web.core.replies import from_script
from companion.web.core.transaction import db
from companion.web.core.waiting import nothing_new

# In a bigger hall a phone hears of other tables only now and then, as there is always news.
_MOST_TABLES_AT_ONCE, _LOOK_EVERY_SECONDS = 16, 15


def event_mark(event: ClubEvent) -> str:
    """Differs after any change: at the desk, at a table or to a name."""
    return f"{desk_mark(event)}.{event_version(db(), event.id)}.{people_mark(db(), event.club)}"


def desk_mark(event: ClubEvent) -> str:
    """Differs after a change at the desk, and once the clock has run out."""
    clock = clock_now(event)
    return f"{event.club.era}.{event.version}.{int(bool(clock and clock.run_out))}"


def mark_of(*shown: object) -> str:
    return f"{zlib.crc32(ascii(shown).encode()):x}"


def no_news(
    event: ClubEvent, mark: str, *stamps: str, good_for: float = math.inf
) -> Response | None:
    """The answer if the page has seen `mark`. It waits on `stamps`, or else on the whole club."""
    # A page from another release can't use this one's fragment, and reloads on a 404.
    if from_script() and request.headers.get(RELEASE) != fingerprint():
        abort(404)
    if request.args.get("seen") != mark:
        return None
    clock = clock_now(event)
    if clock and clock.running:
        good_for = min(good_for, clock.seconds_left)
    return nothing_new(*(stamps or [CLUB.stamp(event.club)]), good_for=good_for)


def no_scores(event: ClubEvent, mark: str) -> Response | None:
    """As `no_news`, for a page that shows every table and that every phone may have open."""
    if not _is_big(event):
        return no_news(event, mark)
    return no_news(event, mark, EVENT.stamp(event), good_for=_LOOK_EVERY_SECONDS)


def no_news_at(event: ClubEvent, mark: str, game: Game | None) -> Response | None:
    """As `no_news`, for a page about one table, which no hand elsewhere wakes.

    In a big hall no slip does either: the clock, the close and the next round all touch its game.
    """
    stamps = [GAME.stamp(game)] if game else []
    stamps += [] if game and _is_big(event) else [EVENT.stamp(event)]
    return no_news(event, mark, *stamps)


def clock_now(event: ClubEvent) -> Clock | None:
    return next((clock_of(event, played) for played in published(event)[-1:]), None)


def _is_big(event: ClubEvent) -> bool:
    return len(event.entrants) > _MOST_TABLES_AT_ONCE * System(event.system).table_size
