"""Who is first at each game in a season. Nothing is stored, so a correction changes it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import case, func, select
from sqlalchemy.orm import Session

from companion.games.registry import GAMES
from companion.stats.standings import season_mark
from companion.store.models import Player
from companion.store.results import Career
from companion.store.seasons import Season
from companion.wording.faces import Face
from companion.wording.formats import alphabetical

WINS_FOR_A_TITLE = 3


@dataclass(frozen=True)
class Lead:
    """The players who share first place, and each one's wins and games."""

    season: Season
    kind: str
    players: list[str]
    wins: int
    games: int

    @property
    def earns_title(self) -> bool:
        """Whether they are the champions, once the season is over."""
        return self.wins >= WINS_FOR_A_TITLE

    def faces(self, everyone: Mapping[str, Face]) -> list[Face]:
        theirs = (everyone[player] for player in self.players)
        return sorted(theirs, key=lambda face: alphabetical(face.name))


def leads_in(
    db: Session, club_id: str, seasons: Sequence[Season], kinds: Collection[str] = GAMES
) -> list[Lead]:
    """In one query, and in the order given. A game that nobody has finished has none."""
    wins = func.sum(case((Career.place == 1, 1), else_=0))
    players = select(Player.id).where(Player.club_id == club_id)
    figures = (
        select(Season.id, Career.kind, Career.player_id, wins, func.count(), func.sum(Career.place))
        .join(Career, Career.date.between(Season.first_day, Season.last_day))
        .where(Season.id.in_([each.id for each in seasons]))
        .where(Career.player_id.in_(players), Career.kind.in_(list(kinds)))
        .group_by(Season.id, Career.kind, Career.player_id)
    )
    fields: dict[tuple[str, str], dict[str, tuple[int, int, int]]] = defaultdict(dict)
    for season_id, kind, player, won, games, places in db.execute(figures):
        fields[season_id, kind][player] = won, games, places
    leads = []
    for season in seasons:
        for kind in kinds:
            if field := fields.get((season.id, kind)):
                best = min(field.values(), key=lambda each: season_mark(*each))
                level = sorted(player for player, each in field.items() if each == best)
                leads.append(Lead(season, kind, level, *best[:2]))
    return leads
