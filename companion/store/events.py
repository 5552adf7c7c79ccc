"""A club's tournaments. Standings are derived from the tables' games and slips, never stored."""

import datetime as dt
import secrets

from sqlalchemy import (
    JSON,
    BigInteger,
    Exists,
    ForeignKey,
    SQLColumnExpression,
    String,
    UniqueConstraint,
    select,
)
from sqlalchemy.orm import Mapped, mapped_column, relationship

from companion.store.columns import Base, Id, Record, now
from companion.store.models import Club


def new_code() -> str:
    return secrets.token_urlsafe(12)


class ClubEvent(Base):
    """`entrants` are spelt as `events.event.Entrant`, and tables know them by their places in it.

    While `suggested_length` is set, `length` follows the number of entrants. `dates` go by round.
    `version` counts the desk's changes only: see `events.running.versions`.
    """

    __tablename__ = "events"

    id: Mapped[Id]
    club_id: Mapped[str] = mapped_column(ForeignKey("clubs.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    kind: Mapped[str]
    options: Mapped[Record]
    system: Mapped[str]
    length: Mapped[int]
    suggested_length: Mapped[bool]
    final: Mapped[int]
    minutes: Mapped[int | None]
    dates: Mapped[list[str | None]] = mapped_column(JSON)
    seed: Mapped[int] = mapped_column(BigInteger)
    entrants: Mapped[list[Record]] = mapped_column(JSON)
    version: Mapped[int] = mapped_column(default=0)
    deleted: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[dt.datetime] = mapped_column(default=now)

    club: Mapped[Club] = relationship()
    rounds: Mapped[list["EventRound"]] = relationship(
        order_by="EventRound.number", cascade="all, delete-orphan", passive_deletes=True
    )


class EventRound(Base):
    """Its clock has `ends_at` while it runs or has run out, and `seconds_left` while paused."""

    __tablename__ = "event_rounds"
    __table_args__ = (UniqueConstraint("event_id", "number"),)

    id: Mapped[Id]
    event_id: Mapped[str] = mapped_column(ForeignKey("events.id", ondelete="CASCADE"))
    number: Mapped[int]
    final: Mapped[bool]
    stage: Mapped[str]
    byes: Mapped[list[int]] = mapped_column(JSON)
    ends_at: Mapped[dt.datetime | None]
    seconds_left: Mapped[int | None]

    tables: Mapped[list["EventTable"]] = relationship(
        order_by="EventTable.number", cascade="all, delete-orphan", passive_deletes=True
    )


class EventTable(Base):
    """A `slip` holds over the game. It has `totals`, and the place of any `winner` in `entrants`.

    `game_id` is no foreign key, so that the table outlives a game that damage or an undo takes.
    """

    __tablename__ = "event_tables"

    round_id: Mapped[str] = mapped_column(
        ForeignKey("event_rounds.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    entrants: Mapped[list[int]] = mapped_column(JSON)
    game_id: Mapped[str | None] = mapped_column(String(16), index=True)
    slip: Mapped[Record | None]
    cut_short: Mapped[bool] = mapped_column(default=False)


def at_a_table(game_id: SQLColumnExpression[str]) -> Exists:
    """Whether that game is an event's. Then the desk says if it goes on, and the club doesn't."""
    tables = select(EventTable.number).join(EventRound).join(ClubEvent)
    return tables.where(EventTable.game_id == game_id, ~ClubEvent.deleted).exists()


class TableCode(Base):
    """What the card on a table holds. It is a secret like a link, so no export has it."""

    __tablename__ = "table_codes"

    event_id: Mapped[str] = mapped_column(
        ForeignKey("events.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    code: Mapped[str] = mapped_column(default=new_code, unique=True)
