"""Carrying out an import, all or nothing, and without holding up the tables in play.

Its rows go into a hidden draft in short steps. One last transaction makes them real.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, String, bindparam, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from companion.club.clubs import new_club
from companion.club.other_names import remember_names
from companion.exchange.importing import game_rows
from companion.exchange.importing.batch import Batch
from companion.exchange.importing.choices import Choices
from companion.exchange.importing.draft_games import taken_by_games
from companion.exchange.importing.files import Contents, unwatched
from companion.exchange.importing.game_rows import NewGame
from companion.exchange.importing.handover import Outdated, club_still_there, hand_over
from companion.exchange.importing.identity import take_on_identity
from companion.exchange.importing.plan import Plan, plan_import
from companion.exchange.importing.undo import finish_undoing
from companion.limits import Refusal
from companion.scoring.log import Actor
from companion.stats.results import Progress, update_statistics
from companion.store.bulk import MANY, batches, chunks, insertion
from companion.store.columns import Base, Record, new_id
from companion.store.database import Database
from companion.store.hidden import Draft, DraftSpoilt, discard_hidden, drafting
from companion.store.imports import Import, ImportedGame
from companion.store.many_sheets import ScoredGame
from companion.store.models import Change, Club, Game, GameRow, HouseRules, Night, Player, RuleNote
from companion.store.seasons import Season
from companion.store.steps import in_steps, step
from companion.wording.language import _

_IDS = bindparam("ids", expanding=True, type_=String)


@dataclass(frozen=True)
class Imported:
    """`game_ids` follows the file's games. `import_id` is None if the club had it all already.

    One that `adds` nothing only notes what was answered. `scored` spares `update_statistics`
    from reading the new games again.
    """

    club: Club
    plan: Plan
    game_ids: list[str]
    import_id: str | None
    adds: bool = False
    scored: Mapping[str, ScoredGame] = field(default_factory=dict)


class Unanswered(Refusal):
    def __init__(self) -> None:
        super().__init__(_("Choose what to keep."))


def import_as_club(
    database: Database,
    contents: Contents,
    name: str,
    progress: Progress | None = None,
    storing: Progress = unwatched,
) -> Imported:
    """`progress` follows the statistics, which are ready when the club appears."""
    discard_hidden(database)
    for ids in _ids_to_try(database, contents):
        club = new_club()
        with database.session() as db:
            was = take_on_identity(db, club, contents)
            plan = plan_import(db, club, contents, Choices())
            batch = Batch(db, club, club.id, plan, ids, name, Actor(), was)
        with suppress(Outdated), _drafted(database, club, batch, storing) as draft:
            update_statistics(database, club.id, progress, _scored(batch))
            with step(database, club.id) as db:
                club = draft.reveal(db)
                if batch.import_id:
                    batch.complete(db, club.id, was, joined=())
            return Imported(club, plan, batch.game_ids, batch.import_id, batch.adds)
    raise AssertionError


def import_into(
    database: Database,
    club_id: str,
    contents: Contents,
    choices: Choices,
    name: str,
    actor: Actor,
    sender: str = "",
    storing: Progress = unwatched,
) -> Imported:
    """Raises Unanswered if `choices` has answers about twins, but not for all of them."""
    for ids in _ids_to_try(database, contents):
        finish_undoing(database, club_id)
        holder = new_club()
        with database.session() as db:
            club = club_still_there(db, club_id)
            db.expunge(club)
            was = take_on_identity(db, club, contents)
            plan = plan_import(db, club, contents, choices)
            if choices.twins is not None and plan.unanswered:
                raise Unanswered
            batch = Batch(db, club, holder.id, plan, ids, name, actor, was, sender)
        if batch.import_id is None:
            if batch.names:
                with step(database, club_id) as db:
                    remember_names(db, club_still_there(db, club_id), batch.names)
            return Imported(club, plan, batch.game_ids, None)
        with suppress(Outdated), _drafted(database, holder, batch, storing) as draft:
            club = hand_over(database, draft, club_id, batch)
            return Imported(club, plan, batch.game_ids, batch.import_id, batch.adds, _scored(batch))
    raise AssertionError


@contextmanager
def _drafted(database: Database, club: Club, batch: Batch, progress: Progress) -> Iterator[Draft]:
    def write(db: Session, insert: Callable[[Connection], object]) -> None:
        draft.count_write(db)
        insert(db.connection())

    try:
        with drafting(database, club) as draft:
            dialect = database.engine.dialect
            pieces = (insertion(dialect, *each) for each in _pieces(batch, progress))
            in_steps(database, draft.id, write, pieces)
            yield draft
    except DraftSpoilt:
        raise Refusal(
            _("A backup was restored just now. Nothing was imported: try again.")
        ) from None
    except IntegrityError as error:
        with database.session() as db:
            taken = taken_by_games(db, batch.games.own_ids)
        if taken or (batch.keeps_ids and _any_taken(database, batch.plan.contents)):
            raise Outdated from error
        raise


def _pieces(batch: Batch, progress: Progress) -> Iterator[tuple[type[Base], Sequence[Record]]]:
    """In the order that their foreign keys need."""
    for table in (Player, Night, Import, Game):
        yield from ((table, rows) for rows in chunks(batch.records.pop(table, []), MANY))
    games = batch.games.all
    rows = game_rows.rows(_counted(games, progress), batch.roster.seat_as_written, batch.ids)
    yield from ((GameRow, some) for some in batches(rows, MANY))
    log = game_rows.logs(games, batch.actor, batch.ids)
    yield from ((Change, some) for some in batches(log, MANY))
    marks = game_rows.marks(batch.import_id or "", games)
    yield from ((ImportedGame, some) for some in batches(marks, MANY))


def _counted(games: Sequence[NewGame], progress: Progress) -> Iterator[NewGame]:
    for done, game in enumerate(games):
        progress(done, len(games))
        yield game


def _scored(batch: Batch) -> dict[str, ScoredGame]:
    seat = batch.roster.seat_as_written
    return {
        game_id: ScoredGame(version, arrival.game.sheet, [*map(seat, arrival.game.seatings)])
        for game_id, version, arrival in batch.games.all
    }


def _ids_to_try(database: Database, contents: Contents) -> Iterator[dict[str, str]]:
    """An export keeps its ids, unless some are taken here. New ones sort as the old ones did."""
    if contents.faults:
        raise Refusal(_("Nothing was imported, as the file holds a game that breaks the rules."))
    ids = list(contents.ids)
    while True:
        taken = _any_taken(database, contents)
        if taken or any(game.id for game in contents.legal):
            # An import of the same file, or its undo, may have been killed.
            finish_undoing(database)
            discard_hidden(database)
            taken = taken and _any_taken(database, contents)
        old, new = (sorted(ids), sorted(new_id() for _id in ids)) if taken else (ids, ids)
        yield dict(zip(old, new, strict=True))


def _any_taken(database: Database, contents: Contents) -> bool:
    games = [game.stored for game in (*contents.legal, *contents.deleted) if game.stored]
    parts: dict[Any, Sequence[Any]] = {Game: games}
    if club := contents.club:
        parts |= {Player: club.players, Night: club.nights}
        parts |= {HouseRules: club.house_rules, RuleNote: club.rule_notes, Season: club.seasons}
    parts[GameRow] = [row for game in games for row in game.rows]
    with database.session() as db:
        return any(
            db.scalar(select(table.id).where(table.id.in_(_IDS)).limit(1), {"ids": chunk})
            for table, each in parts.items()
            if db.scalar(select(table.id).limit(1))
            for chunk in chunks([part.id for part in each])
        )
