"""Which file brought which games, so that an import can be undone and never doubles."""

import datetime as dt

from sqlalchemy import ForeignKey, true
from sqlalchemy.orm import Mapped, mapped_column

from companion.store.columns import Base, Id, Record, now


class Import(Base):
    """`added` lists, by table, the ids of what came in beside the games.

    Its `holds` are the file's games that the club had already, and `said` is how the host
    had its sheet read.

    `undone_by` is set while an undo is under way. `sender` is the secret of the player's phone
    that brought it, and empty for the host.
    """

    __tablename__ = "imports"

    id: Mapped[Id]
    club_id: Mapped[str] = mapped_column(ForeignKey("clubs.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    at: Mapped[dt.datetime] = mapped_column(default=now)
    games: Mapped[int]
    added: Mapped[Record]
    undone_by: Mapped[Record | None]
    sender: Mapped[str] = mapped_column(default="", server_default="")


class ImportedGame(Base):
    """A game as its file had it, whatever is corrected or renamed afterwards.

    `origin` tells it from every other game of every file. `version` is the game's version as it
    came in. Where the file only carried a game on, `added_rows` lists the rows that it added.
    Where it differed from the club's, `replaced` has the game `before` and `after`, or is empty
    if the club's was kept.
    """

    __tablename__ = "imported_games"

    import_id: Mapped[str] = mapped_column(
        ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True
    )
    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    origin: Mapped[str]
    written: Mapped[Record]
    version: Mapped[int]
    added_rows: Mapped[list[str]]
    replaced: Mapped[Record | None]


class Upload(Base):
    """A file that waits for its preview to be accepted, and the `answers` given there so far.

    It is stored and dropped part by part, and may be read only while it is `whole`.
    `progress` tells of an import that runs in the background.
    """

    __tablename__ = "uploads"

    id: Mapped[Id]
    club_id: Mapped[str] = mapped_column(ForeignKey("clubs.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    at: Mapped[dt.datetime] = mapped_column(default=now)
    answers: Mapped[Record] = mapped_column(default=dict)
    progress: Mapped[Record | None]
    whole: Mapped[bool] = mapped_column(server_default=true())
    sender: Mapped[str] = mapped_column(default="", server_default="")


class UploadPart(Base):
    __tablename__ = "upload_parts"

    upload_id: Mapped[str] = mapped_column(
        ForeignKey("uploads.id", ondelete="CASCADE"), primary_key=True
    )
    start: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    data: Mapped[bytes]
