"""What happened at a club. Scores, totals and winners are derived from it, never stored here."""

import datetime as dt
import secrets

from sqlalchemy import ForeignKey, Index, String, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from companion.store.columns import Base, Id, Record, Seats, now
from companion.wording.faces import Face, face


def new_token() -> str:
    return secrets.token_urlsafe(18)


def _part_of(table: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


class Club(Base):
    """`default_rules` holds, by game, the options that a new one starts from.

    `era` is empty until a backup is restored, and new after each restore.
    Nobody can see a `hidden` club: see `store.hidden`. `draft_writes` is set while it is a draft.
    `version` counts the transactions that have held it. An import takes `guest_names` for guests.
    """

    __tablename__ = "clubs"

    id: Mapped[Id]
    name: Mapped[str] = mapped_column(default="")
    time_zone: Mapped[str]
    created_at: Mapped[dt.datetime] = mapped_column(default=now, index=True)
    default_rules: Mapped[Record] = mapped_column(default=dict, server_default="{}")
    era: Mapped[str] = mapped_column(default="", server_default="")
    host_token: Mapped[str] = mapped_column(default=new_token, unique=True)
    player_token: Mapped[str] = mapped_column(default=new_token, unique=True)
    watch_token: Mapped[str] = mapped_column(default=new_token, unique=True)
    hidden: Mapped[bool] = mapped_column(default=False, server_default=false())
    draft_writes: Mapped[int | None]
    version: Mapped[int] = mapped_column(default=0, server_default="0")
    guest_names: Mapped[list[str]] = mapped_column(default=list, server_default="[]")


class Player(Base):
    """`merging` is set while a merge is under way: `into` whom, and `by` whom.

    An import takes `other_names` for this player too.
    """

    __tablename__ = "players"

    id: Mapped[Id]
    club_id: Mapped[str] = mapped_column(_part_of("clubs"), index=True)
    name: Mapped[str]
    retired: Mapped[bool] = mapped_column(default=False)
    colour: Mapped[int] = mapped_column(default=0, server_default="0")
    merging: Mapped[Record | None]
    other_names: Mapped[list[str]] = mapped_column(default=list, server_default="[]")

    @property
    def face(self) -> Face:
        return face(self.id, self.name, self.colour)


class HouseRules(Base):
    """A named set of options."""

    __tablename__ = "house_rules"
    __table_args__ = (UniqueConstraint("club_id", "kind", "name"),)

    id: Mapped[Id]
    club_id: Mapped[str] = mapped_column(_part_of("clubs"))
    kind: Mapped[str]
    name: Mapped[str]
    options: Mapped[Record]


class RuleNote(Base):
    """What a club has agreed about one rule."""

    __tablename__ = "rule_notes"

    id: Mapped[Id]
    club_id: Mapped[str] = mapped_column(_part_of("clubs"), index=True)
    rule: Mapped[str]
    date: Mapped[dt.date]
    text: Mapped[str]


class Night(Base):
    """`date` is local to the club. `present` holds the ids of the players ticked as having come."""

    __tablename__ = "nights"
    __table_args__ = (Index(None, "club_id", "date"),)

    id: Mapped[Id]
    club_id: Mapped[str] = mapped_column(_part_of("clubs"))
    date: Mapped[dt.date]
    title: Mapped[str] = mapped_column(default="")
    place: Mapped[str] = mapped_column(default="")
    notes: Mapped[str] = mapped_column(default="")
    present: Mapped[list[str]] = mapped_column(default=list)

    club: Mapped[Club] = relationship()


class Game(Base):
    """`options` are those that it begins with, in full, so that no later default rewrites history.

    `seats` is who sits there now; each row keeps who sat there then. `bid` is what has been
    declared for the coming hand, and `next_dealer` overrides the turn of the deal for it. `stale`
    says that the results kept for statistics are out of date.
    """

    __tablename__ = "games"
    __table_args__ = (
        Index(None, "club_id", "stale"),
        Index(None, "club_id", "deleted", "changed_at"),
        Index(None, "club_id", "deleted", "started_at"),
    )

    id: Mapped[Id]
    club_id: Mapped[str] = mapped_column(_part_of("clubs"))
    night_id: Mapped[str] = mapped_column(_part_of("nights"), index=True)
    position: Mapped[int]
    kind: Mapped[str]
    options: Mapped[Record]
    seats: Mapped[Seats]
    first_dealer: Mapped[int] = mapped_column(default=0)
    next_dealer: Mapped[int | None]
    bid: Mapped[Record | None]
    bid_version: Mapped[int] = mapped_column(default=0)
    version: Mapped[int] = mapped_column(default=0)
    rematch_id: Mapped[str | None] = mapped_column(String(16))
    set_aside: Mapped[bool] = mapped_column(default=False)
    deleted: Mapped[bool] = mapped_column(default=False)
    stale: Mapped[bool] = mapped_column(default=True)
    started_at: Mapped[dt.datetime] = mapped_column(default=now)
    changed_at: Mapped[dt.datetime] = mapped_column(default=now)

    club: Mapped[Club] = relationship()
    night: Mapped[Night] = relationship()
    rows: Mapped[list["GameRow"]] = relationship(order_by="GameRow.position", passive_deletes=True)

    @property
    def live_rows(self) -> list["GameRow"]:
        return [row for row in self.rows if row.deleted_version is None]

    def row(self, row_id: str | None) -> "GameRow | None":
        return next((row for row in self.rows if row.id == row_id), None)


class GameRow(Base):
    """`entry` is spelt as in the game record. Only a hand has a dealer.

    `added_version` is the game's version when the row was entered, or restored as its last.
    """

    __tablename__ = "game_rows"

    id: Mapped[Id]
    game_id: Mapped[str] = mapped_column(_part_of("games"), index=True)
    position: Mapped[int]
    entry: Mapped[Record]
    dealer: Mapped[int | None]
    note: Mapped[str] = mapped_column(default="")
    seats: Mapped[Seats]
    revision: Mapped[int] = mapped_column(default=0)
    corrected: Mapped[bool] = mapped_column(default=False)
    added_version: Mapped[int] = mapped_column(default=0)
    deleted_version: Mapped[int | None]


class SaveKey(Base):
    """A form that has been acted on. An entry that follows it began at `version`."""

    __tablename__ = "save_keys"

    game_id: Mapped[str] = mapped_column(_part_of("games"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str]
    version: Mapped[int]
    row_id: Mapped[str | None] = mapped_column(String(16))


class Change(Base):
    """A line of a game's log. `who` is a name if the phone gave one; `phone` tells phones apart."""

    __tablename__ = "changes"

    game_id: Mapped[str] = mapped_column(_part_of("games"), primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[dt.datetime] = mapped_column(default=now)
    who: Mapped[str]
    phone: Mapped[str]
    action: Mapped[str]
    row_id: Mapped[str | None] = mapped_column(String(16))
    before: Mapped[Record | None]
    after: Mapped[Record | None]

    game: Mapped[Game] = relationship()
