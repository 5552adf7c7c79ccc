"""A stored event as it stands now, with every table's result."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from companion.engine.ruleset import Ruleset
from companion.events.draw import is_over
from companion.events.event import Entrant, Event, Round, Stage, System, Table
from companion.events.results import from_game, from_slip
from companion.events.running.clock import Clock, clock_of
from companion.events.running.scores import scores_of
from companion.events.running.stored import entrants_of, ruleset_of
from companion.events.standings import Line, standings
from companion.events.words import entrant_title, name_order
from companion.store.events import ClubEvent, EventRound, EventTable
from companion.store.models import Change, Game, GameRow
from companion.store.names import faces_by_id
from companion.wording.faces import Face

# A game's own version also moves when its players move on, which changes no score.
_LOGGED = select(func.max(Change.version)).where(Change.game_id == Game.id).scalar_subquery()
_TABLES = (
    select(*EventTable.__table__.c, _LOGGED.label("version"), Game.changed_at)
    .join(EventRound)
    .outerjoin(Game, (Game.id == EventTable.game_id) & ~Game.deleted)
    .order_by(EventTable.number)
)


@dataclass(frozen=True)
class LiveTable(Table):
    """`game_id` is None before the round is published, and if the game is deleted or lost."""

    game_id: str | None = None
    hands: int = 0
    by_slip: bool = False
    cut_short: bool = False


@dataclass(frozen=True)
class LiveEvent:
    """The entrants' players are ids, which `people` has. `tables` go by round."""

    stored: ClubEvent
    event: Event
    tables: list[list[LiveTable]]
    people: dict[str, Face]

    @cached_property
    def titles(self) -> list[str]:
        """By entrant."""
        names = {player: face.name for player, face in self.people.items()}
        return [entrant_title(entrant, names) for entrant in self.event.entrants]

    @property
    def by_name(self) -> list[int]:
        """The entrants, in the alphabet of the reader's language."""
        return sorted(range(len(self.titles)), key=lambda each: name_order(self.titles[each]))

    @cached_property
    def standings(self) -> list[Line]:
        """Without those who never came."""
        entrants = self.event.entrants
        return [line for line in standings(self.event) if not entrants[line.entrant].absent]

    @property
    def current(self) -> int:
        """The number of the latest round that is published, or 0."""
        return self.event.coming - 1

    @property
    def clock(self) -> Clock | None:
        return clock_of(self.stored, self.stored.rounds[self.current - 1]) if self.current else None

    @property
    def over(self) -> bool:
        closed = all(each.stage is Stage.CLOSED for each in self.event.rounds)
        return closed and is_over(self.event)

    def faces(self, entrant: int, number: int | None = None) -> list[Face]:
        return [self.people[player] for player in self.event.entrants[entrant].line_up(number)]

    def entrant_of(self, player_id: str) -> int | None:
        """The one that they play for now, or else the last that names them."""
        theirs = [
            (each.plays_in(self.event.coming) and player_id in each.line_up(), number)
            for number, each in enumerate(self.event.entrants)
            if player_id in each.everyone
        ]
        return max(theirs)[1] if theirs else None


def load_event(db: Session, stored: ClubEvent) -> LiveEvent:
    entrants, ruleset = entrants_of(stored), ruleset_of(stored)
    by_round = live_tables(db, stored, ruleset, entrants, EventRound.event_id == stored.id)
    tables = [by_round[each.id] for each in stored.rounds]
    rounds = (
        Round(tuple(seated), tuple(each.byes), each.final, Stage(each.stage))
        for each, seated in zip(stored.rounds, tables, strict=True)
    )
    event = Event(
        stored.name,
        ruleset,
        System(stored.system),
        stored.length,
        stored.seed,
        tuple(entrants),
        tuple(rounds),
        stored.final,
        stored.minutes,
        tuple(date.fromisoformat(day) if day else None for day in stored.dates),
    )
    people = faces_by_id(db, (player for each in entrants for player in each.everyone))
    return LiveEvent(stored, event, tables, people)


def live_tables(
    db: Session,
    stored: ClubEvent,
    ruleset: Ruleset,
    entrants: Sequence[Entrant],
    which: ColumnElement[bool],
) -> dict[str, list[LiveTable]]:
    """By their round's id."""
    db.flush()
    rows: Sequence[Any] = db.connection().execute(_TABLES.where(which)).all()
    era = stored.club.era
    # A transaction that is rolled back frees a version for another change, at another time.
    marks = {row.game_id: (era, row.version, row.changed_at) for row in rows if row.changed_at}
    scores, past_time = scores_of(db, marks), _past_time(db, stored)
    closed = {each.id for each in stored.rounds if each.stage == Stage.CLOSED}
    everyone = [each.everyone for each in entrants]
    tables = defaultdict(list)
    for round_id, _number, numbers, game_id, slip, called, *_mark in rows:
        seated, score = tuple(numbers), scores.get(game_id)
        table, cut = Table(seated), False
        if slip:
            winner = None if slip["winner"] is None else seated[slip["winner"]]
            table = from_slip(ruleset, seated, tuple(slip["totals"]), winner)
        elif score:
            called = called or round_id in closed
            cut = not score.winners and (called or game_id in past_time)
            table = from_game(ruleset, seated, [everyone[n] for n in seated], score, cut_short=cut)
            if cut and not called and len(table.winners) != 1:
                table, cut = Table(seated, table.totals), False
        game_id, hands = (game_id, score.hands) if score else (None, 0)
        tables[round_id].append(
            LiveTable(seated, table.totals, table.winners, game_id, hands, bool(slip), cut)
        )
    return tables


def _past_time(db: Session, stored: ClubEvent) -> set[str]:
    """The games that have finished a hand since their clock ran out."""
    found: set[str] = set()
    for played in stored.rounds:
        if (clock := clock_of(stored, played)) and clock.run_out:
            late = (
                select(Change.game_id)
                .join(EventTable, EventTable.game_id == Change.game_id)
                .join(GameRow, GameRow.id == Change.row_id)
                .where(EventTable.round_id == played.id)
                .where(Change.action == "record", Change.at >= clock.ends_at)
                .where(GameRow.deleted_version.is_(None), GameRow.dealer.is_not(None))
            )
            found.update(db.scalars(late))
    return found
