"""An import's last transaction, which gives a draft's games to a club that has played on."""

from contextlib import suppress

from sqlalchemy import bindparam, delete, func, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from companion.exchange.importing.batch import Batch
from companion.exchange.importing.events import events_unchanged
from companion.exchange.importing.identity import take_on_identity
from companion.exchange.importing.rewriting import store_rewrites, unchanged
from companion.limits import PLAYERS_PER_CLUB, Refusal
from companion.store.bulk import chunks, insert_many
from companion.store.columns import Record
from companion.store.database import Database, open_club
from companion.store.hidden import Draft
from companion.store.imports import Import, ImportedGame
from companion.store.models import Club, Game, Night, Player
from companion.store.steps import pause_if_due, roomy, step
from companion.wording.language import _

_JOIN_NIGHT = (
    update(Game)
    .where(Game.night_id == bindparam("drafted"))
    .values(
        club_id=bindparam("club"),
        night_id=bindparam("night"),
        position=Game.position + bindparam("after"),
    )
)


class Outdated(Exception):
    """The draft no longer fits the club, and must be made again."""


class _NightsChanged(Exception):
    """The draft is still good, but its games need other places."""


def club_still_there(db: Session, club_id: str) -> Club:
    club = open_club(db, club_id)
    if club is None or club.hidden:
        raise Refusal(_("The club has been deleted."))
    return club


def hand_over(database: Database, draft: Draft, club_id: str, batch: Batch) -> Club:
    while True:
        pause_if_due()
        with database.session() as db:
            club_still_there(db, club_id)
            joins = _joins(db, club_id, batch)
        with suppress(_NightsChanged), step(database, draft.id) as db, roomy(db):
            # Moving comes before the club's lock, so on PostgreSQL nobody waits for it.
            _move(db, draft.id, club_id, joins)
            club = club_still_there(db, club_id)
            # This reader sees the club as it is without the draft's games.
            with database.session() as before:
                _check_fit(before, club_id, batch)
                if _joins(before, club_id, batch) != joins:
                    raise _NightsChanged
                was = take_on_identity(before, club, batch.plan.contents)
            draft.count_write(db)
            _amend(db, club_id, batch, joins)
            batch.complete(db, club_id, was, joined={join["drafted"] for join in joins})
            return club


def _joins(db: Session, club_id: str, batch: Batch) -> list[Record]:
    """The draft's nights that the club has too, and the place after which their games go."""
    nights = select(Night.id, Night.date).where(Night.club_id == club_id).order_by(Night.id.desc())
    dates = dict(db.connection().execute(nights).all())
    by_date = {date: night_id for night_id, date in dates.items()}
    targets = [
        (night, target)
        for night in batch.nights.needed
        if (target := night.origin if night.origin in dates else by_date.get(night.date))
    ]
    lasts = select(Game.night_id, func.max(Game.position)).group_by(Game.night_id)
    last: dict[str, int] = {}
    for chunk in chunks([target for _night, target in targets]):
        last.update(db.connection().execute(lasts.where(Game.night_id.in_(chunk))).all())
    joins = []
    for night, target in targets:
        after = last.get(target, 0)
        joins.append({"drafted": night.id, "club": club_id, "night": target, "after": after})
        last[target] = after + night.last_position
    return joins


def _move(db: Session, draft_id: str, club_id: str, joins: list[Record]) -> None:
    connection = db.connection()
    try:
        if joins:
            connection.execute(_JOIN_NIGHT, joins)
            joined = delete(Night).where(Night.id == bindparam("drafted"))
            connection.execute(joined, [{"drafted": join["drafted"]} for join in joins])
        for table in (Game, Night, Player, Import):
            connection.execute(update(table).filter_by(club_id=draft_id).values(club_id=club_id))
    except IntegrityError as error:
        raise _NightsChanged from error


def _check_fit(db: Session, club_id: str, batch: Batch) -> None:
    standing = select(Import.id).where(Import.club_id == club_id, Import.undone_by.is_(None))
    players = dict(db.execute(select(Player.id, Player.name).filter_by(club_id=club_id)).all())
    newcomers = {player.name.casefold() for player in batch.roster.newcomers}
    if (
        set(db.scalars(standing)) != batch.plan.earlier
        or not events_unchanged(db, batch.events)
        or not batch.roster.members <= players.keys()
        or newcomers.intersection(name.casefold() for name in players.values())
        or (newcomers and len(players) + len(newcomers) > PLAYERS_PER_CLUB)
    ):
        raise Outdated


def _amend(db: Session, club_id: str, batch: Batch, joins: list[Record]) -> None:
    rewrites = [each.rewrite for each in batch.amended]
    if not unchanged(db, [each.was for each in rewrites]):
        raise Outdated
    joined = {join["drafted"]: join for join in joins}
    for each in rewrites:
        if join := joined.get(each.game.get("night_id")):
            each.game.update(night_id=join["night"], position=join["after"] + each.game["position"])
    versions = store_rewrites(db, club_id, rewrites, batch.actor)
    marks = [mark | {"version": versions[mark["game_id"]]} for _rewrite, mark in batch.amended]
    insert_many(db, ImportedGame, marks)
