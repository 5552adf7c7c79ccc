"""What a club's big screen shows, a screenful at a time. The results must be fresh."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from companion.club.evening import evening_of
from companion.scoring.many_tables import tables_of
from companion.scoring.table import Table
from companion.stats.recap import Standing, night_standings, results_by_night
from companion.store.columns import now
from companion.store.models import Change, Club, Game, Night
from companion.store.names import faces_by_id
from companion.store.neighbours import IN_PLAY_FOR
from companion.store.results import GameResult
from companion.wording.faces import Face
from companion.wording.formats import alphabetical

T = TypeVar("T")

WINNER_SHOWN_FOR = timedelta(seconds=90)
# Time alone changes what is in play, and no mark shows that.
_GOOD_FOR = timedelta(minutes=5)
_MOST_WINNERS = 12
_STANDINGS_AT_ONCE = 10


@dataclass(frozen=True)
class Screen:
    """`night` is tonight, or with no `tables` the latest that has a result.

    `until` is when it is out of date even if nothing has been saved.
    """

    tables: list[Table]
    night: Night | None
    is_tonight: bool
    standings: list[Standing]
    faces: dict[str, Face]
    until: datetime

    @property
    def table_pages(self) -> list[Sequence[Table]]:
        crowded = any(len(table.ruleset.sides) > 4 for table in self.tables)
        return _pages(self.tables, 4 if crowded else 6)

    @property
    def standing_pages(self) -> list[Sequence[Standing]]:
        return _pages(self.standings, _STANDINGS_AT_ONCE)

    @property
    def winners(self) -> list[Face]:
        return [self.faces[each.player_id] for each in self.standings if each.won_the_night]


def screen_of(db: Session, club: Club) -> Screen:
    evening = evening_of(db, club, whole=False)
    won = _just_won(db, club, evening.night)
    tables = sorted([*evening.live, *won], key=lambda table: table.game.started_at)
    night = evening.night if tables else _latest_with_a_result(db, club)
    standings = night_standings(results_by_night(db, [night.id])[night.id]) if night else []
    faces = faces_by_id(db, (each.player_id for each in standings))
    standings.sort(key=lambda each: (each.place, alphabetical(faces[each.player_id].name)))
    until = min([now() + _GOOD_FOR, *(each.game.changed_at + WINNER_SHOWN_FOR for each in won)])
    return Screen(tables, night, night is evening.night, standings, faces, until)


def _just_won(db: Session, club: Club, tonight: Night | None) -> list[Table]:
    """Tonight's games, and older ones that were picked up and played to the end."""
    since = now() - WINNER_SHOWN_FOR
    played = exists().where(Change.game_id == Game.id, Change.action == "record", Change.at > since)
    lately = select(Game).where(
        Game.club_id == club.id,
        Game.deleted.in_([False]),
        Game.changed_at > since,
        exists().where(GameResult.game_id == Game.id, GameResult.over),
        (Game.night == tonight) | ((Game.started_at < now() - IN_PLAY_FOR) & played),
    )
    games = db.scalars(lately.order_by(Game.changed_at.desc()).limit(_MOST_WINNERS))
    return [table for table in tables_of(db, games.all()) if table.sheet.over]


def _latest_with_a_result(db: Session, club: Club) -> Night | None:
    result = exists().where(GameResult.night_id == Night.id, GameResult.over)
    nights = select(Night).where(Night.club_id == club.id, result)
    return db.scalar(nights.order_by(Night.date.desc(), Night.id).limit(1))


def _pages(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few as will do, and evenly filled.

    >>> _pages("abcdefg", 6), _pages("", 6)
    (['abcd', 'efg'], [])
    """
    size = math.ceil(len(items) / math.ceil(len(items) / most)) if items else most
    return [items[start : start + size] for start in range(0, len(items), size)]
