"""Clubs that nobody can see: drafts that an import is filling, and clubs on their way out.

A draft's maker holds a lock that dies with its process, which tells it from a kill's leftovers.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import delete, func, select, tuple_, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from companion.store.bulk import FEW, MANY, chunks
from companion.store.database import Database
from companion.store.events import ClubEvent
from companion.store.imports import Upload, UploadPart
from companion.store.models import Club, Game, Night, Player, RuleNote
from companion.store.results import Career
from companion.store.steps import in_steps, step


class DraftSpoilt(Exception):
    """A restore has taken the draft away, or put an earlier state of it back."""


class Draft:
    def __init__(self, club_id: str) -> None:
        self.id, self._writes = club_id, 0

    def count_write(self, db: Session) -> None:
        """Goes with every write to the draft, to prove that all the earlier ones are there."""
        intact = update(Club).where(Club.id == self.id, Club.draft_writes == self._writes)
        self._writes += 1
        if not db.connection().execute(intact.values(draft_writes=self._writes)).rowcount:
            raise DraftSpoilt

    def reveal(self, db: Session) -> Club:
        self.count_write(db)
        club = db.get_one(Club, self.id)
        club.hidden, club.draft_writes = False, None
        return club


@contextmanager
def drafting(database: Database, club: Club) -> Iterator[Draft]:
    """Stores a new club hidden. Unless it is revealed, it goes afterwards with all it holds."""
    club.hidden, club.draft_writes = True, 0
    try:
        with _claim(database, club.id):
            with step(database, club.id) as db:
                db.add(club)
            yield Draft(club.id)
    except Exception:
        discard_soon(database, club.id)
        raise
    discard_soon(database, club.id)


def discard_soon(database: Database, club_id: str) -> None:
    """If the database is busy or full, the next sweep does the rest."""
    with suppress(OperationalError):
        _discard(database, club_id)


def discard_hidden(database: Database) -> None:
    """All but the drafts that some process is still filling."""
    with database.session() as db:
        hidden = db.scalars(select(Club.id).where(Club.hidden)).all()
    for club_id in hidden:
        _discard(database, club_id)
    if database.file:
        for path in database.file.parent.glob(_lock_file(database.file, "*").name):
            with _claim(database, path.name.rpartition("-")[2]):
                pass


def _discard(database: Database, club_id: str) -> None:
    with step(database, club_id) as db:
        club = db.get(Club, club_id)
        if club is None or not club.hidden:
            return
        if club.draft_writes is not None:
            with _claim(database, club_id) as abandoned:
                if not abandoned:
                    return
            club.draft_writes = None
    with database.session() as db:
        pieces = list(_deletions(db, club_id))
    in_steps(database, club_id, partial(_while_hidden, club_id), pieces)


def _while_hidden(club_id: str, db: Session, deletion: Callable[[], Any]) -> None:
    # A restore may have brought the club back.
    if db.scalar(select(Club.hidden).where(Club.id == club_id)):
        db.connection().execute(deletion())


def _deletions(db: Session, club_id: str) -> Iterator[Callable[[], Any]]:
    """Whatever there can be much of goes before the club, which would take it all at once."""

    def rows(key: Any, values: Sequence[Any]) -> Any:
        return delete(key.table).where(key.in_(values))

    for table in (ClubEvent, Game, Night, RuleNote):
        ids = db.scalars(select(table.id).where(table.club_id == club_id)).all()
        for chunk in chunks(sorted(ids), FEW):
            yield partial(rows, table.__table__.c.id, chunk)
    for player_id in db.scalars(select(Player.id).where(Player.club_id == club_id)).all():
        theirs = Career.player_id == player_id
        longest = db.scalar(select(func.max(Career.games)).where(theirs)) or 0
        for games in range(0, longest, MANY):
            yield partial(delete(Career).where, theirs, Career.games <= games + MANY)
    key = (UploadPart.upload_id, UploadPart.start)
    for part in db.execute(select(*key).join(Upload).where(Upload.club_id == club_id)):
        yield partial(delete(UploadPart).where, tuple_(*key) == tuple(part))
    yield partial(delete(Club).where, Club.id == club_id)


@contextmanager
def _claim(database: Database, club_id: str) -> Iterator[bool]:
    """Whether the draft's lock was free. If so, it is held for the block."""
    if database.file:
        path = _lock_file(database.file, club_id)
        lock = FileLock(path)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            yield False
            return
        except OSError as error:
            raise OperationalError(None, None, error) from error
        try:
            yield True
        finally:
            lock.release()
            with suppress(OSError):
                path.unlink()
        return
    key = int.from_bytes(bytes.fromhex(club_id), signed=True)
    with closing(database.engine.connect()) as connection:
        free = bool(connection.scalar(select(func.pg_try_advisory_lock(key))))
        connection.commit()
        try:
            yield free
        finally:
            if free:
                # A connection that is lost has let go already.
                with suppress(OperationalError):
                    connection.scalar(select(func.pg_advisory_unlock(key)))


def _lock_file(database_file: Path, club_id: str) -> Path:
    return database_file.with_name(f"import-lock-{club_id}")
