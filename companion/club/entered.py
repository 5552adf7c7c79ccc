"""The players whom a club's events name, for whatever merges or removes players."""

from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.limits import Refusal
from companion.store.columns import Record
from companion.store.events import ClubEvent
from companion.store.models import Player
from companion.wording.language import _


def entered_players(db: Session, club_id: str) -> set[str]:
    """Deleted events count, as they can be restored."""
    return {player for event in _events(db, club_id) for player in _players(event.entrants)}


def check_entered_apart(db: Session, one: Player, other: Player) -> None:
    for event in _events(db, one.club_id):
        if {one.id, other.id} <= _players(each for each in event.entrants if not each["absent"]):
            raise Refusal(
                _("%(one)s and %(other)s are both in “%(event)s”, so they can't be one person.")
                % {"one": one.name, "other": other.name, "event": event.name}
            )


def merge_entered(db: Session, duplicate: Player, kept: Player) -> None:
    def merged(player: str) -> str:
        return kept.id if player == duplicate.id else player

    check_entered_apart(db, duplicate, kept)
    for event in _events(db, kept.club_id):
        event.entrants = [
            entrant
            | {"players": [*map(merged, entrant["players"])]}
            | {
                "substitutes": [
                    change | {role: merged(change[role]) for role in ("replaces", "player")}
                    for change in entrant["substitutes"]
                ]
            }
            for entrant in event.entrants
        ]


def _events(db: Session, club_id: str) -> Iterable[ClubEvent]:
    return db.scalars(select(ClubEvent).filter_by(club_id=club_id)).all()


def _players(entrants: Iterable[Record]) -> set[str]:
    return {
        player
        for entrant in entrants
        for player in (*entrant["players"], *(each["player"] for each in entrant["substitutes"]))
    }
