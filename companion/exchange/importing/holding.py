"""Games that one import brought, and that a later one's file also holds."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.store.bulk import chunks
from companion.store.imports import Import, ImportedGame
from companion.store.models import Game


class Holder(NamedTuple):
    record: Import
    game_ids: set[str]


def later_holders(db: Session, record: Import) -> list[Holder]:
    """The earliest first."""
    later = select(Import).where(
        Import.club_id == record.club_id, Import.at > record.at, Import.undone_by.is_(None)
    )
    records = db.scalars(later.order_by(Import.at)).all()
    brought = _brought(db, record) if records else set()
    holders = (Holder(each, brought.intersection(each.added.get("holds", ()))) for each in records)
    return [holder for holder in holders if holder.game_ids]


def held_games(holders: Collection[Holder]) -> set[str]:
    return {game_id for holder in holders for game_id in holder.game_ids}


def pass_on(db: Session, record: Import) -> None:
    """Each such game becomes the next holder's, as if that had brought it."""
    passed: set[str] = set()
    for heir, game_ids in later_holders(db, record):
        if not (game_ids := game_ids - passed):
            continue
        passed |= game_ids
        for chunk in chunks(sorted(game_ids)):
            marks = select(ImportedGame).where(ImportedGame.game_id.in_(chunk))
            theirs = {each.game_id: each for each in db.scalars(marks.filter_by(import_id=heir.id))}
            for mark in db.scalars(marks.filter_by(import_id=record.id)).all():
                later = theirs.get(mark.game_id)
                heir.games += later is None or later.replaced == {}
                if later is None:
                    mark.import_id = heir.id
                else:
                    _join(mark, later)
                    db.delete(mark)
        # Those that end up unused go when the heir is undone.
        heir.added = heir.added | {
            "players": sorted({*record.added["players"], *heir.added["players"]}),
            "nights": record.added["nights"] | heir.added["nights"],
            "names": record.added.get("names", {}) | heir.added.get("names", {}),
        }
    if passed:
        record.added = record.added | {"names": {}}


def _join(mark: ImportedGame, later: ImportedGame) -> None:
    """Makes the later mark take back what both did."""
    brought = mark.replaced is None and not mark.added_rows
    if brought or later.replaced == {}:
        later.added_rows, later.replaced = mark.added_rows, mark.replaced
    elif mark.added_rows and later.added_rows:
        later.added_rows = mark.added_rows + later.added_rows
    elif mark.replaced and later.replaced:
        later.replaced = later.replaced | {"before": mark.replaced["before"]}


def _brought(db: Session, record: Import) -> set[str]:
    """Those that it added, carried on or corrected."""
    marks = select(ImportedGame.game_id, ImportedGame.replaced).join(Game)
    marks = marks.where(ImportedGame.import_id == record.id, ~Game.deleted)
    return {game_id for game_id, replaced in db.execute(marks) if replaced != {}}
