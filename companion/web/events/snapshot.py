"""An event as it stands, loaded once after each change for all the phones that follow it."""

import threading
from dataclasses import replace
from functools import cached_property

from companion.events import round_robin
from companion.events.draw import has_main_rounds_left
from companion.events.event import Round, Stage, System
from companion.events.running.loading import LiveEvent, load_event
from companion.events.standings import Line, standings
from companion.store.events import ClubEvent
from companion.web.core.transaction import db
from companion.web.events.live import desk_mark

_MOST_KEPT = 16

_kept: dict[str, tuple[str, "Snapshot"]] = {}
_lock = threading.Lock()


class Snapshot(LiveEvent):
    """Requests share it, so each reads its own stored event and never this one's."""

    @cached_property
    def closed_rounds(self) -> int:
        return sum(each.stage is Stage.CLOSED for each in self.event.rounds)

    @cached_property
    def settled(self) -> list[Line]:
        """The standings after the closed rounds, which no hand at a table changes."""
        event = replace(self.event, rounds=self.event.rounds[: self.closed_rounds])
        return [line for line in standings(event) if not event.entrants[line.entrant].absent]

    @cached_property
    def is_league(self) -> bool:
        return self.event.system is System.ROUND_ROBIN and any(self.event.dates)

    @cached_property
    def fixtures(self) -> list[Round]:
        """A league's rounds to come, if nobody joins or leaves."""
        event = self.event
        if not (self.is_league and has_main_rounds_left(event) and event.field[1:]):
            return []
        return round_robin.fixtures(event)[: event.length - self.current]


def snapshot_of(event: ClubEvent) -> Snapshot:
    """For a request that only reads."""
    mark = f"{desk_mark(event)}.{event.club.version}"
    with _lock:
        known = _kept.get(event.id)
    if known and known[0] == mark:
        return known[1]
    live = load_event(db(), event)
    snapshot = Snapshot(event, live.event, live.tables, live.people)
    with _lock:
        _kept.pop(event.id, None)
        _kept[event.id] = mark, snapshot
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]
    return snapshot
