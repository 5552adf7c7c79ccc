"""When a club's events are played."""

from collections.abc import Sequence
from datetime import date, timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from companion.club.nights import evening_date
from companion.store.events import ClubEvent, EventRound, EventTable
from companion.store.models import Club, Game, Night

# A league may rest over a holiday, and has the dates of its later rounds to show for it.
_FORGOTTEN_AFTER = timedelta(days=14)
_MOST_AT_HAND = 4
_DAYS = (
    select(EventRound.event_id, func.min(Night.date), func.max(Night.date))
    .select_from(EventRound)
    .join(EventTable)
    .join(Game, Game.id == EventTable.game_id)
    .join(Night)
    .group_by(EventRound.event_id)
)


def days_played(db: Session, stored: ClubEvent) -> tuple[date, date] | None:
    """The first and the last."""
    found = db.execute(_DAYS.where(EventRound.event_id == stored.id)).first()
    return (found[1], found[2]) if found else None


def events_on(db: Session, night: Night) -> Sequence[ClubEvent]:
    """Those that have a game on that night."""
    played = _DAYS.with_only_columns(EventRound.event_id).where(Game.night == night, ~Game.deleted)
    events = select(ClubEvent).where(ClubEvent.id.in_(played), ~ClubEvent.deleted)
    return db.scalars(events.order_by(ClubEvent.created_at)).all()


def first_days(db: Session, club: Club) -> dict[str, date]:
    """By each event's id. Until it is played, its first date or else the day it was set up."""
    own = select(ClubEvent.id, ClubEvent.dates, ClubEvent.created_at).filter_by(club_id=club.id)
    planned = {
        id_: date.fromisoformat(dates[0]) if dates and dates[0] else evening_date(club, created_at)
        for id_, dates, created_at in db.execute(own)
    }
    played = db.execute(_DAYS.where(Game.club_id == club.id))
    return planned | {event_id: first for event_id, first, _last in played}


def events_at_hand(db: Session, club: Club) -> list[tuple[ClubEvent, date | None]]:
    """Those set up or played lately, or with a date to come. Each has its last day of play."""
    since = evening_date(club) - _FORGOTTEN_AFTER
    own = select(ClubEvent.id, ClubEvent.created_at, ClubEvent.dates)
    own = own.filter_by(club_id=club.id, deleted=False).order_by(ClubEvent.created_at.desc())
    if not (events := db.execute(own).all()):
        return []
    days = db.execute(_DAYS.where(Game.club_id == club.id, Night.date >= since))
    last = {event_id: day for event_id, _first, day in days}
    at_hand = [
        event_id
        for event_id, created_at, dates in events
        if event_id in last
        or any(day and day >= since.isoformat() for day in dates)
        or created_at.date() >= since
    ]
    at_hand.sort(key=lambda event_id: last.get(event_id, date.min), reverse=True)
    return [(db.get_one(ClubEvent, id_), last.get(id_)) for id_ in at_hand[:_MOST_AT_HAND]]
