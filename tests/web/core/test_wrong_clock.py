"""A laptop's clock is set back or forward in the middle of a night."""

from datetime import timedelta

import pytest

from companion.club import clubs, recent_games
from tests.clocks import set_clock
from tests.drivers import FOUR, Venue, hearts, words
from tests.web.table.scoring import PLAIN, entry, undo_fields
from tests.web.tonight.test_next_game import Screen

HAND = hearts(3, 5, 2, 3, queen=1)
SECONDS, HOURS, YEARS = timedelta(seconds=30), timedelta(hours=3), timedelta(days=9000)


@pytest.mark.parametrize("off", [-SECONDS, -YEARS, YEARS], ids=str)
def test_an_open_form_saves_and_so_does_one_opened_before_the_clock_is_put_right(
    phone, venue, monkeypatch, off
):
    game, aino = venue.start(), phone()
    form = entry(aino, game)
    set_clock(monkeypatch, off)
    assert form.submit(PLAIN).status_code == 303
    assert aino.get(f"/g/{game}/live").status_code == 200
    assert "Aino" in words(aino.get(f"/c/{venue.club_id}/"))
    form = entry(phone(), game)
    set_clock(monkeypatch, timedelta())
    assert form.submit(PLAIN).status_code == 303
    assert venue.sheet(game).hands == 2


def test_the_phone_times_its_cookie_by_its_own_clock(phone, venue, monkeypatch):
    set_clock(monkeypatch, -YEARS)
    cookie = phone(None).get(venue.links["player"]).headers["Set-Cookie"]
    assert f"Max-Age={400 * 24 * 3600}" in cookie
    assert "Expires" not in cookie


def test_a_cookie_with_another_signature_is_still_refused(phone, venue):
    game, aino = venue.start(), phone()
    aino.client.set_cookie("companion", aino.client.get_cookie("companion").value[:-4] + "AAAA")
    assert aino.get(f"/g/{game}").status_code == 403


@pytest.mark.parametrize("back", [SECONDS, HOURS], ids=str)
def test_phones_follow_to_a_game_begun_after_the_clock_went_back(phone, venue, monkeypatch, back):
    screen = Screen(phone(), venue.start(rows=[HAND], target=10))
    set_clock(monkeypatch, -back)
    later = venue.start("pidro", FOUR)
    screen.poll()
    assert screen.state["rematch"] == f"/g/{later}"


def test_a_game_reopened_after_the_clock_went_back_is_noticed(phone, venue, monkeypatch):
    aino, ended = phone(), venue.start(rows=[HAND], target=10)
    later, undo = venue.start(), undo_fields(aino, ended)
    set_clock(monkeypatch, -SECONDS)
    aino.post(f"/g/{ended}/undo", undo)
    assert f'href="/g/{ended}"' in aino.get(f"/g/{later}").text


def test_clubs_made_while_the_clock_was_ahead_hold_up_no_others(database, monkeypatch):
    monkeypatch.setattr(clubs, "NEW_CLUBS_PER_HOUR", 1)
    set_clock(monkeypatch, YEARS)
    Venue(database)
    set_clock(monkeypatch, timedelta())
    with database.session() as db:
        clubs.check_founding_rate(db)
        Venue(database)
    with database.session() as db, pytest.raises(clubs.Refusal):
        clubs.check_founding_rate(db)


def test_a_game_played_on_after_a_dead_battery_stays_on_tonights_page(phone, venue, monkeypatch):
    monkeypatch.setattr(recent_games, "_GAMES_SEARCHED", 1)
    venue.start(players=("Pekka", "Sirkka", "Tuula"))
    game, aino = venue.start(), phone()
    set_clock(monkeypatch, -YEARS)
    venue.play(game, HAND)
    assert f"/g/{game}" in aino.get(f"/c/{venue.club_id}/").text
