"""Ratings and running figures, replayed game by game in the order they were played."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Date, Select, String, bindparam, select, tuple_
from sqlalchemy.orm import Session, aliased

from companion.stats.skill import FIRST_MU, FIRST_SIGMA, after_a_game
from companion.store.columns import Seats
from companion.store.models import Player
from companion.store.results import Career

_START, _SCALE = 1000, 10
# A rating that rests on fewer games is provisional.
SETTLED_AFTER = 5


class Figures(NamedTuple):
    """A career so far. The defaults are a newcomer's, and a guest's."""

    games: int = 0
    wins: int = 0
    places: int = 0
    sides: int = 0
    streak: int = 0
    rated: int = 0
    mu: float = FIRST_MU
    sigma: float = FIRST_SIGMA


_NEWCOMER = Figures()


def rating_of(mu: float) -> int:
    """The estimate of skill, scaled so that everyone starts at 1000."""
    return _START + round((mu - FIRST_MU) * _SCALE)


def figures_by(db: Session, club_id: str, kind: str, day: date) -> dict[str, Figures]:
    """Each player's career at the end of a day, for those who had one."""
    latest = db.execute(latest_rows(), {"club_id": club_id, "kind": kind, "day": day})
    return {row[0]: Figures._make(row[1:]) for row in latest}


def figures_before(db: Session, club_id: str, kind: str, day: date) -> dict[str, Figures]:
    if day == date.min:
        return {}
    return figures_by(db, club_id, kind, date.fromordinal(day.toordinal() - 1))


def move_on(
    careers: dict[str, Figures], sides: Sequence[Seats], places: Sequence[int], *, rated: bool
) -> list[tuple[str, int]]:
    """Moves each player's career on by one game, and gives them with their places."""
    skills = [[careers.get(player or "", _NEWCOMER)[-2:] for player in side] for side in sides]
    placed, count = [], len(sides)
    after = after_a_game(skills, places) if rated else skills
    for side, news, place in zip(sides, after, places, strict=True):
        won = place == 1
        for player, (mu, sigma) in zip(side, news, strict=True):
            if player:
                games, wins, total, met, streak, ratings, _, _ = careers.get(player, _NEWCOMER)
                run = streak + 1 if won else 0
                careers[player] = Figures(
                    games + 1,
                    wins + won,
                    total + place,
                    met + count,
                    run,
                    ratings + rated,
                    mu,
                    sigma,
                )
                placed.append((player, place))
    return placed


@cache
def latest_rows(back: int = 0) -> Select[Any]:
    """Each player's last row, or one `back` from it. A long career makes it no slower."""
    club_id, kind = bindparam("club_id", type_=String), bindparam("kind", type_=String)
    day = bindparam("day", type_=Date)
    earlier = aliased(Career)
    last = (
        select(earlier.player_id, earlier.kind, earlier.date, earlier.games)
        .where(earlier.player_id == Player.id, earlier.kind == kind, earlier.date <= day)
        .order_by(earlier.date.desc(), earlier.games.desc())
        .limit(1)
        .offset(back)
        .correlate(Player)
        .scalar_subquery()
    )
    key = tuple_(Career.player_id, Career.kind, Career.date, Career.games)
    columns = (getattr(Career, name) for name in Figures._fields)
    return select(Player.id, *columns).join(Career, key == last).where(Player.club_id == club_id)
