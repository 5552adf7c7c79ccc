"""What Tonight looks back on: who won last time, and who might play again."""

from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from companion.club.evening import Evening
from companion.scoring.many_tables import tables_of
from companion.scoring.table import Table, table_of
from companion.stats.recap import Result, night_standings, results_by_night
from companion.store.models import Game, Night, Player
from companion.store.names import faces_by_id
from companion.wording.faces import Face
from companion.wording.formats import alphabetical

# More than a hall plays in a night. An import may put thousands on one date.
_MOST_GAMES = 150
# Tonight reads these after every hand, until a page of figures stores them.
_MOST_SCORED = 30


@dataclass(frozen=True)
class NightWon:
    """Each of the `winners` has so many `wins`."""

    night: Night
    games: int
    winners: list[Face]
    wins: int


def who_won(db: Session, night: Night) -> NightWon:
    """Scores the games whose stored results are out of date, so Tonight never waits to write."""
    changed = select(Game).where(Game.night_id == night.id, Game.stale).limit(_MOST_SCORED + 1)
    stale = {game.id: game for game in db.scalars(changed)}
    if len(stale) > _MOST_SCORED:
        games = select(func.count()).where(Game.night_id == night.id, ~Game.deleted)
        return NightWon(night, db.execute(games).scalar_one(), [], 0)
    stored = results_by_night(db, [night.id])[night.id]
    results = [result for result in stored if result.game_id not in stale]
    results += map(_result, tables_of(db, [game for game in stale.values() if not game.deleted]))
    best = [standing for standing in night_standings(results) if standing.won_the_night]
    faces = faces_by_id(db, (standing.player_id for standing in best))
    winners = sorted(faces.values(), key=lambda face: alphabetical(face.name))
    return NightWon(night, len(results), winners, best[0].wins if best else 0)


def same_again(db: Session, evening: Evening, me: str | None) -> Table | None:
    """My latest game, or else the club's, unless one of its players has retired or isn't here."""
    games = _latest_games(db, evening.night) or _latest_games(db, evening.last_night)
    ids = {game.id for game in games}
    games = [game for game in games if game.rematch_id not in ids and any(game.seats)]
    if not games:
        return None
    game = next((game for game in games if me and me in game.seats), games[0])
    players = set(filter(None, game.seats))
    at_hand = evening.came or db.scalars(
        select(Player.id).where(Player.id.in_(players), ~Player.retired)
    )
    return table_of(db, game) if players <= set(at_hand) else None


def _latest_games(db: Session, night: Night | None) -> list[Game]:
    if night is None:
        return []
    games = select(Game).where(Game.night_id == night.id, ~Game.deleted)
    return list(db.scalars(games.order_by(Game.position.desc()).limit(_MOST_GAMES)))


def _result(table: Table) -> Result:
    game, sheet, seats = table.game, table.sheet, table.credited_seats
    sides = tuple(tuple(seats[seat] for seat in side) for side in sheet.ruleset.sides)
    return Result(game.id, game.kind, sides, sheet.places, sheet.over)
