import json
from datetime import date
from io import BytesIO

import pytest

from companion.club.seasons import keep_season, seasons_of
from companion.exchange.importing.files import read_file
from companion.exchange.importing.undo import undo_import
from companion.exchange.spreadsheets.reading import Unreadable
from companion.scoring.log import Actor
from companion.store.database import open_club, open_game
from tests.drivers import Venue, words
from tests.exchange.clubs import bring, exported
from tests.seasons import AUTUMN, SPRING, add_season, terms_of, win


@pytest.fixture
def file(database):
    other = Venue(database)
    add_season(other, SPRING), add_season(other, AUTUMN)
    win(other, "Aino", SPRING.last_day, 3)
    return exported(database, other.club_id)


def test_seasons_and_their_champions_come_in_once(venue, phone, file):
    bring(venue, file)
    assert bring(venue, file).import_id is None
    assert terms_of(venue) == [AUTUMN, SPRING]
    assert "Champion Aino" in words(phone().get(f"/c/{venue.club_id}/seasons"))


def test_one_that_overlaps_the_clubs_own_is_left_out_with_a_word(venue, phone, file):
    ours = SPRING._replace(name="Ours", last_day=date(2025, 3, 1))
    add_season(venue, ours)
    page = (
        phone("host")
        .form(f"/c/{venue.club_id}/import", "form[enctype]")
        .submit({"file": (BytesIO(file), "club.json")}, follow_redirects=True)
    )
    assert "are left out: Spring 2025." in words(page)
    bring(venue, file)
    assert terms_of(venue) == [AUTUMN, ours]


def test_an_undo_takes_back_those_that_nobody_has_changed(venue, file):
    done, changed = bring(venue, file), AUTUMN._replace(name="Syksy")
    with venue.database.writing() as db:
        keep_season(db, open_club(db, venue.club_id), changed, seasons_of(db, venue.club_id)[0])
    undo_import(venue.database, venue.club_id, done.import_id, Actor())
    assert terms_of(venue) == [changed]


def test_one_night_is_exported_without_them(venue):
    add_season(venue, SPRING)
    (game,) = win(venue, "Aino", SPRING.last_day)
    with venue.database.session() as db:
        night = open_game(db, game).night_id
    assert read_file(exported(venue.database, venue.club_id, night_id=night)).club.seasons == ()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"first_day": "2025-06-30"}, "overlap another season: Spring 2025"),
        ({"last_day": "2025-06-30"}, "can't end before"),
        ({"last_day": "9999-12-31"}, "Check the year"),
        ({"last_day": "soon"}, "last_day"),
        ({"name": ""}, "a name"),
    ],
)
def test_a_damaged_season_is_named(file, changes, cause):
    record = json.loads(file)
    record["club"]["seasons"][1] |= changes
    with pytest.raises(Unreadable, match=rf"seasons\[1\].*{cause}"):
        read_file(json.dumps(record).encode())
