"""An event as it stands. Entrants count from 0, and rounds and tables from 1."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import combinations

from companion.engine.rows import Points
from companion.engine.ruleset import Ruleset

SEATS = 4

# Two entrants, the lower number first.
Meeting = tuple[int, int]


class System(StrEnum):
    MONRAD = "swiss"
    ROUND_ROBIN = "round_robin"
    ROTATION = "rotation"

    @property
    def table_size(self) -> int:
        """In entrants."""
        return SEATS if self is System.ROTATION else 2

    @property
    def players_each(self) -> int:
        return SEATS // self.table_size

    @property
    def finals(self) -> tuple[int, ...]:
        """How many may go on to a final."""
        return (SEATS,) if self is System.ROTATION else (2, 4, 8)


class Stage(StrEnum):
    """Only the desk sees a round that is merely drawn."""

    DRAWN = "drawn"
    PLAYING = "playing"
    CLOSED = "closed"


@dataclass(frozen=True)
class Substitute:
    round: int
    replaces: str
    player: str


@dataclass(frozen=True)
class Entrant:
    """`players` are those who entered: names in a record, and ids in a club.

    `joined` and `left` are its first and last round. One that is `absent` has never come.
    """

    players: tuple[str, ...]
    name: str = ""
    joined: int = 1
    left: int | None = None
    absent: bool = False
    substitutes: tuple[Substitute, ...] = ()
    id: str = ""

    def plays_in(self, number: int) -> bool:
        return not self.absent and self.joined <= number <= (self.left or number)

    def line_up(self, number: int | None = None) -> tuple[str, ...]:
        """Who plays in that round, or from now on."""
        players = self.players
        for change in self.substitutes:
            if number is None or change.round <= number:
                players = tuple(change.player if p == change.replaces else p for p in players)
        return players

    @property
    def everyone(self) -> tuple[str, ...]:
        return (*self.players, *(change.player for change in self.substitutes))


@dataclass(frozen=True)
class Table:
    """`totals` follow `entrants`. Until it has `winners`, they are only how the game stands."""

    entrants: tuple[int, ...]
    totals: Points = ()
    winners: tuple[int, ...] = ()

    @property
    def is_walkover(self) -> bool:
        return len(self.winners) == 1 and not any(self.totals)

    def total_of(self, entrant: int) -> int:
        return self.totals[self.entrants.index(entrant)]

    def others(self, entrant: int) -> tuple[int, ...]:
        return tuple(other for other in self.entrants if other != entrant)


@dataclass(frozen=True)
class Round:
    tables: tuple[Table, ...]
    byes: tuple[int, ...] = ()
    final: bool = False
    stage: Stage = Stage.DRAWN

    @property
    def is_decided(self) -> bool:
        return all(table.winners for table in self.tables)

    @property
    def entrants(self) -> list[int]:
        return [*(each for table in self.tables for each in table.entrants), *self.byes]

    def table_of(self, entrant: int) -> int | None:
        seatings = enumerate(self.tables, 1)
        return next((number for number, table in seatings if entrant in table.entrants), None)


@dataclass(frozen=True)
class Event:
    """`length` leaves out the final, whose rounds come last. `final` is how many play in it.

    `dates` go by round, and may be fewer than the rounds.
    """

    name: str
    ruleset: Ruleset
    system: System
    length: int
    seed: int
    entrants: tuple[Entrant, ...]
    rounds: tuple[Round, ...] = ()
    final: int = 0
    minutes: int | None = None
    dates: tuple[date | None, ...] = ()

    @property
    def published(self) -> list[Round]:
        return [each for each in self.rounds if each.stage is not Stage.DRAWN]

    @property
    def main_rounds(self) -> list[Round]:
        return [each for each in self.published if not each.final]

    @property
    def final_rounds(self) -> list[Round]:
        return [each for each in self.published if each.final]

    @property
    def coming(self) -> int:
        """The number of the next round to be published."""
        return len(self.published) + 1

    @property
    def field(self) -> list[int]:
        """Those who are there for the coming round."""
        number = self.coming
        return [index for index, each in enumerate(self.entrants) if each.plays_in(number)]

    def date_of(self, number: int) -> date | None:
        return self.dates[number - 1] if number <= len(self.dates) else None

    def meetings(self) -> Counter[Meeting]:
        return Counter(meeting for each in self.main_rounds for meeting in meetings_in(each))


def meetings_in(drawn: Round) -> Iterator[Meeting]:
    for table in drawn.tables:
        yield from combinations(sorted(table.entrants), 2)


def systems_for(ruleset: Ruleset) -> tuple[System, ...]:
    return tuple(system for system in System if system.table_size == len(ruleset.sides))
