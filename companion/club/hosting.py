"""What a host does to the club itself."""

from sqlalchemy import exists, or_, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from companion.club.clubs import check_founding_rate, found_club
from companion.club.links import Role, find_link, replace_link
from companion.store.database import open_club
from companion.store.models import Club, Night, Player


def found_once(db: Session, host_token: str, time_zone: str) -> Club:
    """The club with this host link, founded now unless an earlier request did so."""
    if club := _hosted_by(db, host_token):
        return club
    check_founding_rate(db)
    try:
        with db.begin_nested():
            club = found_club(db, time_zone=time_zone)
            club.host_token = host_token
    except IntegrityError:
        # On PostgreSQL nothing holds off the twin request until the club exists.
        if (club := _hosted_by(db, host_token)) is None:
            raise
    return club


def is_blank(db: Session, club: Club) -> bool:
    """It has no name, and nobody has played in it or been named."""
    signs = (exists().where(table.club_id == club.id) for table in (Player, Night))
    return not (club.name or db.scalar(select(or_(*signs))))


def delete_club(db: Session, club: Club) -> None:
    """It is gone once this is committed. `store.hidden` then clears away all that it holds."""
    club.hidden = True
    for role in Role:
        replace_link(club, role)


def _hosted_by(db: Session, token: str) -> Club | None:
    link = find_link(db, token)
    return open_club(db, link[0].id) if link else None
