"""Replaying careers from the first day that changed, a piece at a time."""

from collections.abc import Callable
from datetime import date
from functools import partial

from msgspec.json import decode
from sqlalchemy import Text, cast, delete, select, tuple_
from sqlalchemy.orm import Session

from companion.stats.careers import Figures, figures_by, move_on
from companion.store.bulk import MANY, insertion_of_tuples
from companion.store.columns import new_id
from companion.store.models import Player
from companion.store.results import Career, GameResult, Replay

_CLEARED_AT_ONCE = 20 * MANY
_COLUMNS = ("player_id", "kind", "date", "game_id", "place", *Figures._fields)


def is_replaying(db: Session, club_id: str) -> bool:
    return db.scalar(select(Replay.kind).filter_by(club_id=club_id).limit(1)) is not None


def outdate_careers(db: Session, club_id: str, kind: str, day: date) -> None:
    replay = db.get(Replay, (club_id, kind)) or Replay(club_id=club_id, kind=kind, since=day)
    if day <= replay.since:
        replay.since, replay.done = day, None
    replay.token = new_id()
    db.add(replay)
    db.flush()


def next_replay(db: Session, club_id: str) -> Callable[[Session], None] | None:
    """Only reads, and returns what writes the next piece. No game of the club may be stale."""
    replay = db.scalar(select(Replay).filter_by(club_id=club_id).order_by(Replay.kind).limit(1))
    if replay is None:
        return None
    if replay.done is None:
        return partial(_clear, club_id, replay.kind)
    result, kind, token = GameResult, replay.kind, replay.token
    as_text = cast(result.sides, Text), cast(result.places, Text)
    finished = (
        select(result.game_id, result.date, *as_text, result.rated)
        .where(result.club_id == club_id, result.kind == kind, result.over)
        .where(result.date >= replay.since)
        .order_by(result.date, result.position, result.game_id)
    )
    games = db.connection().execute(finished.offset(replay.done).limit(MANY)).all()
    careers, since, done = figures_by(db, club_id, kind, date.max), replay.since, replay.done
    rows = []
    for game_id, day, sides, places, rated in games:
        since, done = day, done + 1 if day == since else 1
        for player, place in move_on(careers, decode(sides), decode(places), rated=rated):
            rows.append((player, kind, day, game_id, place, *careers[player]))

    insert = rows and insertion_of_tuples(db.get_bind().dialect, Career, _COLUMNS, rows)

    def write(writer: Session) -> None:
        current = writer.get(Replay, (club_id, kind))
        players = writer.scalars(select(Player.id).filter_by(club_id=club_id))
        if current and current.token == token and not careers.keys() - set(players):
            if insert:
                insert(writer.connection())
            current.since, current.done, current.token = since, done, new_id()
            if len(games) < MANY:
                writer.delete(current)
            writer.flush()

    return write


def _clear(club_id: str, kind: str, db: Session) -> None:
    replay = db.get(Replay, (club_id, kind))
    if replay and replay.done is None:
        players = select(Player.id).where(Player.club_id == club_id)
        outdated = Career.player_id.in_(players) & (Career.kind == kind)
        outdated &= Career.date >= replay.since
        key = (Career.player_id, Career.kind, Career.date, Career.games)
        rows, connection = select(*key).where(outdated), db.connection()
        if connection.execute(rows.offset(_CLEARED_AT_ONCE).limit(1)).first():
            connection.execute(delete(Career).where(tuple_(*key).in_(rows.limit(_CLEARED_AT_ONCE))))
        else:
            connection.execute(delete(Career).where(outdated))
            replay.done, replay.token = 0, new_id()
            db.flush()
