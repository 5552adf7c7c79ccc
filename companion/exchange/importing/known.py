"""Reading those of a club's games that a file's games may be."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload, selectinload

from companion.exchange.importing.likeness import ONE_NIGHT
from companion.exchange.importing.outline import Known, Outline, Table, people_key, table_key
from companion.store.bulk import chunks
from companion.store.imports import Import, ImportedGame
from companion.store.many_sheets import FACTS, Scorer
from companion.store.models import Game, Night
from companion.store.results import GameResult

_WHOLE = select(Game).options(selectinload(Game.rows), joinedload(Game.night))


def whole_games(db: Session, ids: Sequence[str]) -> Iterator[Game]:
    for chunk in chunks(ids):
        yield from db.scalars(_WHOLE.where(Game.id.in_(chunk)))


def imported_games(db: Session, club_id: str) -> list[tuple[str, Known]]:
    """As their files had them, each after its origin. The earliest first."""
    mark = ImportedGame
    marks = (
        select(mark.origin, mark.game_id, mark.written, Game.deleted, mark.import_id)
        .join(Game, Game.id == mark.game_id)
        .join(Import, Import.id == mark.import_id)
        .where(Game.club_id == club_id)
        .order_by(Import.at)
    )
    return [
        (origin, Known(game_id, Outline.from_record(written), deleted, source))
        for origin, game_id, written, deleted, source in db.execute(marks)
    ]


def standing_games(
    db: Session,
    club_id: str,
    names: Mapping[str | None, str],
    wanted: Sequence[Outline],
    claimed: Collection[str],
    imported: Collection[str],
) -> Iterator[Known]:
    """As they are now. Scores only those that have the night or the players of a wanted one.

    One that was `imported` is also known as its file had it, so then the totals must agree too.
    """
    games = (
        select(*FACTS, Game.stale, Night.date, GameResult.totals)
        .join(Night, Night.id == Game.night_id)
        .outerjoin(GameResult, GameResult.game_id == Game.id)
        .where(Game.club_id == club_id, ~Game.deleted)
    )
    free = [game for game in db.execute(games) if game.id not in claimed]
    sought = _Sought(wanted if free else ())
    likely, scorer = [], Scorer()
    for game in free:
        totals = game.totals if game.id in imported and not game.stale else None
        if sought.may_be(table_key(game.kind, map(names.get, game.seats)), game.date, totals):
            likely.append(game)
    for chunk in chunks(likely):
        scored = scorer.score(db, chunk)
        for game in chunk:
            sheet = scored[game.id].sheet
            yield Known(game.id, Outline.of(sheet, map(names.get, game.seats), game.date))


class _Sought:
    def __init__(self, wanted: Sequence[Outline]) -> None:
        self._came: dict[tuple[str, int | None], set[str]] = defaultdict(set)
        self._totals: dict[Table, set[tuple[int, ...]]] = defaultdict(set)
        for outline in wanted:
            day = outline.date.toordinal() if outline.date else None
            self._came[outline.table[0], day].update(outline.names)
            self._totals[outline.people].add(tuple(sorted(outline.totals)))

    def may_be(self, table: Table, date: dt.date, totals: Sequence[int] | None) -> bool:
        """One name may be spelt in another way. With no `totals`, they may be any."""
        (kind, names), day = table, date.toordinal()
        days = {None, *(day + sign * apart for apart in ONE_NIGHT for sign in (1, -1))}
        for came in filter(None, (self._came.get((kind, each)) for each in days)):
            if len(set(names) - came - {""}) <= 1 or came == {""}:
                return True
        ends = self._totals.get(people_key(table))
        return ends is not None and (totals is None or tuple(sorted(totals)) in ends)
