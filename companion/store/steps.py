"""Long jobs in short transactions, with pauses in which the tables in play can save."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from companion.store.columns import now
from companion.store.database import Database, open_club
from companion.store.models import Club, Game
from companion.store.neighbours import IN_PLAY_FOR

HOLD_SECONDS = 0.15
# SQLite's waiting writers look every 100 ms, and would never find the lock free without a pause.
PAUSE_SECONDS = 0.12
_LONGER_WHEN_QUIET = 4
_FIRST_PIECES = 12
_ROOMY_KB = 100_000

Piece = TypeVar("Piece")


class _Pace(threading.local):
    """For how long this thread has held up others since its last pause, and been held up.

    `quiet` says that it has found nobody playing since then.
    """

    held = waited = ended = 0.0
    quiet = False

    @property
    def may_hold(self) -> float:
        return HOLD_SECONDS * (_LONGER_WHEN_QUIET if self.quiet else 1)


_pace = _Pace()


def pause_if_due() -> None:
    # A job that had to wait stands back for longer, or two would fill each other's pauses.
    left = _pace.ended + PAUSE_SECONDS + _pace.waited - time.monotonic()
    if left <= 0 or _pace.held >= _pace.may_hold:
        time.sleep(max(left, 0))
        _pace.held = _pace.waited = 0
        _pace.quiet = False


@contextmanager
def step(database: Database, club_id: str) -> Iterator[Session]:
    """One transaction of a job, which holds the club."""
    pause_if_due()
    asked = began = time.monotonic()
    try:
        with database.writing() as db:
            open_club(db, club_id)
            began = time.monotonic()
            yield db
    finally:
        _pace.ended = time.monotonic()
        _pace.held += _pace.ended - began
        _pace.waited += began - asked


def in_steps(
    database: Database,
    club_id: str,
    work: Callable[[Session, Piece], object],
    pieces: Iterable[Piece],
) -> None:
    """Does as many pieces in each transaction as there is time for, so a slow machine does few.

    Pieces are drawn between the transactions, where making them serves as the pause.
    """
    waiting, ready, room = iter(pieces), deque[Piece](), _FIRST_PIECES
    while True:
        ready.extend(islice(waiting, max(room - len(ready), 0)))
        if not ready:
            return
        with step(database, club_id) as db, roomy(db):
            _pace.quiet = _is_quiet(db)
            began, done, hold = time.monotonic(), 0, _pace.may_hold
            while ready and not (done and time.monotonic() >= began + hold - _pace.held):
                work(db, ready.popleft())
                done += 1
            each = (time.monotonic() - began) / done
        # Half as many again as should fit, for a step that runs out would waste its turn.
        room = min(4 * room, 1 + int(1.5 * hold / max(each, 1e-6)))


def _is_quiet(db: Session) -> bool:
    """Whether nobody has played for hours. Fewer steps spare SQLite much rewriting."""
    if db.get_bind().dialect.name != "sqlite":
        return False
    played = exists().where(
        Game.club_id == Club.id,
        Game.deleted.in_([False, True]),
        Game.changed_at > now() - IN_PLAY_FOR,
    )
    return db.scalar(select(Club.id).where(~Club.hidden, played).limit(1)) is None


@contextmanager
def roomy(db: Session) -> Iterator[None]:
    """For a step that can't be small: SQLite keeps its pages in memory, and writes each once."""
    connection = db.connection()
    if connection.dialect.name != "sqlite":
        yield
        return
    driver = connection.connection.cursor()
    usual = connection.exec_driver_sql("PRAGMA cache_size").scalar()
    driver.execute(f"PRAGMA cache_size = -{_ROOMY_KB}")
    try:
        yield
    finally:
        driver.execute(f"PRAGMA cache_size = {usual}")


def game_versions(db: Session, club_id: str) -> dict[str, int]:
    versions = select(Game.id, Game.version).where(Game.club_id == club_id)
    return dict(db.connection().execute(versions).all())


def changed_since(db: Session, club_id: str, versions: dict[str, int]) -> list[str]:
    """The games that a job must look at again, having read the club without holding it."""
    now = game_versions(db, club_id)
    return [game_id for game_id, version in now.items() if versions.get(game_id) != version]
