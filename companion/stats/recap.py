"""A night's standings, and who won it. The results must be fresh."""

import json
from bisect import bisect
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from sqlalchemy import Text, case, cast, select
from sqlalchemy.orm import Session

from companion.store.events import at_a_table
from companion.store.results import GameResult

LEFT = case((GameResult.over, False), else_=~at_a_table(GameResult.game_id))


class Result(NamedTuple):
    """One that is `left` unfinished can be picked up, as no event has a say in it."""

    game_id: str
    kind: str
    sides: tuple[tuple[str | None, ...], ...]
    places: tuple[int, ...]
    over: bool
    left: bool = False


@dataclass
class Standing:
    """`opponents` counts everyone on another side, game by game; `beaten` those placed lower."""

    player_id: str
    games: int = 0
    wins: int = 0
    beaten: int = 0
    opponents: int = 0
    place: int = 0

    @property
    def merit(self) -> tuple[int, Fraction]:
        return self.wins, Fraction(self.beaten, self.opponents)

    @property
    def won_the_night(self) -> bool:
        return self.place == 1 and self.wins > 0


def results_by_night(db: Session, night_ids: Collection[str]) -> dict[str, list[Result]]:
    """Each night's games, in the order they were played."""
    result = GameResult
    texts = (cast(result.sides, Text), cast(result.places, Text))
    wanted = (
        select(result.night_id, result.game_id, result.kind, result.over, LEFT, *texts)
        .where(result.night_id.in_(night_ids))
        .order_by(result.position, result.game_id)
    )
    # An undated import puts thousands of games in one night, many of them seated and placed alike.
    sides_in = cache(lambda text: tuple(map(tuple, json.loads(text))))
    places_in = cache(lambda text: tuple(json.loads(text)))
    results: dict[str, list[Result]] = {night_id: [] for night_id in night_ids}
    for night_id, game_id, kind, over, left, sides, places in db.connection().execute(wanted).all():
        read = Result(game_id, kind, sides_in(sides), places_in(places), over, left)
        results[night_id].append(read)
    return results


def night_standings(results: Iterable[Result]) -> list[Standing]:
    """By wins, then by the share of opponents beaten. Guests and unfinished games are left out."""
    by_player: dict[str, Standing] = {}
    for result in results:
        if result.over:
            _count(result, by_player)
    standings = sorted(by_player.values(), key=lambda standing: standing.merit, reverse=True)
    for index, standing in enumerate(standings):
        level = index and standing.merit == standings[index - 1].merit
        standing.place = standings[index - 1].place if level else index + 1
    return standings


def _count(result: Result, by_player: dict[str, Standing]) -> None:
    size, sides = len(result.sides[0]), len(result.sides)
    in_order = sorted(result.places)
    for players, place in zip(result.sides, result.places, strict=True):
        for player in filter(None, players):
            standing = by_player.get(player) or by_player.setdefault(player, Standing(player))
            standing.games += 1
            standing.wins += place == 1
            standing.beaten += size * (sides - bisect(in_order, place))
            standing.opponents += size * (sides - 1)
