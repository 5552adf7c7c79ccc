"""The games that a club has on the go: tonight's, those left unfinished and those deleted."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache, partial

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session, joinedload, selectinload

from companion.club.nights import evening_date, find_tonight
from companion.club.recent_games import recent_games, walked_away
from companion.scoring.many_tables import tables_of
from companion.scoring.table import Table, table_of
from companion.store.columns import now
from companion.store.models import Change, Club, Game, Night, Player
from companion.store.neighbours import IN_PLAY_FOR

_FINISHED_IN_A_HALL, _FEW_FINISHED = 500, 100
_FORGOTTEN_AFTER = timedelta(days=45)
_WHOLE = select(Game).options(selectinload(Game.rows), joinedload(Game.night))


@dataclass(frozen=True)
class Evening:
    """`live` includes a game from an earlier night that has been picked up.

    `unfinished` goes back to `last_night`, the latest before tonight that has a game.
    `came` leaves out the retired. `last_hands()` is when each of tonight's games was last played.
    `unread` counts the finished games that are left out, as an import may bring thousands.
    """

    night: Night | None
    last_night: Night | None
    came: list[str]
    last_hands: Callable[[], dict[str, datetime]]
    live: list[Table]
    finished: list[Table]
    unfinished: list[Table]
    unread: int

    @property
    def finished_count(self) -> int:
        return len(self.finished) + self.unread

    @property
    def playing(self) -> set[str]:
        return {seat for table in self.live for seat in table.game.seats if seat}

    @property
    def turns(self) -> list[Game]:
        """Tonight's games, but for those given up before the first hand."""
        begun = (table for table in self.unfinished if table.sheet.lines)
        games = (table.game for table in (*self.live, *self.finished, *begun))
        return [game for game in games if game.night is self.night]


def evening_of(db: Session, club: Club, *, whole: bool = True) -> Evening:
    """Unless `whole`, it has too few of a hall's finished games to tell whose turn it is."""
    night = find_tonight(db, club)
    today = night.date if night else evening_date(club)
    last_night = _night_before(db, club, today)
    since = max(today - _FORGOTTEN_AFTER, last_night.date if last_night else date.min)
    games, unread = recent_games(db, club, night, _FINISHED_IN_A_HALL if whole else _FEW_FINISHED)
    last_hands = cache(partial(_last_hands, db, night))
    evening = Evening(night, last_night, _came(db, night), last_hands, [], [], [], unread)
    current = [game for game in games if _last_played(game) >= since or _picked_up(game)]
    left = walked_away(games)
    for table in tables_of(db, current):
        game = table.game
        if table.sheet.over:
            if game.night is night:
                evening.finished.append(table)
        elif not game.set_aside and (game.night is night or _picked_up(game)):
            (evening.unfinished if left(game) else evening.live).append(table)
        elif game.night is night or table.sheet.lines:
            evening.unfinished.append(table)
    evening.live.reverse()
    return evening


def evening_mark(db: Session, club: Club) -> str:
    """Differs whenever the games do."""
    recent = select(func.count(), func.sum(Game.version)).where(
        Game.club_id == club.id, ~Game.deleted, Game.changed_at > now() - timedelta(days=2)
    )
    games, versions = db.execute(recent).one()
    return f"{evening_date(club)}.{games}.{versions or 0}{club.era}"


def people_mark(db: Session, club: Club) -> str:
    """Differs whenever the club's name, its players, who came or the night's details do."""
    players = select(Player.id, Player.name, Player.retired, Player.colour).filter_by(
        club_id=club.id
    )
    night = find_tonight(db, club)
    details = night and (night.present, night.title, night.place)
    facts = (
        club.name,
        details,
        [*map(tuple, db.connection().execute(players.order_by(Player.id)).all())],
    )
    return f"{zlib.crc32(ascii(facts).encode()):x}"


def deleted_games(db: Session, club: Club) -> list[Table]:
    games = _WHOLE.where(Game.club_id == club.id, Game.deleted).order_by(Game.changed_at.desc())
    return [table_of(db, game) for game in db.scalars(games)]


def has_deleted_games(db: Session, club: Club) -> bool:
    return bool(db.scalar(select(Game.id).where(Game.club_id == club.id, Game.deleted).limit(1)))


def _night_before(db: Session, club: Club, day: date) -> Night | None:
    played = exists().where(Game.night_id == Night.id, ~Game.deleted)
    nights = select(Night).where(Night.club_id == club.id, Night.date < day, played)
    return db.scalar(nights.order_by(Night.date.desc()).limit(1))


def _came(db: Session, night: Night | None) -> list[str]:
    present = night.present if night else []
    return list(db.scalars(select(Player.id).where(Player.id.in_(present), ~Player.retired)))


def _last_hands(db: Session, night: Night | None) -> dict[str, datetime]:
    saves = select(Game.id, func.max(Change.at)).join(Change).where(Change.action == "record")
    return dict(db.execute(saves.where(Game.night == night).group_by(Game.id)).all())


def _last_played(game: Game) -> date:
    taken_up_later = game.changed_at - game.started_at > IN_PLAY_FOR
    later = evening_date(game.club, game.changed_at) if taken_up_later else date.min
    return max(game.night.date, later)


def _picked_up(game: Game) -> bool:
    """An import, too, is a recent change to an old night, but it starts the game as well."""
    return game.started_at < now() - IN_PLAY_FOR < game.changed_at
