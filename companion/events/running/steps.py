"""The desk's steps through a round, each safe to ask for twice or from an old page."""

from enum import StrEnum

from sqlalchemy.orm import Session

from companion.events.draw import is_over
from companion.events.event import Stage
from companion.events.extra_tables import extra_tables
from companion.events.running import clock, rounds
from companion.events.running.drawing import draw_round
from companion.events.running.loading import LiveEvent, load_event
from companion.events.running.marks import (
    Outdated,
    clock_mark,
    field_mark,
    seating_mark,
    stage_mark,
)
from companion.events.running.stored import round_of
from companion.scoring.log import Actor
from companion.store.events import ClubEvent
from companion.wording.language import _

EXTRA_MINUTES = 5


class Step(StrEnum):
    DRAW = "draw"
    PUBLISH = "publish"
    START_CLOCK = "start"
    PAUSE_CLOCK = "pause"
    ADD_TIME = "add-time"
    SEAT = "seat"
    CLOSE = "close"
    REOPEN = "reopen"
    TAKE_BACK = "take-back"


class Need(StrEnum):
    """What stands between the desk and its next step."""

    ENTRANTS = "entrants"
    TICKS = "ticks"
    RESULTS = "results"
    NOTHING = "nothing"


def next_step(live: LiveEvent) -> tuple[Step | Need, int]:
    """And the round that it is about."""
    event, last = live.event, len(live.event.rounds)
    if last and event.rounds[-1].stage is Stage.DRAWN:
        return Step.PUBLISH, last
    for number, played in enumerate(event.rounds, 1):
        if not played.is_decided:
            unstarted = number == last and live.clock and not live.clock.started
            untouched = not any(table.winners and not table.is_walkover for table in played.tables)
            return Step.START_CLOCK if unstarted and untouched else Need.RESULTS, number
        if played.stage is Stage.PLAYING:
            return Step.CLOSE, number
    if is_over(event):
        return Need.NOTHING, last
    seats = event.system.table_size
    if len(event.field) >= seats or event.final_rounds:
        return Step.DRAW, last + 1
    return Need.TICKS if not last and len(event.entrants) >= seats else Need.ENTRANTS, last + 1


def step_mark(stored: ClubEvent, step: Step, number: int) -> str:
    if step is Step.DRAW:
        return ""
    marks = {Step.PUBLISH: seating_mark, Step.ADD_TIME: clock_mark, Step.TAKE_BACK: stage_mark}
    played = round_of(stored, number)
    if step is Step.SEAT:
        return field_mark(stored, played)
    return marks[step](played) if step in marks else played.id


def take_step(
    db: Session, stored: ClubEvent, actor: Actor, step: Step, number: int, seen: str
) -> None:
    """`seen` is the `step_mark` that the desk's page had. Raises Outdated."""
    if step is Step.TAKE_BACK and number > len(stored.rounds):
        return
    if step is Step.SEAT and not extra_tables(load_event(db, stored).event):
        return
    if seen != step_mark(stored, step, number):
        if step is Step.ADD_TIME:
            raise Outdated(_("The clock had just been changed. Check it before you add more."))
        raise Outdated(_("The round has changed since you saw it. Check it, and try again."))
    match step:
        case Step.DRAW:
            draw_round(db, stored, number)
        case Step.PUBLISH:
            rounds.publish_round(db, stored, actor, number)
        case Step.START_CLOCK:
            clock.start_clock(stored, number)
        case Step.PAUSE_CLOCK:
            clock.pause_clock(stored, number)
        case Step.ADD_TIME:
            clock.add_time(stored, number, EXTRA_MINUTES)
        case Step.SEAT:
            rounds.seat_latecomers(db, stored, actor, number)
        case Step.CLOSE:
            rounds.close_round(db, stored, actor, number)
        case Step.REOPEN:
            rounds.reopen_round(stored, number)
        case Step.TAKE_BACK:
            rounds.take_back_round(db, stored, actor, number)
