"""Making one player of two that are the same person."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from sqlalchemy import ColumnElement, String, cast, select, update
from sqlalchemy.orm import InstrumentedAttribute, Session

from companion.club.entered import check_entered_apart, merge_entered
from companion.club.other_names import remember_names
from companion.club.players import refresh_open_tables
from companion.limits import Refusal
from companion.scoring.log import Actor
from companion.stats.results import catch_up_in_steps
from companion.store.bulk import FEW, chunks, insert_many
from companion.store.columns import Record, Seats
from companion.store.database import Database
from companion.store.models import Change, Club, Game, GameRow, Night, Player
from companion.store.steps import changed_since, game_versions, in_steps, step
from companion.wording.language import _


class SatTogether(Refusal):
    def __init__(self, one: Player, other: Player, game_id: str) -> None:
        super().__init__(
            _("%(one)s and %(other)s have sat in the same game, so they can't be one person.")
            % {"one": one.name, "other": other.name}
        )
        self.game_id = game_id


def check_merge(db: Session, duplicate: Player, kept: Player) -> list[str]:
    """Returns the games of `duplicate`. Deleted games and rows count, as they can be restored."""
    if duplicate.id == kept.id:
        raise Refusal(_("Choose another player to merge with."))
    game_ids = _games_apart(db, duplicate, kept, Game.club_id == duplicate.club_id)
    check_entered_apart(db, duplicate, kept)
    return game_ids


def merge_players(db: Session, club: Club, actor: Actor, duplicate: Player, kept: Player) -> None:
    """Gives `kept` every game and night of `duplicate`, and removes `duplicate`."""
    for game_ids in chunks(check_merge(db, duplicate, kept)):
        _merge_games(db, actor, duplicate, kept, game_ids)
    _merge_nights(db, duplicate, kept, Night.club_id == club.id)
    _remove(db, club, duplicate, kept)


def merge_in_steps(database: Database, actor: Actor, duplicate: Player, kept: Player) -> None:
    """The same in short transactions. Once it has begun, a sweep finishes it after a kill."""
    club_id = duplicate.club_id
    with database.session() as db:
        versions, game_ids = game_versions(db, club_id), check_merge(db, duplicate, kept)
        came = select(Night.id).where(Night.club_id == club_id, _holds(Night.present, duplicate))
        night_ids = db.scalars(came).all()
    intent = {"into": kept.id, "by": asdict(actor)}

    def if_due(work: Callable[..., None], db: Session, piece: object) -> None:
        # Another process may have finished the job, or a restore called it off.
        one, other = db.get(Player, duplicate.id), db.get(Player, kept.id)
        if one and other and one.merging == intent:
            work(db, one, other, piece)

    def games(db: Session, one: Player, other: Player, ids: Sequence[str]) -> None:
        _merge_games(db, actor, one, other, _games_apart(db, one, other, Game.id.in_(ids)))
        versions.update(db.execute(select(Game.id, Game.version).where(Game.id.in_(ids))).all())

    def end(db: Session, one: Player, other: Player, _piece: object) -> None:
        for ids in chunks(changed_since(db, club_id, versions)):
            games(db, one, other, ids)
        _merge_nights(db, one, other, Night.club_id == club_id)
        _remove(db, db.get_one(Club, club_id), one, other)

    _note_intent(database, duplicate, intent)
    try:
        in_steps(database, club_id, partial(if_due, games), chunks(game_ids, FEW))
        nights = (Night.id.in_(ids) for ids in chunks(night_ids, FEW))
        in_steps(database, club_id, partial(if_due, _merge_nights), nights)
        # The results must have gone before the player, who would take them all at once.
        catch_up_in_steps(database, club_id)
        with step(database, club_id) as db:
            if_due(end, db, None)
    except Refusal:
        _note_intent(database, duplicate, None)
        raise


def finish_merging(database: Database) -> None:
    with database.session() as db:
        begun = [
            (player, db.get(Player, player.merging["into"]), Actor(**player.merging["by"]))
            for player in db.scalars(select(Player).where(Player.merging.is_not(None))).all()
            if player.merging
        ]
    for duplicate, kept, actor in begun:
        with suppress(Refusal):
            if kept:
                merge_in_steps(database, actor, duplicate, kept)
                continue
        _note_intent(database, duplicate, None)


def _note_intent(database: Database, duplicate: Player, intent: Record | None) -> None:
    with step(database, duplicate.club_id) as db:
        db.execute(update(Player).filter_by(id=duplicate.id).values(merging=intent))


def _games_apart(
    db: Session, duplicate: Player, kept: Player, among: ColumnElement[bool]
) -> list[str]:
    """Those of `duplicate`, the latest first. Raises SatTogether if `kept` sat in one of them.

    A deleted game with no hands was a false start, and proves nothing.
    """
    played = ~Game.deleted | Game.rows.any(GameRow.deleted_version.is_(None))
    theirs = select(Game.id, _sat(kept) & played).where(among, _sat(duplicate))
    games = db.execute(theirs.order_by(Game.changed_at.desc())).all()
    if shared := [game_id for game_id, together in games if together]:
        raise SatTogether(duplicate, kept, min(shared))
    return [game_id for game_id, _together in games]


def _merge_games(
    db: Session, actor: Actor, duplicate: Player, kept: Player, game_ids: Sequence[str]
) -> None:
    players = select(Player.id, Player.name).filter_by(club_id=kept.club_id)
    names: dict[str | None, str] = dict(db.execute(players).all())
    lines = []
    for game in db.scalars(select(Game).where(Game.id.in_(game_ids))).all():
        before, game.seats = game.seats, _merged(game.seats, duplicate, kept)
        game.version, game.stale = game.version + 1, True
        # This isn't play, so the game's time stays. Phones look again when the merge ends.
        lines.append(
            {"game_id": game.id, "version": game.version, "action": "seats"}
            | {"who": actor.name, "phone": actor.phone}
            | {"before": {"names": [names.get(seat) for seat in before]}}
            | {"after": {"names": [names.get(seat) for seat in game.seats]}}
        )
    insert_many(db, Change, lines)
    rows = select(GameRow.id, GameRow.seats).where(GameRow.game_id.in_(game_ids))
    found = db.execute(rows.where(_holds(GameRow.seats, duplicate)))
    if changes := [{"id": id_, "seats": _merged(seats, duplicate, kept)} for id_, seats in found]:
        db.execute(update(GameRow), changes)


def _merge_nights(db: Session, duplicate: Player, kept: Player, among: ColumnElement[bool]) -> None:
    for night in db.scalars(select(Night).where(among, _holds(Night.present, duplicate))).all():
        came = (kept.id if each == duplicate.id else each for each in night.present)
        night.present = list(dict.fromkeys(came))


def _remove(db: Session, club: Club, duplicate: Player, kept: Player) -> None:
    kept.retired = kept.retired and duplicate.retired
    merge_entered(db, duplicate, kept)
    remember_names(db, club, dict.fromkeys((*duplicate.other_names, duplicate.name), kept.id))
    db.delete(duplicate)
    refresh_open_tables(db, club)


def _merged(seats: Sequence[str | None], duplicate: Player, kept: Player) -> Seats:
    """Where both have a seat, the duplicate's goes to a guest."""
    heir = None if kept.id in seats else kept.id
    return [heir if seat == duplicate.id else seat for seat in seats]


def _sat(player: Player) -> ColumnElement[bool]:
    return _holds(Game.seats, player) | Game.rows.any(_holds(GameRow.seats, player))


def _holds(ids: InstrumentedAttribute[Sequence[str | None]], player: Player) -> ColumnElement[bool]:
    # Searching the JSON as text works alike on SQLite and PostgreSQL.
    return cast(ids, String).contains(f'"{player.id}"', autoescape=True)
