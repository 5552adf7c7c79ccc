"""What is being exported: a club, one of its nights or one of its games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload, selectinload

from companion.club.clubs import local_time
from companion.store.bulk import chunks
from companion.store.models import Club, Game, Night


@dataclass(frozen=True)
class Scope:
    """With a `game`, `night` is that game's."""

    club: Club
    night: Night | None = None
    game: Game | None = None

    def game_ids(self, db: Session) -> Iterator[Sequence[str]]:
        """In the order played, deleted ones included, a few hundred at a time."""
        ids = select(Game.id).join(Night).where(Game.club_id == self.club.id)
        if self.night:
            ids = ids.where(Game.night_id == self.night.id)
        if self.game:
            ids = ids.where(Game.id == self.game.id)
        order = (Night.date, Night.id, Game.position, Game.id)
        return chunks(db.scalars(ids.order_by(*order)).all(), 200)

    def games(self, db: Session) -> Iterator[list[Game]]:
        whole = select(Game).options(selectinload(Game.rows), joinedload(Game.night))
        for chunk in self.game_ids(db):
            loaded = {game.id: game for game in db.scalars(whole.where(Game.id.in_(chunk)))}
            yield [loaded[game_id] for game_id in chunk if game_id in loaded]

    @property
    def file_stem(self) -> str:
        """Plain ASCII with no user's text in it, so that it is safe in any header or folder."""
        if self.night is None:
            return f"companion-club-{local_time(self.club).date()}"
        part = f"{self.game.kind}-{self.game.position}" if self.game else "night"
        return f"companion-{self.night.date}-{part}"


def find_scope(db: Session, club: Club, night_id: str = "", game_id: str = "") -> Scope | None:
    if game_id:
        game = db.scalar(select(Game).filter_by(id=game_id, club_id=club.id, deleted=False))
        return Scope(club, game.night, game) if game else None
    if night_id:
        night = db.scalar(select(Night).filter_by(id=night_id, club_id=club.id))
        return Scope(club, night) if night else None
    return Scope(club)
