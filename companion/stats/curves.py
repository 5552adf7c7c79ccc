"""How ratings and wins moved over a period."""

import math
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import select, union_all
from sqlalchemy.orm import Session

from companion.stats.careers import rating_of
from companion.stats.scope import Scope
from companion.stats.standings import Standing
from companion.store.results import Career

# All the curves of a chart share these, as several jagged lines can't be followed.
_MOST_STEPS = 80
_Sample = tuple[int, date, float, int]


class Step(NamedTuple):
    """`games` counts from the start of the period."""

    games: int
    date: date
    rating: int


def rating_curves(db: Session, scope: Scope, standings: Sequence[Standing]) -> list[list[Step]]:
    """Each player's rating after each game, or after the first and evenly spaced later ones."""
    return [
        [Step(games, day, rating_of(mu)) for games, day, mu, _wins in curve]
        for curve in _sampled(db, scope, standings)
    ]


def win_curves(
    db: Session, scope: Scope, standings: Sequence[Standing]
) -> list[list[tuple[int, date, int]]]:
    """Like `rating_curves`, with the period's wins so far in the rating's place."""
    return [
        [(games, day, wins) for games, day, _mu, wins in curve]
        for curve in _sampled(db, scope, standings)
    ]


def _sampled(db: Session, scope: Scope, standings: Sequence[Standing]) -> list[list[_Sample]]:
    if not standings:
        return []
    steps = _MOST_STEPS // len(standings)
    samples = (
        select(Career.player_id, Career.games, Career.date, Career.mu, Career.wins).where(
            Career.player_id == each.player_id,
            Career.kind == scope.kind,
            Career.date.between(scope.first, scope.last),
            (Career.games == each.before.games + 1)
            | ((each.after.games - Career.games) % math.ceil(each.games / steps) == 0),
        )
        for each in standings
    )
    curves: dict[str, list[_Sample]] = {each.player_id: [] for each in standings}
    earlier = {each.player_id: each.before for each in standings}
    for player, games, day, mu, wins in db.execute(union_all(*samples)):
        before = earlier[player]
        curves[player].append((games - before.games, day, mu, wins - before.wins))
    return [sorted(curve) for curve in curves.values()]
