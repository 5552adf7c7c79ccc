"""How games stand. Each is scored once after each change, and then remembered."""

from collections.abc import Hashable, Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from companion.events.results import Score
from companion.store.bulk import chunks
from companion.store.models import Game
from companion.store.remembered import Remembered
from companion.store.sheets import sheet_of

_kept = Remembered[Score](most=10_000)


def scores_of(db: Session, marks: Mapping[str, Hashable]) -> dict[str, Score]:
    """`marks` has, by each game's id, something that differs whenever the game does."""
    scores = {id_: kept for id_, mark in marks.items() if (kept := _kept.get(id_, mark))}
    whole = select(Game).options(selectinload(Game.rows))
    for ids in chunks([game_id for game_id in marks if game_id not in scores]):
        for game in db.scalars(whole.where(Game.id.in_(ids))):
            score = Score.of(sheet_of(game), game.seats)
            scores[game.id] = _kept.keep(game.id, marks[game.id], score)
    return scores
