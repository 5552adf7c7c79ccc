"""The hall's screen: the seating, then live scores, the clock and the standings."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.events.event import Stage, System
from companion.events.running.clock import Clock
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.web.core.access import allowed
from companion.web.events import recap, turns
from companion.web.events.live import clock_now, mark_of, no_news
from companion.web.events.snapshot import Snapshot, snapshot_of

blueprint = Blueprint("hall", __name__, url_prefix="/c/<club_id>/events/<event_id>/hall")

# Columns and rows that a page may have, from the roomiest on.
_PAIRS_TABLES = ((1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (2, 5), (2, 6))
_LONG_PAIRS_TABLES = ((1, 2), (1, 3), (1, 4), (1, 5), (1, 6))
_PLAYERS_TABLES = ((1, 1), (2, 1), (2, 2), (2, 3))
_NAMES = ((1, 6), (2, 6), (2, 8), (2, 12), (3, 12), (3, 14))
_STANDINGS = ((1, 8), (1, 12), (1, 16))
# How many letters of a name a line has room for. A longer one goes on two lines.
_LETTERS = (8, 12, 16)


@dataclass(frozen=True)
class Pages:
    columns: int
    rows: int
    leaves: list[Sequence[object]]


def paged(items: Sequence[object], grids: Sequence[tuple[int, int]]) -> Pages:
    """On as few pages as can be, filled evenly, and then in the biggest type that fits."""
    columns, rows = grids[-1]
    size = ceil(len(items) / (ceil(len(items) / (columns * rows)) or 1)) or 1
    grid = next(each for each in grids if each[0] * each[1] >= size)
    return Pages(*grid, [items[at : at + size] for at in range(0, len(items), size)])


@blueprint.get("")
@allowed(Role.WATCH)
def page(club: Club, event: ClubEvent) -> ResponseReturnValue:
    return _render("events/hall/page.html", event, snapshot_of(event), clock_now(event))


@blueprint.get("/news")
@allowed(Role.WATCH)
def news(club: Club, event: ClubEvent) -> ResponseReturnValue:
    live, clock = snapshot_of(event), clock_now(event)
    quiet = no_news(event, _mark(live, clock))
    return quiet or _render("events/hall/news.html", event, live, clock)


def _mark(live: Snapshot, clock: Clock | None) -> str:
    return mark_of(live.outline, clock and clock.setting, live.scores)


def _is_seating(live: Snapshot, clock: Clock | None) -> bool:
    """Until the clock starts, or a quarter of the tables have a score."""
    played = live.round(live.current)
    if played is None or played.stage is not Stage.PLAYING or (clock and clock.started):
        return False
    begun = sum(turn.has_score for turn in turns.turns_in(live, live.current))
    return 4 * begun < len(played.tables)


def _grids(live: Snapshot) -> Sequence[tuple[int, int]]:
    if live.event.system is System.ROTATION:
        return _PLAYERS_TABLES
    long = sum(len(title) > _LETTERS[-1] for title in live.titles)
    return _LONG_PAIRS_TABLES if 2 * long > len(live.titles) else _PAIRS_TABLES


def _render(template: str, event: ClubEvent, live: Snapshot, clock: Clock | None) -> str:
    tables = paged(turns.turns_in(live, live.current), _grids(live))
    played, seating = live.round(live.current), _is_seating(live, clock)
    names: list[tuple[int, int | None]] | None = None
    if played is None:
        names = [(each, None) for each in live.by_name if not live.event.entrants[each].absent]
    elif seating and len(tables.leaves) > 1:
        # In a big hall, people look for their own name.
        seats = {each: n for n, table in enumerate(played.tables, 1) for each in table.entrants}
        seats |= dict.fromkeys(played.byes, 0)
        names = [(each, seats[each]) for each in live.by_name if each in seats]
    longest = max(map(len, live.titles), default=0)
    ranked = any(table.winners for each in live.event.published for table in each.tables)
    return render_template(
        template,
        event=event,
        live=live,
        clock=clock,
        mark=_mark(live, clock),
        seating=seating,
        letters=next((each for each in _LETTERS if each >= longest), _LETTERS[-1]),
        tables=tables,
        names=None if names is None else paged(names, _NAMES),
        standings=ranked and (lambda: paged(live.standings, _STANDINGS)),
        turn=request.args.get("turn", 0, int),
        turns=turns,
        recap=recap,
    )
