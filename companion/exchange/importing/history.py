"""A club's imports so far, and what is left to put right in one."""

from sqlalchemy import select
from sqlalchemy.orm import Session, defer, joinedload, selectinload

from companion.scoring.table import Table, table_of
from companion.store.imports import Import, ImportedGame
from companion.store.models import Club, Game, Night

MOST_GAMES = 200
LATEST_GAMES = 10


def imports_of(db: Session, club: Club, sender: str = "") -> list[Import]:
    """With a `sender`, only that player's."""
    latest = select(Import).filter_by(club_id=club.id).order_by(Import.at.desc())
    latest = latest.options(defer(Import.added))
    return list(db.scalars(latest.filter_by(sender=sender) if sender else latest))


def find_import(db: Session, club: Club, import_id: str) -> Import | None:
    return db.scalar(select(Import).filter_by(id=import_id, club_id=club.id))


def latest_games(db: Session, record: Import) -> list[Table]:
    """The last few of the games that it brought or changed."""
    games = (
        select(Game)
        .join(ImportedGame, Game.id == ImportedGame.game_id)
        .join(Night, Night.id == Game.night_id)
        .where(ImportedGame.import_id == record.id, ~Game.deleted)
        .order_by(Night.date.desc(), Game.position.desc())
        .options(selectinload(Game.rows))
    )
    return [table_of(db, game) for game in db.scalars(games.limit(LATEST_GAMES))]


def altered_games(db: Session, record: Import) -> bool:
    """Whether it corrected or carried on any game that the club had before it."""
    marks = select(ImportedGame.added_rows, ImportedGame.replaced).filter_by(import_id=record.id)
    return any(added or replaced for added, replaced in db.execute(marks).all())


def still_flagged(db: Session, record: Import) -> list[Table]:
    """The earliest of its games that still have an impossible hand."""
    marks = (
        select(ImportedGame.game_id, ImportedGame.written)
        .join(Game, Game.id == ImportedGame.game_id)
        .join(Night, Night.id == Game.night_id)
        .where(ImportedGame.import_id == record.id, ~Game.deleted)
        .order_by(Night.date, Game.position)
    )
    whole = [selectinload(Game.rows), joinedload(Game.night)]
    tables: list[Table] = []
    for game_id, written in db.execute(marks).all():
        if written["flagged"] and len(tables) < MOST_GAMES:
            table = table_of(db, db.get_one(Game, game_id, options=whole))
            if any(line.flag for line in table.sheet.lines):
                tables.append(table)
    return tables
