"""A tournament on the players' phones and on the hall's screen."""

import re

import pytest
from playwright.sync_api import expect

from companion.events.running.clock import start_clock
from companion.events.running.codes import table_codes
from companion.events.running.entrants import name_entrant
from companion.events.running.slips import end_as_it_stands
from tests.browser.clock import Clock
from tests.browser.pad import PLAIN, Pad
from tests.browser.screens import assert_accessible, assert_fits
from tests.browser.test_desk import LAPTOP, follow, press
from tests.drivers import hearts, pidro
from tests.events.desk import Desk
from tests.web.events.players import event_path

SIXTEEN = "Aino Eero Liisa Onni Märta Helmi Björn Väinö Saga Åke Sven Ulla Tuula Pekka Kaj Gun"


def shows(page, selector, text):
    part = page.locator(selector).filter(has_text=re.compile(text))
    Clock(page).wind_until(part.is_visible)
    expect(part).to_be_visible()


def keep_score(page):
    shows(page, "#keep-score", "Keep score")
    press(page, "Keep score")
    pad = Pad(page)
    pad.tap(*PLAIN)
    expect(page.locator(".verdict")).to_be_visible()
    return pad


def hand_in_slips(desk, count):
    for left in range(count, 0, -1):
        shows(desk, "#next", f"{left} tables? (is|are) still playing")
        press(desk, "Enter a slip")
        if left > 1:
            follow(desk, re.compile("^Table"))
        for field, total in zip(desk.locator(".total input").all(), (3, 4, 15, 4), strict=True):
            field.fill(str(total))
        press(desk, "Save")


def test_sixteen_play_a_hearts_evening_from_the_desk_and_from_phones(open_phone, venue):
    desk = open_phone(venue.links["host"])
    follow(desk, "Tournament")
    press(desk, "New tournament")
    follow(desk, "Hearts")
    desk.get_by_label("Name", exact=True).fill("Hearts evening")
    desk.get_by_label("Rounds").fill("2")
    desk.get_by_label("Hands a round").fill("1")
    press(desk, "Next: entrants")
    desk.locator("#text").fill(SIXTEEN.replace(" ", "\n"))
    press(desk, "Add")
    event = desk.url.partition("/desk")[0]

    aino, hall = open_phone(venue.links["player"]), open_phone(venue.links["watch"], **LAPTOP)
    press(aino, "Follow the tournament")
    assert_accessible(aino)
    aino.get_by_role("button", name="Aino").tap()
    expect(aino.locator("#headline")).to_have_text("Waiting for the draw")
    hall.goto(f"{event}/hall")
    expect(hall.locator("#names li")).to_have_count(16)

    press(desk, "Draw round 1")
    press(desk, "Publish the round")
    shows(aino, "#now", r"Round 1 of 2\s+Table \d\s+Aino against")
    met = aino.locator("#against").inner_text().removeprefix("Aino against ").split(", ")
    table = int(aino.locator("#headline").inner_text().removeprefix("Table "))
    shows(hall, f"#table-{table}", "Aino")
    keep_score(aino)
    assert_accessible(aino)

    desk.goto(f"{event}/desk/print?paper=cards&table={table % 4 + 1}")
    guest = open_phone(desk.locator(".table-card small").inner_text())
    desk.goto(f"{event}/desk")
    expect(guest.locator(".tabs")).to_have_count(0)
    keep_score(guest).press(guest.locator("#to-event"))
    shows(hall, "#ranking li:first-child", r"2\.0")
    assert_accessible(hall)
    hand_in_slips(desk, 2)
    press(desk, "Close the round")
    # Her phone has lain on the table, at the game's result.
    shows(aino, "#headline", "You won|Round played")

    press(desk, "Draw round 2")
    press(desk, "Publish the round")
    shows(aino, "#now", r"Round 2 of 2\s+Table \d")
    assert not set(met) & set(re.findall(r"\w+", aino.locator("#against").inner_text()))
    keep_score(aino)
    hand_in_slips(desk, 3)
    press(desk, "Close the round")

    shows(aino, "#now", r"Aino: place \d+ of 16")
    press(aino, "Results and recap")
    aino.get_by_text("Why this order?").tap()
    expect(aino.locator(".reason:visible")).to_have_count(15)
    assert_accessible(aino)
    champion = aino.locator(".champion .entrant b").inner_text()
    for page in (guest, hall):
        shows(page, ".podium li:first-child", champion)


def test_time_runs_out_and_a_hand_that_comes_after_the_close_stays_on_the_phone(open_phone, venue):
    desk = Desk(venue, players=4, minutes=1)
    desk.begin(1)
    venue.play(game := desk.table(1).game_id, hearts(3, 5, 2, 3, queen=1))
    desk.do(start_clock, 1)
    page = open_phone(f"/t/{desk.do(table_codes)[1]}")
    press(page, "Keep score")
    pad = Pad(page)
    expect(page.locator(".time-up")).to_be_hidden()
    page.context.set_offline(True)
    page.clock.fast_forward(61_000)
    pad.says("Finish the hand, and then the leader wins.")
    assert_fits(page)
    assert_accessible(page)
    pad.tap(*PLAIN)
    pad.shows(17, 22, 8, 5, waiting=1)
    desk.do(end_as_it_stands, 1, 1)
    desk.close(1)
    page.context.set_offline(False)
    pad.says("This round is closed. Ask the desk")
    expect(pad.key("save")).to_contain_text("14 · 4 · 6 · 2")
    pad.reload()
    expect(pad.key("save")).to_contain_text("14 · 4 · 6 · 2")
    assert venue.sheet(game).hands == 1


@pytest.mark.parametrize("field", [{"pairs": 40}, {"players": 60}])
def test_the_halls_screen_turns_its_pages_and_each_fits(open_phone, venue, field):
    desk = Desk(venue, **field, minutes=30)
    desk.begin(1)
    desk.finish(1)
    desk.begin(2)
    page = open_phone(venue.links["watch"], **LAPTOP)
    page.goto(f"{event_path(desk)}/hall")
    spills = """() => [...document.querySelectorAll(".shown li, .shown li p, header")]
        .filter((each) => each.scrollWidth > each.clientWidth + 1
            || each.getBoundingClientRect().bottom > innerHeight).length"""
    assert page.evaluate(spills) == 0
    desk.do(start_clock, 2)
    shows(page, "#tables .shown .folio", "^1 / ")
    page.clock.fast_forward(10_000)
    shows(page, "#tables .shown .folio", "^2 / ")
    assert page.evaluate(spills) == 0
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_long_names_fit_in_large_text_in_the_dark(open_phone, venue):
    desk = Desk(venue, pairs=5, system="round_robin", length=2, minutes=30)
    for number, entrant in enumerate(desk.ids):
        desk.do(name_entrant, entrant, f"Korsnäsin Eläkeläisyhdistyksenjoukkue {number}")
    desk.begin(1)
    desk.finish(1)
    desk.begin(2)
    venue.play(desk.table(2).game_id, pidro(0, 7, 2))
    page = open_phone(f"/t/{desk.do(table_codes)[1]}", color_scheme="dark", locale="fi")
    page.locator("#who button").first.tap()
    expect(page.locator("#show-games")).to_be_visible()
    for path in ("", "?show=tables", "?show=games", "/me", "/standings"):
        if path == "/standings":
            desk.finish(2)
        page.goto(event_path(desk) + path)
        assert_accessible(page)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
