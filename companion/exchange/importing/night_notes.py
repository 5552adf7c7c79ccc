"""What a file says of a night that the club has too. It fills what the club has left blank."""

import datetime as dt
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.store.columns import Record
from companion.store.models import Night


@dataclass
class DraftNight:
    """It joins the club's night that has the id `origin`, or else its date, if there is one."""

    id: str
    date: dt.date
    origin: str
    details: Record
    last_position: int = 0


def blanks_filled(db: Session, club_id: str, drafts: Iterable[DraftNight]) -> dict[str, Record]:
    """By the ids of the club's nights."""
    telling = [draft for draft in drafts if any(draft.details.values())]
    if not telling:
        return {}
    nights = db.scalars(select(Night).filter_by(club_id=club_id).order_by(Night.id.desc())).all()
    by_id, by_date = ({getattr(night, key): night for night in nights} for key in ("id", "date"))
    filled: dict[str, Record] = {}
    for draft in telling:
        if night := by_id.get(draft.origin) or by_date.get(draft.date):
            for field, value in draft.details.items():
                if value and not getattr(night, field):
                    filled.setdefault(night.id, {}).setdefault(field, value)
    return filled


def fill_blanks(db: Session, filled: Mapping[str, Record]) -> None:
    for night_id, details in filled.items():
        if night := db.get(Night, night_id):
            for field, value in details.items():
                setattr(night, field, getattr(night, field) or value)


def blank_again(db: Session, filled: Mapping[str, Record]) -> None:
    """Except what has been edited since."""
    for night_id, details in filled.items():
        if night := db.get(Night, night_id):
            for field, value in details.items():
                if getattr(night, field) == value:
                    setattr(night, field, type(value)())
