"""A club's seasons, in and out of a complete export."""

from msgspec.structs import replace as amended
from sqlalchemy.orm import Session

from companion.club.seasons import SEASONS_PER_CLUB, Term, check_term, seasons_of
from companion.exchange.archive import StoredClub, StoredSeason, damaged
from companion.limits import NAME_LENGTH, Refusal, clean_line
from companion.store.columns import Record
from companion.wording.language import _


def exported_seasons(db: Session, club_id: str) -> tuple[StoredSeason, ...]:
    seasons = reversed(seasons_of(db, club_id))
    return tuple(StoredSeason(each.id, *Term.of(each)) for each in seasons)


def checked_seasons(seasons: tuple[StoredSeason, ...]) -> tuple[StoredSeason, ...]:
    if len(seasons) > SEASONS_PER_CLUB:
        full = _("A club keeps at most %(limit)d seasons.")
        raise damaged("seasons", full % {"limit": SEASONS_PER_CLUB})
    cleaned: list[StoredSeason] = []
    for number, season in enumerate(seasons):
        try:
            season = amended(season, name=clean_line(season.name, NAME_LENGTH))
            check_term(_term(season), map(_term, cleaned))
        except Refusal as refusal:
            raise damaged(f"seasons[{number}]", str(refusal)) from None
        cleaned.append(season)
    return tuple(cleaned)


def new_seasons(
    db: Session, club_id: str, stored: StoredClub | None, ids: dict[str, str]
) -> list[Record]:
    """The rows for those that fit between the club's own."""
    fitting, _left_out = _sorted_out(db, club_id, stored)
    return [{"id": ids[each.id], "club_id": club_id} | _term(each)._asdict() for each in fitting]


def seasons_left_out(db: Session, club_id: str, stored: StoredClub | None) -> list[str]:
    """The names of those that the club lacks, and has no room for on their dates."""
    return [each.name for each in _sorted_out(db, club_id, stored)[1]]


def as_imported(rows: list[Record]) -> Record:
    """What `take_back_seasons` knows an untouched season by."""
    return {row["id"]: [str(row[field]) for field in Term._fields] for row in rows}


def take_back_seasons(db: Session, club_id: str, imported: Record) -> None:
    for season in seasons_of(db, club_id):
        if imported.get(season.id) == [str(value) for value in Term.of(season)]:
            db.delete(season)


def _sorted_out(
    db: Session, club_id: str, stored: StoredClub | None
) -> tuple[list[StoredSeason], list[StoredSeason]]:
    if not (stored and stored.seasons):
        return [], []
    own = [Term.of(each) for each in seasons_of(db, club_id)]
    lacking = [each for each in stored.seasons if _term(each) not in own]
    free = [each for each in lacking if not any(map(_term(each).overlaps, own))]
    fitting = free[: SEASONS_PER_CLUB - len(own)]
    return fitting, [each for each in lacking if each not in fitting]


def _term(season: StoredSeason) -> Term:
    return Term(season.name, season.first_day, season.last_day)
