"""Founding a club, and its clock."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import tzlocal
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from companion.limits import NEW_CLUBS_PER_HOUR, TITLE_LENGTH, Refusal, clean_line
from companion.store.columns import new_id, now
from companion.store.models import Club
from companion.wording.language import _


def new_club(name: str = "", time_zone: str = "") -> Club:
    """Not stored yet. An unknown time zone gives way to this machine's."""
    zone = time_zone if is_time_zone(time_zone) else _own_time_zone()
    name = clean_line(name, TITLE_LENGTH)
    return Club(
        id=new_id(), name=name, time_zone=zone, created_at=now(), default_rules={}, guest_names=[]
    )


def found_club(db: Session, name: str = "", time_zone: str = "") -> Club:
    club = new_club(name, time_zone)
    db.add(club)
    db.flush()
    return club


def check_founding_rate(db: Session) -> None:
    recent = select(func.count()).where(Club.created_at.between(now() - timedelta(hours=1), now()))
    if db.execute(recent).scalar_one() >= NEW_CLUBS_PER_HOUR:
        raise Refusal(
            _("Too many new clubs have been made here in the last hour. Try again later.")
        )


def local_time(club: Club, moment: datetime | None = None) -> datetime:
    return (moment or now()).astimezone(ZoneInfo(club.time_zone))


def is_time_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return False
    return True


def _own_time_zone() -> str:
    try:
        name = tzlocal.get_localzone_name()
    except (KeyError, ValueError, OSError):
        return "UTC"
    return name if name and is_time_zone(name) else "UTC"
