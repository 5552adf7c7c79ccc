import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.browser.seating import type_names
from tests.browser.waits import follow
from tests.drivers import FOUR, hearts
from tests.small_night import DATE, night_path, play_small_night

SIX = ("Maximiliana-Kristiina", "Åsa", "Wilhelm", "Yrjö", "Päivi", None)


@pytest.mark.parametrize(("scheme", "text"), [("light", "100%"), ("dark", "200%")])
def test_every_page_is_accessible_on_a_small_phone(venue, open_phone, scheme, text):
    games = play_small_night(venue)
    six = venue.start(players=SIX, rows=[hearts(13, 0, 0, 0, 0, 0, queen=0)] * 4, date=DATE)
    venue.start(date=DATE.replace(day=1))
    night, nights = night_path(venue, six), f"/c/{venue.club_id}/nights"
    stories = [f"/g/{game_id}/story" for game_id in (*games[:2], six)]
    page = open_phone(venue.links["player"], color_scheme=scheme)
    for path in (
        nights,
        nights + "/add",
        night,
        night + "edit",
        night + "picture",
        f"/g/{six}/move",
        *stories,
    ):
        page.goto(path)
        page.evaluate("size => document.documentElement.style.fontSize = size", text)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert_accessible(page)


def test_the_recap_goes_home_over_plain_http(venue, open_phone):
    page = open_phone(venue.links["watch"])
    page.goto(night_path(venue, play_small_night(venue)[0]))
    assert page.evaluate("navigator.clipboard === undefined")
    page.get_by_role("button", name="Copy text").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.evaluate("document.body.append(document.createElement('textarea'))")
    chat = page.locator("body > textarea")
    chat.press("ControlOrMeta+v")
    expect(chat).to_have_value(re.compile("Eero won the night.*Onni shot the moon", re.S))
    page.get_by_role("link", name="Share").tap()
    expect(page.get_by_role("img", name="as a picture")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("img", name="as a picture")).to_have_js_property("naturalWidth", 1080)
    expect(page.get_by_role("link", name="Share")).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save picture").click()
    assert download.value.suggested_filename == "night-2026-03-14.png"
    page.get_by_role("link", name="Back", exact=True).tap()
    expect(page.get_by_role("heading", name="Eero won the night")).to_be_visible()


def test_a_night_of_four_games_prints_on_one_page_without_buttons(venue, open_phone):
    page = open_phone(venue.links["player"])
    page.goto(night_path(venue, play_small_night(venue)[0]))
    page.emulate_media(media="print")
    expect(page.locator("button:visible, .button:visible, summary:visible")).to_have_count(0)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1


def test_the_chart_is_one_tap_from_a_game_in_progress(venue, open_phone):
    game_id = venue.start(rows=[hearts(4, 3, 3, 3, queen=0)])
    page = open_phone(venue.links["player"])
    page.goto(f"/g/{game_id}")
    page.get_by_role("link", name="Chart").tap()
    expect(page.get_by_role("img", name="running totals")).to_be_in_viewport(ratio=1)


def test_a_past_game_is_entered_from_its_final_scores(venue, open_phone):
    page = open_phone(venue.links["player"])
    page.goto(f"/c/{venue.club_id}/nights")
    follow(page.get_by_role("link", name="Past game"))
    page.get_by_label("Date").fill("2026-03-14")
    follow(page.get_by_role("button", name="Final scores only"))
    boxes = page.locator("[name^=total-]:visible")
    last, bar = boxes.last.bounding_box(), page.locator(".start").bounding_box()
    assert boxes.count() == 4
    assert last["y"] + last["height"] <= bar["y"]
    assert_accessible(page)
    page.get_by_text("Pidro", exact=True).click()
    type_names(page, *FOUR)
    page.get_by_label("Aino & Liisa").fill("-8")
    page.get_by_label("Eero & Onni").fill("64")
    page.get_by_role("button", name="Save the game").click()
    expect(page.get_by_role("heading", name="14 March 2026")).to_be_visible()
    expect(page.get_by_role("heading", name="Eero and Onni share the night")).to_be_visible()
