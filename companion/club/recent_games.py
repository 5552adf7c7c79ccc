"""Finding the games that an evening is made of, at a cost that no import can raise by much."""

from collections import defaultdict
from collections.abc import Callable
from itertools import takewhile

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session, selectinload

from companion.store.models import Club, Game, Night
from companion.store.results import GameResult

# Older unfinished games are found under their nights.
_GAMES_SEARCHED, _SET_ASIDE_SHOWN = 20, 3
_MOST_OPEN = 1500
_KNOWN_OVER = ~Game.stale & exists().where(GameResult.game_id == Game.id, GameResult.over)


def recent_games(
    db: Session, club: Club, night: Night | None, most_finished: int
) -> tuple[list[Game], int]:
    """Tonight's, and the latest others that may be unfinished. Also how many it leaves unread."""
    latest = select(Game.id).where(Game.club_id == club.id, ~Game.deleted)
    latest = latest.order_by(Game.changed_at.desc())
    earlier = [
        *db.scalars(latest.limit(_GAMES_SEARCHED)),
        *db.scalars(latest.where(Game.set_aside).limit(_SET_ASIDE_SHOWN)),
    ]
    wanted, unread = Game.id.in_(earlier) & ~_KNOWN_OVER, 0
    if night:
        tonight = select(Game.id).where(Game.night_id == night.id, ~Game.deleted)
        over = tonight.where(_KNOWN_OVER)
        last = over.order_by(Game.started_at.desc(), Game.position.desc()).limit(most_finished)
        # Those that have been played here come before those that have only been imported.
        played_first = (Game.version > 1).desc(), Game.changed_at.desc(), Game.position.desc()
        others = tonight.where(~_KNOWN_OVER).order_by(*played_first).limit(_MOST_OPEN)
        if len(finished := db.scalars(last).all()) == most_finished:
            unread = db.execute(over.with_only_columns(func.count())).scalar_one() - most_finished
        wanted |= Game.id.in_([*finished, *db.scalars(others)])
    found = db.scalars(select(Game).where(wanted).options(selectinload(Game.night)))
    return sorted(found, key=lambda game: (game.night.date, game.position), reverse=True), unread


def walked_away(games: list[Game]) -> Callable[[Game], bool]:
    """Whether most of a game's players have sat down to others since anything happened in it."""
    by_id, by_player = {game.id: game for game in games}, defaultdict(list)
    for game in sorted(games, key=lambda game: game.started_at, reverse=True):
        for player in filter(None, game.seats):
            by_player[player].append(game)

    def went_on(game: Game, others: list[Game]) -> bool:
        later = takewhile(lambda other: other.started_at > game.changed_at, others)
        return any(other is not game and other.night.date >= game.night.date for other in later)

    def is_left(game: Game) -> bool:
        gone = sum(went_on(game, by_player[player]) for player in filter(None, game.seats))
        rematch = by_id.get(game.rematch_id or "")
        return 2 * gone > len(game.seats) or went_on(game, [rematch] if rematch else [])

    return is_left
