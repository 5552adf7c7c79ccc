"""Carrying out an import, all or nothing, and without holding up the tables in play.

Its rows go into a hidden draft in short steps. One last transaction makes them real.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from companion.club.clubs import new_club
from companion.exchange.importing.batch import Batch
from companion.exchange.importing.files import Contents
from companion.exchange.importing.handover import Outdated, club_still_there, hand_over
from companion.exchange.importing.identity import take_on_identity
from companion.exchange.importing.plan import Choices, Plan, plan_import
from companion.exchange.importing.undo import finish_undoing
from companion.limits import Refusal
from companion.scoring.log import Actor
from companion.stats.results import Progress, update_statistics
from companion.store.bulk import MANY, chunks, insert_many
from companion.store.columns import Base, Record, new_id
from companion.store.database import Database
from companion.store.hidden import Draft, DraftSpoilt, discard_hidden, drafting
from companion.store.imports import Import, ImportedGame
from companion.store.models import Change, Club, Game, GameRow, HouseRules, Night, Player, RuleNote
from companion.store.seasons import Season
from companion.store.steps import in_steps, step
from companion.wording.language import _

# In the order that their foreign keys need.
_TABLES = (Player, Night, Import, Game, GameRow, Change, ImportedGame)


@dataclass(frozen=True)
class Imported:
    """`game_ids` follows the file's games. `import_id` is None if the club had it all already."""

    club: Club
    plan: Plan
    game_ids: list[str]
    import_id: str | None


class Unanswered(Refusal):
    def __init__(self) -> None:
        super().__init__(_("Choose what to keep."))


def import_as_club(
    database: Database, contents: Contents, name: str, progress: Progress | None = None
) -> Imported:
    """`progress` follows the statistics, which are ready when the club appears."""
    discard_hidden(database)
    for ids in _ids_to_try(database, contents):
        club = new_club()
        with database.session() as db:
            was = take_on_identity(db, club, contents)
            plan = plan_import(db, club.id, contents, Choices())
            batch = Batch(db, club, club.id, plan, ids, name, Actor(), was)
        with suppress(Outdated), _drafted(database, club, batch) as draft:
            update_statistics(database, club.id, progress)
            with step(database, club.id) as db:
                club = draft.reveal(db)
                if batch.import_id:
                    batch.complete(db, club.id, was, joined=())
            return Imported(club, plan, batch.game_ids, batch.import_id)
    raise AssertionError


def import_into(
    database: Database,
    club_id: str,
    contents: Contents,
    choices: Choices,
    name: str,
    actor: Actor,
    sender: str = "",
) -> Imported:
    """Raises Unanswered if `choices` has answers about twins, but not for all of them."""
    for ids in _ids_to_try(database, contents):
        finish_undoing(database, club_id)
        holder = new_club()
        with database.session() as db:
            club = club_still_there(db, club_id)
            db.expunge(club)
            was = take_on_identity(db, club, contents)
            plan = plan_import(db, club_id, contents, choices)
            if choices.twins is not None and plan.unanswered:
                raise Unanswered
            batch = Batch(db, club, holder.id, plan, ids, name, actor, was, sender)
        if batch.import_id is None:
            return Imported(club, plan, batch.game_ids, None)
        with suppress(Outdated), _drafted(database, holder, batch) as draft:
            club = hand_over(database, draft, club_id, batch)
            return Imported(club, plan, batch.game_ids, batch.import_id)
    raise AssertionError


@contextmanager
def _drafted(database: Database, club: Club, batch: Batch) -> Iterator[Draft]:
    def write(db: Session, piece: tuple[type[Base], Sequence[Record]]) -> None:
        draft.count_write(db)
        insert_many(db, *piece)

    try:
        with drafting(database, club) as draft:
            # Rows that are written are let go of, as the statistics need the memory.
            pieces = (
                (table, rows)
                for table in _TABLES
                for rows in chunks(batch.records.pop(table, []), MANY)
            )
            in_steps(database, draft.id, write, pieces)
            yield draft
    except DraftSpoilt:
        raise Refusal(
            _("A backup was restored just now. Nothing was imported: try again.")
        ) from None
    except IntegrityError as error:
        kept = [*batch.own_ids, *(batch.plan.contents.ids if batch.keeps_ids else ())]
        if _any_taken(database, kept):
            raise Outdated from error
        raise


def _ids_to_try(database: Database, contents: Contents) -> Iterator[dict[str, str]]:
    """An export keeps its ids, unless some are taken here. New ones sort as the old ones did."""
    if contents.faults:
        raise Refusal(_("Nothing was imported, as the file holds a game that breaks the rules."))
    ids = sorted(contents.ids)
    while True:
        taken = _any_taken(database, ids)
        if taken or any(game.id for game in contents.legal):
            # An import of the same file, or its undo, may have been killed.
            finish_undoing(database)
            discard_hidden(database)
            taken = taken and _any_taken(database, ids)
        yield dict(zip(ids, sorted(new_id() for _id in ids) if taken else ids, strict=True))


def _any_taken(database: Database, ids: Sequence[str]) -> bool:
    with database.session() as db:
        return any(
            db.scalar(select(table.id).where(table.id.in_(chunk)).limit(1))
            for table in (Player, Night, HouseRules, RuleNote, Season, Game, GameRow)
            for chunk in chunks(ids)
        )
