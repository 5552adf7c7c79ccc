"""The fields of an event in the game record."""

import datetime as dt
from typing import Annotated, Any

from msgspec import Meta, field

from companion.engine.rows import MAX_POINTS
from companion.events.event import Stage, System
from companion.exchange.archive import Count, Id, Moment, Part
from companion.limits import MINUTES_PER_ROUND, ROUNDS_PER_EVENT, SUBSTITUTES_PER_ENTRANT

Number = Annotated[int, Meta(ge=1, le=2 * ROUNDS_PER_EVENT)]
Total = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]


class SubstituteFields(Part):
    round: Number
    replaces: str
    player: str


class EntrantFields(Part):
    players: tuple[str, ...]
    name: str | None = None
    joined: Number | None = None
    left: Number | None = None
    absent: bool = False
    substitutes: Annotated[
        tuple[SubstituteFields, ...], Meta(max_length=SUBSTITUTES_PER_ENTRANT)
    ] = ()
    id: Id | None = None


class TableFields(Part):
    entrants: tuple[Count, ...]
    totals: tuple[Total, ...] | None = None
    winner: Count | None = None
    game: Count | None = None
    cut_short: bool = False


class RoundFields(Part):
    tables: tuple[TableFields, ...]
    byes: tuple[Count, ...] = ()
    stage: Stage | None = None
    ends_at: Moment | None = None
    seconds_left: Count | None = None


class FinalFields(Part):
    size: Count
    rounds: Annotated[tuple[RoundFields, ...], Meta(max_length=3)] = ()


class StoredEvent(Part):
    id: Id
    created_at: Moment
    suggested_length: bool = False


class EventFields(Part):
    name: str
    game: str
    system: System
    length: Annotated[int, Meta(ge=1, le=ROUNDS_PER_EVENT)]
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
    entrants: list[EntrantFields]
    rounds: list[RoundFields]
    rules: dict[str, Any] = field(default_factory=dict)
    final: FinalFields | None = None
    minutes: Annotated[int, Meta(ge=1, le=MINUTES_PER_ROUND)] | None = None
    dates: Annotated[tuple[dt.date | None, ...], Meta(max_length=2 * ROUNDS_PER_EVENT)] = ()
    stored: StoredEvent | None = None

    @property
    def all_rounds(self) -> list[RoundFields]:
        return [*self.rounds, *(self.final.rounds if self.final else ())]
