"""Games that one import brought, and that a later one's file also holds."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, select, update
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
        changed = 0
        for chunk in chunks(sorted(game_ids)):
            these = ImportedGame.game_id.in_(chunk)
            own, theirs = (these & (ImportedGame.import_id == each.id) for each in (record, heir))
            marked = db.execute(select(ImportedGame.game_id, ImportedGame.replaced).where(theirs))
            marks = dict(marked.all())
            changed += sum(replaced != {} for replaced in marks.values())
            db.execute(update(ImportedGame).where(theirs).values(added_rows=[], replaced=None))
            db.execute(delete(ImportedGame).where(own, ImportedGame.game_id.in_(marks)))
            db.execute(update(ImportedGame).where(own).values(import_id=heir.id))
        heir.games += len(game_ids) - changed
        # Those that end up unused go when the heir is undone.
        heir.added = heir.added | {
            "players": sorted({*record.added["players"], *heir.added["players"]}),
            "nights": record.added["nights"] | heir.added["nights"],
            "names": record.added.get("names", {}) | heir.added.get("names", {}),
        }
    if passed:
        record.added = record.added | {"names": {}}


def _brought(db: Session, record: Import) -> set[str]:
    marks = select(ImportedGame.game_id, ImportedGame.added_rows).join(Game)
    marks = marks.where(ImportedGame.import_id == record.id, ImportedGame.replaced.is_(None))
    return {game_id for game_id, added in db.execute(marks.where(~Game.deleted)) if not added}
