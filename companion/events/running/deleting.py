"""Deleting an event from the desk, and restoring it."""

from sqlalchemy.orm import Session

from companion.club.games import mark_deleted
from companion.events.event import Stage
from companion.events.running.settings import delete_event
from companion.scoring.log import Actor
from companion.store.events import ClubEvent
from companion.store.models import Game
from companion.store.neighbours import many_tables


def put_away(db: Session, stored: ClubEvent, actor: Actor, *, deleted: bool) -> None:
    """Deletes or restores it, along with the games that it has started and nobody has begun."""
    if stored.deleted == deleted:
        return
    tables = (
        table for each in stored.rounds if each.stage == Stage.PLAYING for table in each.tables
    )
    with many_tables(db, stored.club_id):
        for table in tables:
            game = db.get(Game, table.game_id) if table.game_id else None
            if game and not game.live_rows and not game.bid:
                mark_deleted(db, game, actor, deleted=deleted)
    delete_event(stored, deleted=deleted)
