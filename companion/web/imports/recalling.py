"""How a sheet was overruled stays with its import. Read otherwise, its games would double."""

from hashlib import sha256

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.store.columns import Record
from companion.store.database import Database
from companion.store.imports import Import
from companion.store.models import Club
from companion.store.steps import step

_LATEST = 20


def mark_of(data: bytes) -> Record:
    start = data.rstrip()
    return {"size": len(start), "digest": sha256(start).hexdigest()}


def remember(
    database: Database, club_id: str, import_id: str | None, mark: Record, answers: Record
) -> None:
    if import_id and any((said := answers.get("overruled", {})).values()):
        with step(database, club_id) as db:
            if record := db.get(Import, import_id):
                record.added = record.added | {"overruled": {"file": mark, "said": said}}


def recall(db: Session, club: Club, data: bytes) -> Record | None:
    """For the same file, or a text that only has more at its end."""
    kept = Import.added["overruled"]
    earlier = select(kept).filter_by(club_id=club.id).where(kept.as_string().is_not(None))
    found: list[Record] = list(db.scalars(earlier.order_by(Import.at.desc()).limit(_LATEST)))
    same = (each for each in found if mark_of(data[: each["file"]["size"]]) == each["file"])
    return next((each["said"] for each in same), None)
