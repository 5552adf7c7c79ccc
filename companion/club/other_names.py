"""The other names that a club's players go by, so that no import splits one of them in two."""

from collections.abc import Iterable, Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.limits import OTHER_NAMES_PER_PLAYER, PLAYERS_PER_CLUB
from companion.store.models import Club, Player

# What a name can mean besides a player's id. With None it means only what it says.
GUEST = ""
Meanings = Mapping[str, str | None]


def other_names(club: Club, players: Iterable[Player]) -> dict[str, str]:
    """What each means, by the name case-folded."""
    guests = {name.casefold(): GUEST for name in club.guest_names}
    return guests | {name.casefold(): each.id for each in players for name in each.other_names}


def remember_names(db: Session, club: Club, meanings: Meanings) -> dict[str, list[str | None]]:
    """Returns what each name that changed meant before, and what it means now."""
    if not meanings:
        return {}
    players = {each.id: each for each in db.scalars(select(Player).filter_by(club_id=club.id))}
    had, changes = other_names(club, players.values()), {}
    for key, (name, wanted) in {n.casefold(): (n, m) for n, m in meanings.items()}.items():
        idle = wanted and (wanted not in players or players[wanted].name.casefold() == key)
        meant = None if idle else wanted
        if (before := had.get(key)) == meant:
            continue
        if before:
            players[before].other_names = _without(players[before].other_names, key)
        elif before == GUEST:
            club.guest_names = _without(club.guest_names, key)
        if meant:
            names = [*players[meant].other_names, name]
            players[meant].other_names = names[-OTHER_NAMES_PER_PLAYER:]
        elif meant == GUEST:
            club.guest_names = [*club.guest_names, name][-PLAYERS_PER_CLUB:]
        changes[name] = [before, meant]
    return changes


def take_back_names(db: Session, club: Club, changes: Mapping[str, list[str | None]]) -> None:
    """Those that still mean what they were made to."""
    now = other_names(club, db.scalars(select(Player).filter_by(club_id=club.id)))
    earlier = {
        name: was for name, (was, made) in changes.items() if now.get(name.casefold()) == made
    }
    remember_names(db, club, earlier)


def _without(names: list[str], key: str) -> list[str]:
    return [name for name in names if name.casefold() != key]
