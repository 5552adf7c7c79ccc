"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Self, cast

import msgspec
from sqlalchemy import URL, Connection, bindparam, create_engine, event, make_url, select
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import DisconnectionError, OperationalError
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import set_committed_value
from sqlalchemy.pool import ConnectionPoolEntry

from companion.store.announcing import count_write
from companion.store.direct import load_now
from companion.store.models import Club, Game, GameRow, Night
from companion.store.sqlite_file import LOCK_WAIT_SECONDS, FileConnection, connect, require_content

_GAME = select(Game, Club, Night).join(Game.club).join(Game.night).where(Game.id == bindparam("id"))
_ROWS = select(GameRow).where(GameRow.game_id == bindparam("id")).order_by(GameRow.position)
# One for each of the server's threads that is commonly busy.
_CONNECTIONS_KEPT = 10


class _Writer(Session):
    pass


@event.listens_for(_Writer, "after_commit")
def _tell_this_process(db: Session) -> None:
    for listener in db.info["on_commit"]:
        listener()


event.listen(_Writer, "before_commit", count_write)


class Database:
    """`file` is a SQLite database's, and None on PostgreSQL. A write calls all `on_commit`."""

    def __init__(self, url: str | URL, *, read_only: bool = False) -> None:
        url = make_url(url)
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self.read_only, self._has_been_open = read_only, False
        self.on_commit: list[Callable[[], None]] = []
        make_engine = partial(
            create_engine,
            url,
            hide_parameters=True,
            json_deserializer=msgspec.json.decode,
            pool_size=_CONNECTIONS_KEPT,
            # The connection that was used last still has its pages in memory.
            pool_use_lifo=True,
        )
        if self.file:
            self.engine = make_engine(creator=partial(self._connect, self.file))
            event.listen(self.engine, "checkout", _follow_the_file)
            event.listen(self.engine, "checkin", _dismiss_stand_in)
            event.listen(self.engine, "begin", _begin_sqlite)
            self.writer = self.engine.execution_options(writing=True)
        else:
            # As on SQLite, a reader sees one moment, and a writer what it waited for.
            self.engine = make_engine(pool_pre_ping=True, isolation_level="REPEATABLE READ")
            event.listen(self.engine, "connect", _configure_postgresql)
            self.writer = self.engine.execution_options(isolation_level="READ COMMITTED")
        event.listen(self.engine, "reset", _leave_no_transaction)

    @classmethod
    def in_file(cls, path: Path, *, read_only: bool = False) -> Self:
        return cls(URL.create("sqlite", database=str(path)), read_only=read_only)

    @property
    def name(self) -> str:
        """For messages, so it leaves out the password."""
        return str(self.file or f"the PostgreSQL database {self.engine.url.database or ''}".strip())

    def session(self, *, writing: bool = False) -> Session:
        kind, engine = (_Writer, self.writer) if writing else (Session, self.engine)
        info = {"writing": writing, "on_commit": self.on_commit}
        return kind(engine, expire_on_commit=False, info=info)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, committed unless the block raises."""
        with self.session(writing=True) as db, db.begin():
            yield db

    def close(self) -> None:
        self.engine.dispose()

    def _connect(self, file: Path) -> FileConnection:
        if self._has_been_open:
            require_content(file)
        connection = connect(file, read_only=self.read_only)
        self._has_been_open = True
        return connection


def open_club(db: Session, club_id: str) -> Club | None:
    """In a writing session this waits for the club's other writers, and holds them off."""
    _hold(db, club_id)
    lock = {"key_share": True} if db.info["writing"] else None
    return db.get(Club, club_id, with_for_update=lock)


def open_game(db: Session, game_id: str) -> Game | None:
    """Locks the game's club as `open_club` does, before reading the game."""
    if db.info["writing"] and db.get_bind().dialect.name != "sqlite":
        club_id = db.scalar(select(Game.club_id).where(Game.id == game_id))
        if club_id is None or open_club(db, club_id) is None:
            return None
    if not (found := load_now(db, _GAME, id=game_id)):
        return None
    [(game, club, night)] = found
    _hold(db, club.id)
    set_committed_value(game, "club", club)
    set_committed_value(game, "night", night)
    if db.info["writing"] and "rows" not in vars(game):
        # A writer is sure to need them, and this is quicker than a lazy load.
        set_committed_value(game, "rows", [row for (row,) in load_now(db, _ROWS, id=game_id)])
    return cast(Game, game)


def _hold(db: Session, club_id: str) -> None:
    db.info.setdefault("held", set()).add(club_id)


def _follow_the_file(connection: FileConnection, _record: object, _proxy: object) -> None:
    """A restore may have put another file in its place. The pool then connects again."""
    if not connection.is_on_the_file():
        raise DisconnectionError


def _dismiss_stand_in(connection: FileConnection | None, record: ConnectionPoolEntry) -> None:
    """So that saving works again as soon as the disk does."""
    if connection and connection.standing_in:
        record.invalidate()


def _configure_postgresql(connection: DBAPIConnection, _record: object) -> None:
    connection.cursor().execute(f"SET lock_timeout = {LOCK_WAIT_SECONDS * 1000}")
    connection.commit()


def _leave_no_transaction(connection: DBAPIConnection, _record: object, _state: object) -> None:
    # After a failed commit SQLAlchemy takes the transaction for ended, but it may still be open.
    connection.rollback()


def _begin_sqlite(connection: Connection) -> None:
    driver = cast(FileConnection, connection.connection.dbapi_connection)
    driver.writing = connection.get_execution_options().get("writing", False)
    if driver.writing:
        try:
            driver.check_may_write()
        except sqlite3.Error as error:
            raise OperationalError(None, None, error) from error
    connection.exec_driver_sql("BEGIN IMMEDIATE" if driver.writing else "BEGIN")
