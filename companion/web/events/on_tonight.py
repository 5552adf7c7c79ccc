"""The events that Tonight leads to. They stand there in place of their tables."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select

from companion.club.nights import evening_date
from companion.events.running.calendar import events_at_hand
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.web.core.transaction import db
from companion.web.events.chosen import my_entrant
from companion.web.events.snapshot import Snapshot, snapshot_of
from companion.web.events.turns import Turn, progress_title, turn_of


@dataclass(frozen=True)
class Running:
    """`turn` is this phone's, in the latest round. A league is seldom played `tonight`."""

    event: ClubEvent
    live: Snapshot
    title: str
    turn: Turn | None
    tonight: bool

    @property
    def is_in_play(self) -> bool:
        return self.live.closed_rounds < self.live.current

    @property
    def next_day(self) -> date | None:
        return None if self.is_in_play else self.live.event.date_of(self.live.current + 1)

    @property
    def game_ids(self) -> set[str]:
        return {table.game_id for each in self.live.tables for table in each if table.game_id}


def running_events(club: Club) -> list[Running]:
    """One that is over stays for the night on which it ended."""
    found, today = [], evening_date(club)
    for event, last_played in events_at_hand(db(), club):
        live = snapshot_of(event)
        stale = live.over or (live.current and not (last_played or live.is_league))
        if last_played == today or not stale:
            mine = my_entrant(event, live)
            turn = None if mine is None else turn_of(live, mine, live.current)
            day = live.event.date_of(live.current + 1)
            day = day or last_played or evening_date(club, event.created_at)
            tonight = not live.over and today in (day, last_played)
            found.append(Running(event, live, progress_title(live), turn, tonight))
    return found


def events_mark(club: Club) -> str:
    """Differs after any change at a desk."""
    changes = select(func.sum(ClubEvent.version + 1)).filter_by(club_id=club.id)
    return str(db().scalar(changes) or "")
