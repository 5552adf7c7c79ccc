"""A club's nights, a page at a time. The results must be fresh."""

import math
from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from companion.stats.recap import LEFT, Result, night_standings, results_by_night
from companion.store.models import Club, Night
from companion.store.results import GameResult, PlayerResult

NIGHTS_PER_PAGE = 15


@dataclass(frozen=True)
class NightFilter:
    """With both a player and a kind, that player must have played that game."""

    player_id: str | None = None
    kind: str | None = None
    first: date = date.min
    last: date = date.max
    unfinished: bool = False


@dataclass(frozen=True)
class ListedNight:
    night: Night
    results: list[Result]

    @property
    def games(self) -> Counter[str]:
        return Counter(result.kind for result in self.results)

    @property
    def unfinished(self) -> list[Result]:
        return [result for result in self.results if result.left]

    @property
    def players(self) -> set[str]:
        return {each for result in self.results for side in result.sides for each in side if each}

    @property
    def winners(self) -> list[str]:
        return [each.player_id for each in night_standings(self.results) if each.won_the_night]


@dataclass(frozen=True)
class NightsPage:
    nights: list[ListedNight]
    count: int
    number: int
    pages: int

    @property
    def months(self) -> list[tuple[date, list[ListedNight]]]:
        """The nights under the first day of their month."""
        by_month = groupby(self.nights, lambda listed: listed.night.date.replace(day=1))
        return [(month, list(nights)) for month, nights in by_month]


def list_nights(db: Session, club: Club, chosen: NightFilter, page: int = 1) -> NightsPage:
    """The newest first. A page that doesn't exist gives the nearest that does."""
    conditions = _conditions(club, chosen)
    count = db.execute(select(func.count()).select_from(Night).where(*conditions)).scalar_one()
    pages = max(1, math.ceil(count / NIGHTS_PER_PAGE))
    page = min(max(page, 1), pages)
    newest = select(Night).where(*conditions).order_by(Night.date.desc(), Night.id)
    nights = db.scalars(newest.limit(NIGHTS_PER_PAGE).offset((page - 1) * NIGHTS_PER_PAGE)).all()
    results = results_by_night(db, [night.id for night in nights])
    return NightsPage([ListedNight(each, results[each.id]) for each in nights], count, page, pages)


def count_unfinished(db: Session, club: Club) -> int:
    games = select(func.count()).where(GameResult.club_id == club.id, ~GameResult.over, LEFT)
    return db.execute(games).scalar_one()


def _conditions(club: Club, chosen: NightFilter) -> list[ColumnElement[bool]]:
    played: ColumnElement[bool]
    games = select(GameResult.night_id).where(GameResult.night_id == Night.id)
    if chosen.player_id:
        theirs = select(PlayerResult.night_id).where(PlayerResult.player_id == chosen.player_id)
        played = Night.id.in_(
            theirs.where(PlayerResult.kind == chosen.kind) if chosen.kind else theirs
        )
    elif chosen.kind:
        played = games.where(GameResult.kind == chosen.kind).exists()
    else:
        played = games.exists() | (Night.title != "") | (Night.place != "") | (Night.notes != "")
    if chosen.unfinished:
        left = games.where(~GameResult.over, LEFT)
        played &= (left.where(GameResult.kind == chosen.kind) if chosen.kind else left).exists()
    dates = Night.date.between(chosen.first, chosen.last)
    return [Night.club_id == club.id, dates, played]
