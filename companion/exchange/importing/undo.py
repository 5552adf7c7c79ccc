"""Taking an import back, without losing anything that people have entered since.

The first transaction only notes that it is to be done, and the last removes the import's record.
Every step between can be repeated, so whoever finds the note finishes the job.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from datetime import date
from functools import partial

from sqlalchemy import ColumnElement, delete, exists, select
from sqlalchemy.orm import Session

from companion.club.entered import entered_players
from companion.club.games import mark_deleted
from companion.club.nights import next_position, night_on
from companion.club.other_names import take_back_names
from companion.exchange.importing.event_rows import take_back_events
from companion.exchange.importing.holding import pass_on
from companion.exchange.importing.night_notes import blank_again
from companion.exchange.importing.rewriting import Standing, rewrite, store_rewrites
from companion.exchange.seasons import take_back_seasons
from companion.scoring.commands import Retract
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out, log_quietly
from companion.stats.results import catch_up_in_steps, remove_games
from companion.store.bulk import FEW, chunks
from companion.store.columns import Record
from companion.store.database import Database
from companion.store.imports import Import, ImportedGame
from companion.store.models import Change, Club, Game, GameRow, HouseRules, Night, Player, RuleNote
from companion.store.names import names_by_id
from companion.store.steps import changed_since, game_versions, in_steps, step


def undo_import(
    database: Database, club_id: str, import_id: str, actor: Actor, *, keep_held: bool = False
) -> int:
    """Returns how many games had changed since. Those are only marked deleted, to be restorable.

    With `keep_held`, the games that a later import also holds stay.
    """
    with step(database, club_id) as db:
        record = db.scalar(select(Import).filter_by(id=import_id, club_id=club_id))
        if record is None:
            return 0
        if record.undone_by is None:
            if keep_held:
                pass_on(db, record)
            record.undone_by = asdict(actor)
            _take_back_agreements(db, db.get_one(Club, club_id), record.added)
            take_back_events(db, record.added)
            blank_again(db, record.added.get("filled", {}))
    return _Undo(database, record).finish()


def games_touched(db: Session, record: Import) -> Sequence[Game]:
    return db.scalars(select(Game).join(ImportedGame).filter_by(import_id=record.id)).all()


def finish_undoing(database: Database, club_id: str | None = None) -> None:
    """Every undo that was begun, in one club or in all."""
    begun = select(Import).where(Import.undone_by.is_not(None))
    with database.session() as db:
        records = db.scalars(begun.filter_by(club_id=club_id) if club_id else begun).all()
    for record in records:
        _Undo(database, record).finish()


class _Undo:
    def __init__(self, database: Database, record: Import) -> None:
        self._database, self._record = database, record
        self._actor, self._changed = Actor(**record.undone_by or {}), 0
        self._due = (Import.id == record.id) & Import.undone_by.is_not(None)
        self._due_in_era = select(Club.era).join(Import).where(self._due)
        self._era: str | None = None

    def finish(self) -> int:
        """A restore may bring back an earlier stage of the job, which then begins again."""
        while True:
            with self._database.session() as db:
                self._era = db.scalar(self._due_in_era)
            if self._era is None:
                return self._changed
            self._go_through()

    def _go_through(self) -> None:
        marks = select(ImportedGame.game_id).filter_by(import_id=self._record.id)
        with self._database.session() as db:
            game_ids = db.scalars(marks.order_by(ImportedGame.game_id)).all()
        self._in_steps(self._take_back_games, chunks(game_ids, FEW))
        self._in_steps(self._remove_nights, chunks(list(self._record.added["nights"]), FEW))
        # A player's careers must have gone before the player, who would take them all at once.
        catch_up_in_steps(self._database, self._record.club_id)
        with self._database.session() as db:
            versions = game_versions(db, self._record.club_id)
            players = set(self._record.added["players"])
            unused = _not_seated(db, players, Game.club_id == self._record.club_id)
        self._in_steps(partial(self._end, versions), [sorted(unused)])

    def _in_steps(
        self, work: Callable[[Session, Sequence[str]], None], pieces: Iterable[Sequence[str]]
    ) -> None:
        def if_due(db: Session, ids: Sequence[str]) -> None:
            # Another process may have finished the job, or a restore called it off.
            if db.scalar(self._due_in_era) == self._era:
                work(db, ids)

        in_steps(self._database, self._record.club_id, if_due, pieces)

    def _take_back_games(self, db: Session, game_ids: Sequence[str]) -> None:
        mark, actor = ImportedGame, self._actor
        these = (mark.import_id == self._record.id, mark.game_id.in_(game_ids))
        since = exists().where(Change.game_id == mark.game_id, Change.version > mark.version)
        marks = select(mark.game_id, mark.added_rows, mark.replaced, since).where(*these)
        untouched = []
        for game_id, added_rows, replaced, has_changed in db.execute(marks).all():
            if replaced is not None:
                self._put_back(db, db.get_one(Game, game_id), replaced)
            elif added_rows:
                game = db.get_one(Game, game_id)
                added = [row for row in reversed(game.live_rows) if row.id in added_rows]
                carry_out(db, game, *(Retract(actor, row.id, row.revision) for row in added))
            elif has_changed:
                self._put_away(db, db.get_one(Game, game_id))
            else:
                untouched.append(game_id)
        db.execute(delete(mark).where(*these))
        remove_games(db, self._record.club_id, untouched)

    def _put_back(self, db: Session, game: Game, replaced: Record) -> None:
        """Unless the game has changed again, or one of its earlier players has gone."""
        standing = Standing.of(game)
        if standing.content != replaced.get("after"):
            return
        before = replaced["before"]
        seated = set(before["seats"]).union(*(row["seats"] for row in before["rows"]))
        names: dict[str | None, str] = dict(names_by_id(db, [*seated, *game.seats]).items())
        if seated - {None} <= names.keys():
            done = rewrite(standing, before, names)
            if before["date"] != standing.content["date"]:
                night = night_on(db, game.club, date.fromisoformat(before["date"]))
                done.game |= {"night_id": night.id, "position": next_position(db, night)}
            store_rewrites(db, game.club_id, [done], self._actor)

    def _put_away(self, db: Session, game: Game) -> None:
        if game.deleted or game.changed_at > self._record.at:
            mark_deleted(db, game, self._actor, deleted=True)
        else:
            # A merge of players changes thousands, and they mustn't all pass for games in play.
            game.deleted = True
            log_quietly(db, game, self._actor, "delete_game")
        db.execute(delete(ImportedGame).filter_by(game_id=game.id))
        self._changed += 1

    def _remove_nights(self, db: Session, night_ids: Sequence[str]) -> None:
        empty = ~exists().where(Game.night_id == Night.id)
        for night in db.scalars(select(Night).where(Night.id.in_(night_ids), empty)).all():
            came = self._record.added["nights"][night.id]
            # The first release didn't note how many were present.
            if came == [night.title, night.place, night.notes, len(night.present)][: len(came)]:
                db.delete(night)

    def _end(self, versions: dict[str, int], db: Session, players: Sequence[str]) -> None:
        club_id, unused = self._record.club_id, set(players)
        if unused:
            for chunk in chunks(changed_since(db, club_id, versions)):
                unused = _not_seated(db, unused, Game.id.in_(chunk))
            unused.difference_update(*db.scalars(select(Night.present).filter_by(club_id=club_id)))
            unused -= entered_players(db, club_id)
            db.execute(delete(Player).where(Player.id.in_(unused)))
        db.execute(delete(Import).where(self._due))


def _take_back_agreements(db: Session, club: Club, added: Record) -> None:
    for chunk in chunks(added["rule_notes"]):
        db.execute(delete(RuleNote).where(RuleNote.id.in_(chunk)))
    for house in db.scalars(select(HouseRules).filter_by(club_id=club.id)).all():
        now = [house.name, house.options]
        # The first release didn't note what they were.
        if (
            house.id in added["house_rules"]
            and added.get("houses_as", {}).get(house.id, now) == now
        ):
            db.delete(house)
    take_back_seasons(db, club.id, added.get("seasons_as", {}))
    take_back_names(db, club, added.get("names", {}))
    for field, (before, after) in added["club"].items():
        if getattr(club, field) == after:
            setattr(club, field, before)


def _not_seated(db: Session, players: set[str], games: ColumnElement[bool]) -> set[str]:
    for seatings in (select(Game.seats), select(GameRow.seats).join(Game)):
        if players:
            players = players.difference(*db.scalars(seatings.where(games)))
    return players
