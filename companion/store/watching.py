"""One watcher in a process, for all who wait on a change. It looks whenever a write is announced.

It compares stamps instead of trusting the news, so no kind of write can slip past it.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from sqlalchemy.exc import SQLAlchemyError

from companion.store.announcing import listen
from companion.store.database import Database
from companion.store.topics import outdated

# For writes that nobody announces: another process's on SQLite, or any while PostgreSQL is away.
LOOK_EVERY_SECONDS = 0.5
# On a server that is behind, every wait begins after some write. They are looked at together.
_GATHER_SECONDS = 0.1
_RECONNECT_SECONDS = 1

_log = logging.getLogger(__name__)


class Watcher:
    """`writes` counts the announcements so far. While nobody waits, it reads nothing."""

    def __init__(self, database: Database) -> None:
        self.writes, self._database = 0, database
        self._waiting: dict[Callable[[], object], Sequence[str]] = {}
        self._due, self._urgent, self._stopped = (threading.Event() for _ in range(3))
        self._looker = threading.Thread(target=self._keep_looking, name="watcher", daemon=True)

    def start(self) -> None:
        self._database.on_commit.append(self._heard)
        self._looker.start()
        if not self._database.file:
            threading.Thread(target=self._keep_listening, name="listener", daemon=True).start()

    def stop(self) -> None:
        self._database.on_commit.remove(self._heard)
        self._stopped.set()
        self._due.set()
        self._looker.join(LOOK_EVERY_SECONDS)

    @contextmanager
    def watching(
        self, stamps: Sequence[str], writes: int, wake: Callable[[], object]
    ) -> Iterator[None]:
        """Calls `wake` once, in another thread, when any of the stamps is out of date.

        `writes` is the count from before they were read, so that a change in between is not lost.
        """
        self._waiting[wake] = stamps
        if writes != self.writes:
            self._due.set()
        try:
            yield
        finally:
            self._waiting.pop(wake, None)

    def _heard(self) -> None:
        self.writes += 1
        if self._waiting:
            self._urgent.set()
            self._due.set()

    def _keep_looking(self) -> None:
        while not self._stopped.is_set():
            began = time.thread_time()
            try:
                self._look()
            except (SQLAlchemyError, OSError):
                # The phones hear of it when their waits run out.
                self._stopped.wait(LOOK_EVERY_SECONDS)
            except Exception:
                _log.exception("Looking for changes failed")
            # However many wait and write, this takes at most a fifth of the processor.
            self._stopped.wait(4 * (time.thread_time() - began))
            if self._due.wait(LOOK_EVERY_SECONDS):
                self._urgent.wait(_GATHER_SECONDS)
            self._due.clear()
            self._urgent.clear()

    def _look(self) -> None:
        if not (waiting := self._waiting.copy()):
            return
        with self._database.session() as db:
            changed = outdated(db, {stamp for stamps in waiting.values() for stamp in stamps})
        for wake, stamps in waiting.items():
            if not changed.isdisjoint(stamps):
                self._waiting.pop(wake, None)
                wake()

    def _keep_listening(self) -> None:
        engine = self._database.engine
        while not self._stopped.is_set():
            with suppress(SQLAlchemyError, engine.dialect.loaded_dbapi.Error):
                listen(engine, self._heard, lambda: not self._stopped.is_set())
            self._stopped.wait(_RECONNECT_SECONDS)
