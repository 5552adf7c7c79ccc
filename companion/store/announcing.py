"""Telling every process that something has been written. `store.watching` finds out what."""

from collections.abc import Callable

from sqlalchemy import Connection, Engine, bindparam, update
from sqlalchemy.orm import Session

from companion.store.models import Club
from companion.store.prepared import run_prepared

CHANNEL = "companion"
_COUNT_WRITE = update(Club).where(Club.id == bindparam("held")).values(version=Club.version + 1)


def count_write(db: Session) -> None:
    """Just before a commit, for each club that the session holds."""
    if not db.in_transaction():
        return
    for club_id in db.info.pop("held", ()):
        run_prepared(db, _COUNT_WRITE, {"held": club_id})
    notify(db.connection())


def notify(connection: Connection) -> None:
    """PostgreSQL passes it on at the commit. On SQLite, other processes have to look."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"NOTIFY {CHANNEL}")


def listen(engine: Engine, heard: Callable[[], None], wanted: Callable[[], bool]) -> None:
    """While `wanted`, or until the connection to PostgreSQL fails, which raises."""
    pooled = engine.raw_connection()
    driver = pooled.driver_connection
    pooled.detach()
    assert driver is not None
    with driver:
        driver.autocommit = True
        while wanted():
            # Saying it again finds out a connection that has died in silence.
            driver.execute(f"LISTEN {CHANNEL}")
            heard()
            for _ in driver.notifies(timeout=10):
                heard()
                if not wanted():
                    break
