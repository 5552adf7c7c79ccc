"""A round as one entrant or one table sees it."""

from dataclasses import dataclass
from datetime import date

from companion.events import final
from companion.events.event import Stage, Table
from companion.events.running.loading import LiveTable
from companion.events.words import round_title
from companion.web.events.snapshot import Snapshot
from companion.wording.language import _


@dataclass(frozen=True)
class Turn:
    """`number` is the table's. A bye has neither that nor a `table`."""

    round: int
    title: str
    date: date | None
    stage: Stage
    number: int | None = None
    table: Table | None = None

    @property
    def game_id(self) -> str | None:
        return self.table.game_id if isinstance(self.table, LiveTable) else None

    @property
    def is_decided(self) -> bool:
        return bool(self.table and self.table.winners)

    @property
    def has_score(self) -> bool:
        table = self.table
        return isinstance(table, LiveTable) and bool(table.hands or any(table.totals))

    @property
    def is_in_play(self) -> bool:
        return self.stage is Stage.PLAYING and bool(self.game_id) and not self.is_decided


def turn_at(live: Snapshot, round_number: int, number: int) -> Turn | None:
    played = live.round(round_number)
    if played is None or not 1 <= number <= len(played.tables):
        return None
    event, title = live.event, round_title(live.event, round_number)
    if played.final and number == 2 and final.has_bronze_game(event, round_number):
        title = _("Bronze game")
    day = event.date_of(round_number)
    return Turn(round_number, title, day, played.stage, number, played.tables[number - 1])


def turn_of(live: Snapshot, entrant: int, round_number: int) -> Turn | None:
    """None if the entrant has no part in that round."""
    if (played := live.round(round_number)) is None:
        return None
    if entrant in played.byes:
        title, day = round_title(live.event, round_number), live.event.date_of(round_number)
        return Turn(round_number, title, day, played.stage)
    return turn_at(live, round_number, played.table_of(entrant) or 0)


def turns_of(live: Snapshot, entrant: int) -> list[Turn]:
    turns = (turn_of(live, entrant, number) for number in range(1, live.rounds_known + 1))
    return [turn for turn in turns if turn]


def turns_in(live: Snapshot, round_number: int) -> list[Turn]:
    played = live.round(round_number)
    numbers = range(1, len(played.tables) + 1) if played else ()
    return [turn for number in numbers if (turn := turn_at(live, round_number, number))]


def progress_title(live: Snapshot) -> str:
    """Such as "Round 3 of 5"."""
    event = live.event
    if live.over:
        return _("Final results")
    if not live.current:
        return _("Waiting for the draw")
    if event.rounds[live.current - 1].final:
        return round_title(event, live.current)
    return _("Round %(n)d of %(length)d") % {"n": live.current, "length": event.length}
