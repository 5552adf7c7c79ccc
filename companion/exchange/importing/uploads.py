"""Files that wait in the database during their preview, so that any process can serve it."""

from datetime import timedelta

from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.orm import Session

from companion.limits import TITLE_LENGTH, clean_line
from companion.store.columns import new_id, now
from companion.store.database import Database
from companion.store.imports import Upload, UploadPart
from companion.store.models import Club
from companion.store.steps import in_steps, step

KEPT_FOR = timedelta(days=1)
KEPT_PER_CLUB = 3
KEPT_FOR_PLAYERS = 20
PART_BYTES = 1 << 20
# A file that isn't whole by then was cut off by a kill.
_STORED_WITHIN = timedelta(minutes=10)


def file_title(name: str) -> str:
    # Composing a character can treble it, so the limit is applied last.
    return clean_line(name[:TITLE_LENGTH], 3 * TITLE_LENGTH)[:TITLE_LENGTH]


def keep_upload(database: Database, club_id: str, name: str, data: bytes, sender: str = "") -> str:
    """Returns its id. Pasted text has no `name`. Players' files never push out the host's."""
    upload_id, starts = new_id(), range(0, len(data) or 1, PART_BYTES)

    def store(db: Session, start: int) -> None:
        if start == 0:
            title = file_title(name)
            db.add(Upload(id=upload_id, club_id=club_id, name=title, whole=False, sender=sender))
            db.flush()
        db.add(UploadPart(upload_id=upload_id, start=start, data=data[start : start + PART_BYTES]))
        db.flush()
        if start == starts[-1]:
            db.get_one(Upload, upload_id).whole = True

    in_steps(database, club_id, store, starts)
    latest = select(Upload.id).filter_by(club_id=club_id, whole=True).order_by(Upload.at.desc())
    _drop(database, Upload.id.in_(latest.filter_by(sender=sender).offset(KEPT_PER_CLUB)))
    _drop(database, Upload.id.in_(latest.where(Upload.sender != "").offset(KEPT_FOR_PLAYERS)))
    drop_old_uploads(database)
    return upload_id


def find_upload(db: Session, club: Club, upload_id: str) -> Upload | None:
    return db.scalar(select(Upload).filter_by(id=upload_id, club_id=club.id, whole=True))


def data_of(db: Session, upload: Upload) -> bytes:
    parts = select(UploadPart.data).filter_by(upload_id=upload.id).order_by(UploadPart.start)
    return b"".join(db.scalars(parts))


def size_of(db: Session, upload: Upload) -> int:
    sizes = select(func.sum(func.length(UploadPart.data))).filter_by(upload_id=upload.id)
    return db.scalar(sizes) or 0


def drop_upload(database: Database, upload_id: str) -> None:
    _drop(database, Upload.id == upload_id)


def drop_old_uploads(database: Database) -> None:
    cut_off = ~Upload.whole & (Upload.at < now() - _STORED_WITHIN)
    _drop(database, cut_off | (Upload.at < now() - KEPT_FOR))


def _drop(database: Database, which: ColumnElement[bool]) -> None:
    with database.session() as db:
        uploads = db.execute(select(Upload.id, Upload.club_id).where(which)).all()
    for upload_id, club_id in uploads:
        parts = UploadPart.upload_id == upload_id
        with step(database, club_id) as db:
            db.execute(update(Upload).filter_by(id=upload_id).values(whole=False))
            starts = db.scalars(select(UploadPart.start).where(parts)).all()
        deletions = [delete(UploadPart).where(parts, UploadPart.start == each) for each in starts]
        deletions.append(delete(Upload).filter_by(id=upload_id))
        in_steps(database, club_id, Session.execute, deletions)
