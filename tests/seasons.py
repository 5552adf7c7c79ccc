"""Seasons, and quick games to fill them with."""

from datetime import date

from companion.club.seasons import Term, keep_season, seasons_of
from companion.store.database import open_club
from tests.drivers import FOUR

SPRING = Term("Spring 2025", date(2025, 1, 1), date(2025, 6, 30))
AUTUMN = Term("Autumn 2025", date(2025, 7, 1), date(2025, 12, 31))
CURRENT = Term("These years", date(2026, 1, 1), date(2199, 12, 31))


def add_season(venue, term):
    with venue.database.writing() as db:
        return keep_season(db, open_club(db, venue.club_id), term).id


def terms_of(venue):
    with venue.database.session() as db:
        return [Term.of(each) for each in seasons_of(db, venue.club_id)]


def win(venue, name, day=None, times=1):
    """Games of Hearts in which the others finish in the order of their seats."""
    players = [name, *(each for each in FOUR if each != name)][:4]
    return [venue.start(players=players, totals=(10, 20, 26, 100), date=day) for _ in range(times)]
