"""How games stand. Each is scored once after each change, and then remembered."""

import threading
from collections.abc import Hashable, Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from companion.events.results import Score
from companion.store.bulk import chunks
from companion.store.models import Game
from companion.store.sheets import sheet_of

_MOST_KEPT = 10_000

_kept: dict[str, tuple[Hashable, Score]] = {}
_lock = threading.Lock()


def scores_of(db: Session, marks: Mapping[str, Hashable]) -> dict[str, Score]:
    """`marks` has, by each game's id, something that differs whenever the game does."""
    with _lock:
        scores = {
            game_id: known[1]
            for game_id, mark in marks.items()
            if (known := _kept.get(game_id)) and known[0] == mark
        }
    whole = select(Game).options(selectinload(Game.rows))
    for ids in chunks([game_id for game_id in marks if game_id not in scores]):
        for game in db.scalars(whole.where(Game.id.in_(ids))):
            scores[game.id] = Score.of(sheet_of(game), game.seats)
            with _lock:
                _kept.pop(game.id, None)
                _kept[game.id] = marks[game.id], scores[game.id]
                if len(_kept) > _MOST_KEPT:
                    del _kept[next(iter(_kept))]
    return scores
