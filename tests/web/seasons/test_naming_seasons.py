from datetime import UTC, date, datetime

import pytest

from companion.club.seasons import current_season, season_on
from companion.store.database import open_club
from tests.drivers import Venue, soup, words
from tests.seasons import AUTUMN, SPRING, add_season, terms_of, win


@pytest.fixture
def seasons(venue):
    return f"/c/{venue.club_id}/seasons"


def filled(page):
    return {each["name"]: each["value"] for each in soup(page).select("#season .field input")}


def test_the_next_season_is_filled_in_and_a_second_tap_adds_nothing(venue, phone, seasons):
    add_season(venue, SPRING), add_season(venue, AUTUMN)
    host = phone("host")
    page = host.get(f"{seasons}/new")
    form = host.form(page, "#season")
    assert [form.submit(filled(page)).status_code for _ in range(2)] == [303, 303]
    assert terms_of(venue) == [("Spring 2026", date(2026, 1, 1), date(2026, 6, 30)), AUTUMN, SPRING]


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"first_day": "2025-06-30"}, "first_day", "Spring 2025, 1 Jan 2025 – 30 Jun 2025"),
        ({"first_day": "2024-01-01"}, "last_day", "overlap another season"),
        ({"last_day": "2025-06-30"}, "last_day", "can't end before it begins"),
        ({"last_day": "9999-12-31"}, "last_day", "Check the year"),
        ({"first_day": "0025-07-01"}, "first_day", "Check the year"),
        ({"first_day": "soon"}, "first_day", "is not a date"),
        ({"last_day": ""}, "last_day", "Choose a date"),
        ({"name": " "}, "name", "Give the season a name"),
        ({"name": "spring 2025"}, "name", "already called"),
        ({"name": "x" * 41}, "name", "too long"),
    ],
)
def test_a_refusal_stands_at_its_field_and_keeps_the_typing(
    venue, phone, seasons, changes, field, cause
):
    add_season(venue, SPRING)
    typed = {"name": "Autumn", "first_day": "2025-07-01", "last_day": "2025-12-31"} | changes
    page = phone("host").form(f"{seasons}/new", "#season").submit(typed)
    assert (page.status_code, filled(page), terms_of(venue)) == (422, typed, [SPRING])
    assert cause in soup(page).select_one(f"#{field}-error").text


def test_two_hosts_changes_to_one_season_are_both_kept(venue, phone, seasons):
    address, host = f"{seasons}/{add_season(venue, SPRING)}", phone("host")
    page = host.get(address)
    for change in ({"name": "Kevät"}, {"last_day": "2025-05-31"}):
        assert host.form(page, "#season").submit(filled(page) | change).status_code == 303
    assert terms_of(venue) == [("Kevät", SPRING.first_day, date(2025, 5, 31))]


def test_a_deleted_season_keeps_its_games_and_an_open_form_brings_it_back(venue, phone, seasons):
    address, host = f"{seasons}/{add_season(venue, SPRING)}", phone("host")
    win(venue, "Aino", SPRING.first_day, 3)
    page, question = host.get(address), host.form(f"{address}/delete", "#delete")
    assert [question.submit().status_code for _ in range(2)] == [303, 303]
    late = host.form(page, "#season").submit(filled(page))
    assert (late.status_code, terms_of(venue)) == (409, [])
    host.form(late, "#season").submit(filled(late))
    assert "Champion Aino 3 wins" in words(host.get(seasons))


def test_a_day_finds_its_own_clubs_season_whose_last_night_lasts_until_dawn(venue, monkeypatch):
    spring, autumn = add_season(venue, SPRING), add_season(venue, AUTUMN)
    add_season(Venue(venue.database), SPRING._replace(first_day=date(2024, 1, 1)))
    with venue.database.session() as db:
        club = open_club(db, venue.club_id)
        assert [season_on(db, club, day).id for day in SPRING[1:]] == [spring, spring]
        assert season_on(db, club, date(2024, 12, 31)) is None
        for hour, expected in ((2, spring), (3, autumn)):
            moment = datetime(2025, 7, 1, hour, tzinfo=UTC)
            monkeypatch.setattr("companion.club.clubs.now", lambda moment=moment: moment)
            assert current_season(db, club).id == expected
