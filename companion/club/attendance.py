"""Who came tonight, and who is likely to play."""

from collections.abc import Collection, Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.club.evening import Evening
from companion.club.players import players_of
from companion.club.rotation import next_in_line
from companion.store.models import Club, Game, Night, Player
from companion.wording.formats import alphabetical

_RECENT_GAMES = 40


def mark_present(night: Night, came: Iterable[str | None], left: Collection[str] = ()) -> None:
    everyone = dict.fromkeys([*night.present, *came])
    night.present = [player for player in everyone if player and player not in left]


def regulars_of(db: Session, club: Club) -> set[str | None]:
    latest = select(Game.seats).where(Game.club_id == club.id, ~Game.deleted)
    tables = db.scalars(latest.order_by(Game.started_at.desc()).limit(_RECENT_GAMES))
    return {seat for seats in tables for seat in seats}


def likely_players(db: Session, club: Club, evening: Evening) -> list[Player]:
    """Those in line tonight, then those who have played lately, then the rest."""
    regulars = regulars_of(db, club)
    waiting, playing = set(next_in_line(evening)), evening.playing
    return sorted(
        (player for player in players_of(db, club) if not player.retired),
        key=lambda player: (
            player.id not in waiting,
            player.id not in regulars,
            player.id in playing,
            alphabetical(player.name),
        ),
    )
