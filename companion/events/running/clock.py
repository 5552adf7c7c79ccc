"""A round's clock."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from companion.events.event import Stage
from companion.events.running.stored import published_round
from companion.events.running.versions import bump, tell_tables
from companion.limits import MINUTES_PER_ROUND, Refusal
from companion.store.columns import now
from companion.store.events import ClubEvent, EventRound
from companion.wording.language import _


@dataclass(frozen=True)
class Clock:
    """`ends_at` is None before it starts, and while it is paused."""

    seconds_left: int
    ends_at: datetime | None
    started: bool

    @property
    def running(self) -> bool:
        return self.ends_at is not None and self.seconds_left > 0

    @property
    def run_out(self) -> bool:
        return self.seconds_left == 0

    @property
    def setting(self) -> tuple[datetime | int, bool, bool]:
        """What stays the same while it ticks."""
        return self.ends_at or self.seconds_left, self.started, self.run_out


def clock_of(stored: ClubEvent, played: EventRound) -> Clock | None:
    if not stored.minutes or played.stage != Stage.PLAYING:
        return None
    if played.ends_at:
        return Clock(max(0, ceil((played.ends_at - now()).total_seconds())), played.ends_at, True)
    return Clock(played.seconds_left or 60 * stored.minutes, None, bool(played.seconds_left))


def start_clock(stored: ClubEvent, number: int) -> None:
    """Or lets it go on after a pause."""
    played, clock = _to_change(stored, number)
    if clock.ends_at is None:
        played.ends_at, played.seconds_left = now() + timedelta(seconds=clock.seconds_left), None


def pause_clock(stored: ClubEvent, number: int) -> None:
    played, clock = _to_change(stored, number)
    if clock.running:
        played.ends_at, played.seconds_left = None, clock.seconds_left


def add_time(stored: ClubEvent, number: int, minutes: int) -> None:
    """A clock that has run out starts again, and games that it had ended go on."""
    check_minutes(minutes)
    played, clock = _to_change(stored, number)
    if clock.ends_at:
        played.ends_at = max(clock.ends_at, now()) + timedelta(minutes=minutes)
    else:
        played.seconds_left = clock.seconds_left + 60 * minutes


def check_minutes(minutes: int) -> None:
    if not 1 <= minutes <= MINUTES_PER_ROUND:
        raise Refusal(_("Give 1 to %(limit)d minutes.") % {"limit": MINUTES_PER_ROUND})


def _to_change(stored: ClubEvent, number: int) -> tuple[EventRound, Clock]:
    played = published_round(stored, number)
    if (clock := clock_of(stored, played)) is None:
        raise Refusal(_("This round has no clock, or is closed."))
    bump(stored)
    tell_tables(*played.tables)
    return played, clock
