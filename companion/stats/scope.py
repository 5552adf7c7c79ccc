"""Which of a club's games a page of statistics is about."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from sqlalchemy import extract, func, select
from sqlalchemy.orm import Session

from companion.store.results import GameResult


@dataclass(frozen=True)
class Scope:
    """Both dates are included."""

    club_id: str
    kind: str
    first: date = date.min
    last: date = date.max


@dataclass(frozen=True)
class Activity:
    """How many games of each kind a club has begun, and in which years, the latest first."""

    games: Counter[str]
    years: list[int]


def activity_of(
    db: Session, club_id: str, first: date = date.min, last: date = date.max
) -> Activity:
    by_day = (
        select(GameResult.kind, GameResult.date, func.count().label("games"))
        .where(GameResult.club_id == club_id, GameResult.date.between(first, last))
        .group_by(GameResult.kind, GameResult.date)
        .subquery()
    )
    year = extract("year", by_day.c.date)
    by_year = select(by_day.c.kind, year, func.sum(by_day.c.games)).group_by(by_day.c.kind, year)
    games: Counter[str] = Counter()
    years = set()
    for kind, number, count in db.execute(by_year):
        games[kind] += int(count)
        years.add(int(number))
    return Activity(games, sorted(years, reverse=True))


def finished_games(db: Session, scope: Scope) -> int:
    counted = select(func.count()).where(
        GameResult.club_id == scope.club_id,
        GameResult.kind == scope.kind,
        GameResult.date.between(scope.first, scope.last),
        GameResult.over,
    )
    return db.execute(counted).scalar_one()
