"""A club on plain HTTP, where only the open page can go on."""

import io

import pytest
from playwright.sync_api import expect

from tests.browser.offline.night import FILL_STORAGE, Night, games_in
from tests.browser.pad import OTHER, PLAIN
from tests.browser.waits import follow
from tests.drivers import FOUR
from tests.web.imports.steps import accept


@pytest.fixture
def night(open_phone, venue):
    night = Night(open_phone(f"{venue.links['player']}?game={venue.start(target=25)}"))
    night.tap(*PLAIN)
    night.shows(14, 4, 6, 2)
    return night.get_ready()


def play_on(night):
    night.tap(*PLAIN)
    night.reads("Onni wins")
    night.reads("Only on this phone: keep this page open.")
    night.go("Rematch")
    night.tap(*PLAIN, *OTHER)
    night.open_hand(1)
    night.tap("take QS1", "save")
    night.shows(3, 20, 12, 17)


PLAYED = [("hearts", list(FOUR), [28, 8, 12, 4]), ("hearts", list(FOUR), [3, 20, 12, 17])]


def test_the_open_page_ends_a_game_and_plays_the_next(night, venue, server):
    server.stop()
    play_on(night)
    server.start()
    night.is_handed_back()
    night.shows(3, 20, 12, 17)
    assert games_in(venue) == PLAYED


def test_a_file_brings_the_games_in_and_the_phone_then_doubles_none(night, venue, server, phone):
    server.stop()
    play_on(night)
    night.go("Tonight")
    saved, player = night.saved_file().read_bytes(), phone()
    form = player.form(f"/c/{venue.club_id}/import/phone", "#upload")
    accept(player, form.submit({"file": (io.BytesIO(saved), "a.json")}, follow_redirects=True))
    assert sorted(games_in(venue)) == sorted(PLAYED)
    server.start()
    night.is_handed_back()
    assert sorted(games_in(venue)) == sorted(PLAYED)


def test_while_the_laptop_answers_links_and_forms_go_to_it(night):
    follow(night.page.get_by_role("link", name="More"))
    night.get_ready()
    follow(night.page.locator("[name=dealer][value='3']"))
    night.is_the_servers()
    night.says("Hand 2 · Onni deals")


def test_the_menu_and_back_work_without_the_laptop(night, server):
    server.stop()
    night.go("More", "Add an adjustment")
    night.page.fill("[name=adjust-1]", "5")
    night.page.fill("[name=note]", "<i>Peeked")
    night.go("Save")
    night.shows(14, 9, 6, 2)
    night.reads("<i>Peeked")
    night.page.go_back()
    night.reads("Put it right")


def test_a_hand_that_can_be_neither_sent_nor_kept_goes_back_on_the_pad(night, venue, server):
    server.stop()
    night.page.evaluate(FILL_STORAGE)
    night.tap(*OTHER)
    night.reads("its storage is full or blocked")
    expect(night.key("take QS3")).to_have_attribute("aria-pressed", "true")
    server.start()
    night.tap("save")
    night.shows(16, 7, 12, 17)
    assert games_in(venue) == [("hearts", list(FOUR), [16, 7, 12, 17])]
