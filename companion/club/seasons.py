"""Naming a club's seasons, and finding the one that a day belongs to."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.club.nights import evening_date
from companion.limits import NAME_LENGTH, Refusal, clean_line
from companion.store.models import Club
from companion.store.seasons import Season
from companion.wording.figures import date_span
from companion.wording.language import _

SEASONS_PER_CLUB = 500
_YEARS = range(1900, 2200)


class Term(NamedTuple):
    """A season's name and days, stored or not."""

    name: str
    first_day: date
    last_day: date

    @classmethod
    def of(cls, season: Season) -> "Term":
        return cls(season.name, season.first_day, season.last_day)

    def overlaps(self, other: "Term") -> bool:
        return self.first_day <= other.last_day and other.first_day <= self.last_day


class BadTerm(Refusal):
    """`field` names the part of the term to put right."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def seasons_of(db: Session, club_id: str) -> list[Season]:
    """The latest first."""
    seasons = select(Season).filter_by(club_id=club_id)
    return list(db.scalars(seasons.order_by(Season.first_day.desc())))


def season_on(db: Session, club: Club, day: date) -> Season | None:
    covering = select(Season).where(Season.first_day <= day, Season.last_day >= day)
    return db.scalar(covering.filter_by(club_id=club.id))


def current_season(db: Session, club: Club) -> Season | None:
    """Its last night goes on until dawn."""
    return season_on(db, club, evening_date(club))


def find_season(db: Session, club: Club, season_id: str) -> Season | None:
    return next((each for each in seasons_of(db, club.id) if each.id == season_id), None)


def keep_season(db: Session, club: Club, term: Term, replacing: Season | None = None) -> Season:
    """Adding the very same season again adds nothing, so a second tap on Save does no harm."""
    term = term._replace(name=clean_line(term.name, NAME_LENGTH))
    others = {Term.of(each): each for each in seasons_of(db, club.id) if each is not replacing}
    if replacing is None and term in others:
        return others[term]
    check_term(term, others)
    # An import may have brought a namesake, which mustn't stop a change of dates.
    renamed = replacing is None or replacing.name != term.name
    if renamed and any(other.name.casefold() == term.name.casefold() for other in others):
        taken = _("Another season is already called “%(name)s”.")
        raise BadTerm("name", taken % {"name": term.name})
    if len(others) >= SEASONS_PER_CLUB:
        full = _("A club keeps at most %(limit)d seasons.")
        raise BadTerm("name", full % {"limit": SEASONS_PER_CLUB})
    season = replacing or Season(club_id=club.id)
    season.name, season.first_day, season.last_day = term
    db.add(season)
    db.flush()
    return season


def check_term(term: Term, others: Iterable[Term]) -> None:
    if not term.name:
        raise BadTerm("name", _("Give the season a name."))
    for field, day in (("first_day", term.first_day), ("last_day", term.last_day)):
        if day.year not in _YEARS:
            raise BadTerm(field, _("Check the year of %(date)s.") % {"date": day.isoformat()})
    if term.last_day < term.first_day:
        raise BadTerm("last_day", _("The season can't end before it begins."))
    if other := next(filter(term.overlaps, others), None):
        clash = _("These dates overlap another season: %(name)s, %(dates)s.")
        raise BadTerm(
            "first_day" if other.first_day <= term.first_day else "last_day",
            clash % {"name": other.name, "dates": date_span(other.first_day, other.last_day)},
        )
