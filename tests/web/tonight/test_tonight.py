from collections import Counter
from datetime import date, timedelta

import pytest

from companion.store.models import Game
from tests.drivers import FOUR, hearts, soup, words
from tests.small_club import player_ids

HAND = hearts(3, 5, 2, 3, queen=1)
NINE = (*FOUR, "Pekka", "Sirkka", "Tuula", "Veikko", "Åke")


@pytest.fixture
def tonight(venue):
    return f"/c/{venue.club_id}/"


def days_ago(days):
    return date.today() - timedelta(days=days)


def listed_under(page, heading):
    title = soup(page).find("h2", string=heading)
    links = title.find_next("ul").select("a") if title else []
    return [link["href"].removeprefix("/g/") for link in links if link["id"] != "recap"]


def arrive(browser, tonight, names):
    for name in names:
        assert browser.post(tonight + "came", {"newcomer": name}).status_code == 303


def ticked(page):
    return [box.parent.text for box in soup(page).select("[name=came][checked]")]


def proposed(browser, tonight):
    page = browser.post(tonight + "came", {"next": "1"}, follow_redirects=True)
    return [seat["value"] for seat in soup(page).select("[name^=seat-]") if seat["value"]]


def test_tonight_sorts_games_into_live_finished_and_unfinished(venue, phone, tonight):
    old = venue.start(rows=[HAND], date=days_ago(7))
    venue.start(rows=[HAND], date=days_ago(7), target=10)
    finished = venue.start(rows=[HAND], target=10)
    live = [venue.start(), venue.start("pidro", NINE[4:8])]
    page = phone("watch").get(tonight)
    assert listed_under(page, "Playing now") == live
    assert listed_under(page, "Earlier tonight") == [finished]
    assert listed_under(page, "Left unfinished") == [old]
    assert soup(page).select_one("#recap")["href"].startswith("/n/")
    assert soup(page).select("#came, #new-game") == []


def test_a_game_whose_players_moved_on_is_unfinished_until_played_again(venue, phone, tonight):
    first, second = venue.start(rows=[HAND]), venue.start("pidro")
    assert listed_under(phone().get(tonight), "Playing now") == [second]
    venue.play(first, HAND)
    assert first in listed_under(phone().get(tonight), "Playing now")


@pytest.mark.parametrize("nights", [(14, 7), (200,)])
def test_a_game_left_before_last_time_or_months_ago_is_picked_up_under_nights(
    venue, phone, tonight, nights
):
    browser, old = phone(), venue.start(rows=[HAND], date=days_ago(nights[0]))
    venue.start(rows=[HAND], date=days_ago(nights[-1]), target=10)
    assert old not in listed_under(browser.get(tonight), "Left unfinished")
    night = soup(browser.get(tonight + "nights")).select("main a[href^='/n/']")[-1]["href"]
    assert soup(browser.get(night)).select(f"a[href^='/g/{old}']")
    assert soup(browser.get(f"/g/{old}")).select("#entry")
    with venue.database.writing() as db:
        db.get(Game, old).started_at -= timedelta(days=nights[0])
    venue.play(old, HAND)
    assert listed_under(browser.get(tonight), "Playing now") == [old]
    browser.post(f"/g/{old}/set-aside")
    assert listed_under(browser.get(tonight), "Left unfinished") == [old]


def test_my_table_comes_first_with_the_one_green_button(venue, phone, tonight):
    def green(browser):
        return [key.parent.get("id") for key in soup(browser.get(tonight)).select(".primary")]

    first = venue.start()
    assert green(phone()) == [f"game-{first}"]
    second, pekka, onlooker = venue.start("pidro", NINE[4:8]), phone(), phone("watch")
    pekka.post(tonight + "me", {"player": player_ids(venue)["Pekka"]})
    pekka.get(f"/g/{first}")
    assert listed_under(pekka.get(tonight), "Playing now") == [second, first]
    assert "your table" in soup(pekka.get(tonight)).find(id=f"game-{second}").text
    assert (green(pekka), green(onlooker)) == ([f"game-{second}"], [])
    onlooker.get(f"/g/{second}")
    assert green(onlooker) == [f"game-{second}"]
    assert "your table" not in words(onlooker.get(tonight))


def test_an_unchanged_poll_is_a_204_and_a_new_hand_is_shown(venue, phone, tonight):
    browser, game_id = phone(), venue.start()
    poll = soup(browser.get(tonight)).select_one("#tables")["hx-get"]
    assert browser.get(poll).status_code == 204
    venue.play(game_id, HAND)
    assert "Eero 18" in words(browser.get(poll))


@pytest.mark.parametrize("release", [{}, {"Companion-Release": "00000000"}])
def test_a_page_from_another_release_gets_the_answer_that_reloads_it(phone, tonight, release):
    assert (
        phone().get(tonight + "tables", headers={"HX-Request": "true"} | release).status_code == 404
    )


def test_a_newcomers_name_is_refused_at_its_field_and_the_ticks_are_kept(phone, tonight):
    browser = phone()
    arrive(browser, tonight, ["Aino", "Eero"])
    aino, eero = (box["value"] for box in soup(browser.get(tonight)).select("[name=came]"))
    arrive(phone(), tonight, ["Liisa"])
    fields = {"was": [aino, eero], "came": [eero], "newcomer": "x" * 41}
    page = browser.post(tonight + "came", fields)
    assert (page.status_code, ticked(page)) == (422, ["Eero"])
    assert soup(page).select_one("#newcomer[aria-invalid]")["value"] == "x" * 41
    assert "too long" in soup(page).select_one("#newcomer-error").text
    assert [each["value"] for each in soup(page).select("[name=was]")] == [aino, eero]


def test_a_deleted_game_can_be_restored(venue, phone, tonight):
    browser, game_id = phone(), venue.start(rows=[HAND])
    browser.post(f"/g/{game_id}/delete")
    page = browser.get(tonight)
    assert listed_under(page, "Playing now") == []
    browser.form(soup(page).select_one("#deleted:not([hidden])")["href"], "main form").submit()
    assert listed_under(browser.get(tonight), "Playing now") == [game_id]


def test_those_seated_count_as_having_come(phone, tonight):
    browser = phone()
    browser.post(tonight + "new", {"game": "pidro", "seat-0": "Aino", "seat-3": "Onni"})
    assert ticked(browser.get(tonight)) == ["Aino", "Onni"]


def test_a_tick_from_an_older_page_does_not_undo_another_phones(phone, tonight):
    browser = phone()
    arrive(browser, tonight, ["Aino", "Eero"])
    aino, eero = (box["value"] for box in soup(browser.get(tonight)).select("[name=came]"))
    arrive(phone(), tonight, ["Liisa"])
    browser.post(tonight + "came", {"was": [aino, eero], "came": [aino, "nobody"]})
    assert ticked(browser.get(tonight)) == ["Aino", "Liisa"]


def test_the_next_game_leaves_out_those_at_a_live_table(venue, phone, tonight):
    browser = phone()
    arrive(browser, tonight, NINE[:7])
    venue.start()
    assert "Sitting out:" in words(browser.get(tonight))
    assert sorted(proposed(browser, tonight)) == list(NINE[4:7])


def test_a_crowd_that_sits_out_is_counted_rather_than_named(venue, phone, tonight):
    browser = phone()
    arrive(browser, tonight, [f"<Guest {letter}>" for letter in "ABCDEFGHIJ"])
    venue.start()
    line = soup(browser.get(tonight)).select_one(".sitting-out").text
    assert (line.count("<Guest "), line.endswith("> and 4 more")) == (6, True), line


@pytest.mark.parametrize(("friends", "tables"), [(5, 1), (6, 1), (9, 2)])
def test_the_proposals_share_out_the_sitting_out(venue, phone, tonight, friends, tables):
    browser, sat_out, last = phone(), Counter(), set()
    arrive(browser, tonight, NINE[:friends])
    for _ in range(friends):
        games, seated = [], []
        for _ in range(tables):
            seated += proposed(browser, tonight)
            games.append(venue.start(players=seated[-4:], target=10))
        for game_id in games:
            venue.play(game_id, HAND)
        assert last <= set(seated)
        last = set(NINE[:friends]) - set(seated)
        sat_out.update(last)
    assert sat_out == dict.fromkeys(NINE[:friends], friends - 4 * tables)


def test_a_poll_brings_who_came_names_and_the_nights_details(venue, phone, tonight):
    browser, host = phone(), phone("host")
    venue.start(rows=[HAND], target=10)
    page = browser.get(tonight)
    edit = soup(page).select_one("#recap")["href"] + "edit"
    aino = f"{tonight}players/{player_ids(venue)['Aino']}"
    for path, fields, news in [
        (tonight + "came", {"newcomer": "Pekka"}, "Pekka"),
        (aino + "/name", {"name": "Ainikki"}, "Ainikki"),
        (tonight + "settings", {"name": "Tiistai"}, "Tiistai"),
        (edit, {"title": "Pikkujoulu"}, "Pikkujoulu"),
    ]:
        poll = soup(page).select_one("#tables")["hx-get"]
        assert browser.get(poll).status_code == 204
        host.post(path, fields)
        page = browser.get(poll)
        assert (news in words(page), ticked(page)) == (True, ["Pekka"])
    venue.start(players=FOUR[1:])
    assert soup(browser.get(soup(page).select_one("#tables")["hx-get"])).select("#ticks") == []
