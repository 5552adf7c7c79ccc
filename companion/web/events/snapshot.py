"""An event as it stands, loaded once after each change for all the phones that follow it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from flask import g

from companion.events import round_robin
from companion.events.draw import has_main_rounds_left
from companion.events.event import Round, Stage, System
from companion.events.running.loading import LiveEvent, load_event
from companion.events.standings import Line, standings
from companion.store.events import ClubEvent
from companion.store.remembered import Remembered
from companion.web.core.transaction import db
from companion.web.events.live import desk_mark, mark_of


class Snapshot(LiveEvent):
    """Requests share it, so each reads its own stored event and never this one's."""

    @cached_property
    def outline(self) -> str:
        """A mark of all but the clock and the scores of the round in play."""
        event, closed = self.event, self.closed_rounds
        seatings = [
            ([table.entrants for table in each.tables], each.byes)
            for each in event.published[closed:]
        ]
        settings = event.name, event.system, event.length, event.final, event.dates
        people = sorted(self.people.items())
        return mark_of(settings, event.entrants, people, event.rounds[:closed], seatings)

    @cached_property
    def scores(self) -> str:
        """A mark of the latest round's tables."""
        return mark_of(self.round(self.current))

    @cached_property
    def results(self) -> str:
        """A mark of all that the standings rest on. A table counts only once it has a result."""
        played = self.round(self.current)
        return mark_of(self.outline, played and [each for each in played.tables if each.winners])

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

    @property
    def rounds_known(self) -> int:
        return self.current + len(self.fixtures)

    def titles_of(self, entrants: Iterable[int]) -> list[str]:
        return [self.titles[each] for each in entrants]

    def round(self, number: int) -> Round | None:
        """One that is published, or among a league's fixtures."""
        if 1 <= number <= self.current:
            return self.event.rounds[number - 1]
        ahead = number - self.current
        return self.fixtures[ahead - 1] if 1 <= ahead <= len(self.fixtures) else None


_kept = Remembered[Snapshot](most=16)


def snapshot_of(event: ClubEvent) -> Snapshot:
    mark = desk_mark(event), event.club.version
    # What a writer sees may yet be rolled back.
    if not g.get("writing") and (known := _kept.get(event.id, mark)):
        return known
    live = load_event(db(), event)
    snapshot = Snapshot(event, live.event, live.tables, live.people)
    return snapshot if g.get("writing") else _kept.keep(event.id, mark, snapshot)
