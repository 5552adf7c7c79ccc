"""Who is best at one game over a period."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from sqlalchemy.orm import Session

from companion.stats.careers import SETTLED_AFTER, Figures, figures_before, figures_by, rating_of
from companion.stats.scope import Scope
from companion.wording.formats import alphabetical

Mark = tuple[int, ...]


@dataclass(frozen=True)
class Standing:
    """A player's career as the period began, and as it ended."""

    player_id: str
    name: str
    before: Figures
    after: Figures
    rank: int = 0

    @property
    def games(self) -> int:
        return self.after.games - self.before.games

    @property
    def wins(self) -> int:
        return self.after.wins - self.before.wins

    @property
    def average_place(self) -> float:
        return (self.after.places - self.before.places) / self.games

    @property
    def average_sides(self) -> float:
        return (self.after.sides - self.before.sides) / self.games

    @property
    def rating(self) -> int:
        return rating_of(self.after.mu)

    @property
    def rating_change(self) -> int:
        return self.rating - rating_of(self.before.mu)

    @property
    def provisional(self) -> bool:
        return self.after.rated < SETTLED_AFTER


def by_rating(standing: Standing) -> Mark:
    return standing.provisional, -standing.rating


def by_wins(standing: Standing) -> Mark:
    places = standing.after.places - standing.before.places
    return season_mark(standing.wins, standing.games, places)


def season_mark(wins: int, games: int, places: int) -> Mark:
    """`places` is their sum. Nothing from before the season has a say."""
    return -wins, games, places


def standings_in(
    db: Session,
    scope: Scope,
    names: Mapping[str, str],
    mark: Callable[[Standing], Mark] = by_rating,
) -> list[Standing]:
    """Everyone who finished a game, the lowest mark first. Equals share a rank."""
    before = figures_before(db, scope.club_id, scope.kind, scope.first)
    everyone = (
        Standing(player, names.get(player, ""), before.get(player, Figures()), after)
        for player, after in figures_by(db, scope.club_id, scope.kind, scope.last).items()
    )
    played = [standing for standing in everyone if standing.games]
    played.sort(key=lambda standing: (mark(standing), alphabetical(standing.name)))
    ranks: dict[Mark, int] = {}
    return [
        replace(standing, rank=ranks.setdefault(mark(standing), place))
        for place, standing in enumerate(played, 1)
    ]
