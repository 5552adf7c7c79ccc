"""A whole room's tables. Each is scored once after each change, however many look at it."""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from companion.scoring.table import Table
from companion.store.bulk import chunks
from companion.store.many_sheets import ScoredGame, Scorer
from companion.store.models import Game
from companion.store.names import faces_by_id
from companion.store.remembered import Remembered, mark_of

_scored = Remembered[tuple[ScoredGame, frozenset[str]]](most=3000)


def tables_of(db: Session, games: Sequence[Game]) -> list[Table]:
    """Their `people` leave out anyone who sat only in a hand that has been deleted."""
    db.flush()
    marks = {game.id: mark_of(game) for game in games}
    known = {id_: kept for id_, mark in marks.items() if (kept := _scored.get(id_, mark))}
    scorer = Scorer()
    for changed in chunks([game for game in games if game.id not in known]):
        for game, scored in zip(changed, scorer.score(db, changed).values(), strict=True):
            seated = frozenset(filter(None, set(game.seats).union(*scored.seatings)))
            known[game.id] = _scored.keep(game.id, marks[game.id], (scored, seated))
    faces = faces_by_id(db, (player for _, seated in known.values() for player in seated))
    tables = []
    for game in games:
        scored, seated = known[game.id]
        people = {id_: faces[id_] for id_ in seated if id_ in faces}
        tables.append(Table(game, scored.sheet, people, scored.seatings))
    return tables
