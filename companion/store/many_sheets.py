"""Scoring stored games by the hundred, without the cost of an object for each row."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import String, bindparam, cast, select
from sqlalchemy.orm import Session

from companion.engine.rows import Row
from companion.engine.ruleset import Ruleset
from companion.engine.sheet import Sheet, read_entry, score_sheet
from companion.store.columns import Seats
from companion.store.models import Game, GameRow
from companion.store.sheets import first_ruleset_of

# What `Scorer.score` needs of each game.
FACTS = (Game.id, Game.version, Game.kind, Game.options, Game.seats, Game.first_dealer)
_REMEMBERED = 20_000
_ROWS = (
    select(GameRow.game_id, cast(GameRow.seats, String), cast(GameRow.entry, String))
    .add_columns(GameRow.dealer, GameRow.note)
    .where(GameRow.game_id.in_(bindparam("ids", expanding=True)), GameRow.deleted_version.is_(None))
    .order_by(GameRow.game_id, GameRow.position)
)


class ScoredGame(NamedTuple):
    """A game at one version, and who sat there for each line of its sheet."""

    version: int
    sheet: Sheet
    seatings: Sequence[Seats]


class Scorer:
    """Lasts for one job, in which it reads a hand or a seating that recurs only once."""

    def __init__(self) -> None:
        self._seats = lru_cache(_REMEMBERED)(json.loads)
        self._row = lru_cache(_REMEMBERED)(self._read)
        self._numbers: dict[Ruleset, int] = {}
        self._rulesets: list[Ruleset] = []

    def score(self, db: Session, games: Sequence[Any]) -> dict[str, ScoredGame]:
        stored = defaultdict(list)
        if games:
            for game_id, *row in db.connection().execute(_ROWS, {"ids": [g.id for g in games]}):
                stored[game_id].append(row)
        scored = {}
        for game in games:
            ruleset, rows = first_ruleset_of(game), stored[game.id]
            # A ruleset is slow to hash, so the rows go by its number.
            number = self._numbers.setdefault(ruleset, len(self._rulesets))
            if number == len(self._rulesets):
                self._rulesets.append(ruleset)
            read = [self._row(number, entry, dealer, note) for _seats, entry, dealer, note in rows]
            sheet = score_sheet(ruleset, read, game.first_dealer)
            scored[game.id] = ScoredGame(game.version, sheet, [self._seats(row[0]) for row in rows])
        return scored

    def _read(self, number: int, entry: str, dealer: int | None, note: str) -> Row:
        return Row(read_entry(self._rulesets[number], json.loads(entry)), dealer, note)
