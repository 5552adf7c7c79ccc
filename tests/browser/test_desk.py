"""A tournament from the organiser's desk."""

import re

from playwright.sync_api import expect

from companion.club.house_rules import keep_house_rules
from companion.games.registry import set_up
from companion.store.database import open_club
from tests.browser.pad import Pad
from tests.browser.screens import assert_accessible
from tests.drivers import pidro
from tests.events.desk import Desk

VISITORS = "Malax 1: Saga & Åke\nKaj, Gun\nSven\tUlla\nTuula ja Pekka\nMärta & Björn"
LAPTOP = {"viewport": {"width": 1280, "height": 720}}


def press(page, name):
    """Only ever the one green button."""
    green = page.locator(".primary:visible")
    expect(green).to_have_text(name)
    with page.expect_navigation():
        green.click()


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()


def hand_in_slips(page, count):
    for left in range(count, 0, -1):
        press(page, "Enter a slip")
        if left > 1:
            with page.expect_navigation():
                page.locator(".tables a").first.click()
        for field, total in zip(page.locator(".total input").all(), (63, 10 * left), strict=True):
            field.fill(str(total))
        press(page, "Save")


def at_desk(open_phone, venue, desk, path="", **options):
    page = open_phone(venue.links["host"], **options)
    page.goto(f"/c/{venue.club_id}/events/{desk.id}{path}")
    return page


def set_up_seven_pairs(page):
    follow(page, "Tournament")
    press(page, "New tournament")
    follow(page, "Pidro")
    page.get_by_label("Name", exact=True).fill("Christmas Cup")
    page.get_by_label("Rounds").fill("2")
    page.get_by_label("Final", exact=True).select_option("2")
    assert_accessible(page)
    press(page, "Next: entrants")
    page.locator("#text").fill(VISITORS)
    for name in ("Onni", "Aino", "Liisa", "Eero"):
        page.locator(".picks").get_by_text(name).tap()
    page.get_by_label("They are all here already").uncheck()
    assert_accessible(page)
    press(page, "Add")
    page.get_by_role("checkbox", name="Onni & Aino").tap()
    expect(page.locator("#stand")).to_have_text("1 of 7 have come")
    assert_accessible(page)
    press(page, "Everyone has come")


def test_seven_pairs_play_a_monrad_with_a_bye_a_withdrawal_slips_and_a_final(open_phone, venue):
    venue.start()
    desk = open_phone(venue.links["host"])
    set_up_seven_pairs(desk)
    press(desk, "Draw round 1")
    resting, first = (desk.locator(f"{at} .person").first for at in ("#byes", "#table-1"))
    resting, first = (each.inner_text().splitlines()[0] for each in (resting, first))
    press(desk, "Publish the round")
    assert_accessible(desk)

    home = desk.url
    desk.goto(f"{home}/print?paper=cards&table=1")
    guest = open_phone(desk.locator(".table-card small").inner_text())
    desk.goto(home)
    press(guest, "Keep score")
    pad = Pad(guest)
    for hand in range(1, 6):
        pad.tap("bidder 0", "bid 8", "taken 14")
        pad.shows(14 * hand, 0)
    expect(desk.locator("#finished .won")).to_have_text("70")
    hand_in_slips(desk, 2)
    press(desk, "Close the round")

    player = open_phone(venue.links["player"])
    player.goto(home.removesuffix("/desk") + "/me")
    player.get_by_role("button", name=first).tap()
    follow(desk, "Put right")
    assert_accessible(desk)
    follow(desk, "Withdrawal")
    follow(desk, resting)
    assert_accessible(desk)
    desk.get_by_role("button", name="Withdraw").tap()
    expect(desk.locator(".tag.out")).to_have_text("Withdrawn")
    press(desk, "Draw round 2")
    expect(desk.locator("#byes")).to_have_count(0)
    press(desk, "Publish the round")
    expect(player.locator("#now")).to_contain_text(re.compile(r"Round 2 of 2\s+Table \d"))
    hand_in_slips(desk, 3)
    press(desk, "Close the round")

    press(desk, "Draw the final")
    champion = desk.locator("#table-1 .person").first.inner_text().splitlines()[0]
    press(desk, "Publish the round")
    hand_in_slips(desk, 1)
    press(desk, "Close the round")
    press(desk, "Show the podium")
    expect(desk.locator(".champion")).to_contain_text(champion)
    expect(player.locator("#now")).to_contain_text(f"{first}: place")


def test_a_search_and_the_clock_outlast_a_halls_news(open_phone, venue):
    desk = Desk(venue, pairs=26, minutes=30)
    desk.begin(1)
    page = at_desk(open_phone, venue, desk, "/desk", color_scheme="dark", **LAPTOP)
    press(page, "Start the clock")
    page.locator("#find").fill("12")
    venue.play(desk.table(1, 12).game_id, pidro(0, 7, 9))
    expect(page.locator(".side > b:visible")).to_have_text(["9", "5"])
    other = at_desk(open_phone, venue, desk, "/desk")
    other.get_by_role("button", name="+5 min").tap()
    page.bring_to_front()
    expect(page.get_by_role("timer")).to_contain_text("34:")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Table 12 · Round 1")
    assert_accessible(page)


def test_a_league_takes_house_rules_and_weekly_dates_at_a_tap(open_phone, venue):
    desk = Desk(venue, pairs=4, system="round_robin")
    with venue.database.writing() as db:
        keep_house_rules(
            db, open_club(db, venue.club_id), "Short", set_up("pidro", 4, {"target": 42})
        )
    page = at_desk(open_phone, venue, desk, "/settings")
    page.locator("#rules summary").tap()
    page.get_by_role("button", name="Short").tap()
    press(page, "Save")
    follow(page, "Dates")
    page.get_by_label("Round 1").fill("2027-03-21")
    page.get_by_role("button", name="The rest weekly").tap()
    press(page, "Save")
    event = desk.live.event
    assert [str(day) for day in event.dates] == ["2027-03-21", "2027-03-28", "2027-04-04"]
    assert event.ruleset.target == 42


def test_cards_print_four_to_a_page_and_slips_six(open_phone, venue):
    desk = Desk(venue, pairs=24)
    desk.begin(1)
    page, pages = at_desk(open_phone, venue, desk, "/desk"), {}
    for paper in ("draw", "cards", "slips", "cross"):
        page.goto(f"/c/{venue.club_id}/events/{desk.id}/desk/print?paper={paper}")
        assert_accessible(page)
        pages[paper] = len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))
    assert pages == {"draw": 2, "cards": 3, "slips": 2, "cross": 1}


def test_a_slip_gets_the_number_pad_and_a_key_for_the_minus(open_phone, venue):
    desk = Desk(venue, pairs=2)
    desk.begin(1)
    page = at_desk(open_phone, venue, desk, "/desk/rounds/1/tables/1")
    first, second = page.locator(".total input").all()
    expect(first).to_have_attribute("inputmode", "numeric")
    expect(first).to_be_focused()
    page.keyboard.type("63")
    for key in (0, 0, 1):
        page.get_by_role("button", name="Minus").nth(key).tap()
    page.keyboard.type("7")
    expect(second).to_have_value("−7")
    assert_accessible(page)
    press(page, "Save")
    assert desk.table(1).totals == (63, -7)
