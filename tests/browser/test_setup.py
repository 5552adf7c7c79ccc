import re

import pytest
from playwright.sync_api import expect

from companion.club.near_names import likely_meant
from companion.club.players import Roster
from companion.scoring.table import table_of
from companion.store.models import Club, Game
from tests.browser.screens import assert_accessible, assert_fits
from tests.browser.seating import seat, seated, tap, type_names
from tests.browser.waits import follow
from tests.drivers import FOUR, hearts
from tests.web.setup.test_near_names import PAIRS

HAND = hearts(3, 5, 2, 3, queen=1)


def start(page, venue, key="Start the game"):
    tap(page, key)
    page.wait_for_url(re.compile("/g/"))
    return venue.sheet(page.url.rpartition("/")[2])


@pytest.fixture
def set_up_page(open_phone, venue):
    venue.start(players=(*FOUR, "Pekka"))
    venue.start(rows=[HAND], target=10)
    venue.start(rows=[HAND] * 6)
    page = open_phone(venue.links["player"])
    page.goto(f"/c/{venue.club_id}/new")
    return page


def test_a_newcomer_types_four_names_and_plays(open_phone, venue):
    page = open_phone("/", timezone_id="America/Toronto")
    assert_accessible(page)
    assert_fits(page)
    follow(page.get_by_role("link", name="Start a game"))
    page.get_by_text("Pidro").first.tap()
    expect(page.locator("#said")).to_have_text("Us against Them")
    assert_fits(page)
    type_names(page, *FOUR)
    expect(page.locator("#said")).to_have_text("Aino & Liisa against Eero & Onni")
    assert_accessible(page)
    assert start(page, venue).ruleset.name == "pidro"
    page.goto("/")
    page.goto(page.url + "settings")
    expect(page.get_by_label("Time zone")).to_have_value("America/Toronto")


def test_options_come_and_go_and_are_kept_as_house_rules(set_up_page, venue):
    page = set_up_page
    rules = page.locator("[data-rules=hearts]")
    rules.locator("summary").tap()
    expect(rules.locator("[name=moon_needs_bonus]")).to_be_hidden()
    rules.locator("[name=diamond]").select_option("jack")
    expect(rules.locator("[name=moon_needs_bonus]")).to_be_visible()
    rules.locator("[name=values]").select_option("spot")
    expect(rules.locator("[name=target]")).to_have_value("500")
    rules.locator("[name=partners]").select_option("1")
    expect(rules.locator("[name=moon]")).to_be_hidden()
    expect(page.locator(".seating.paired")).to_be_visible()
    page.locator("[name=players]").select_option("5")
    expect(rules.locator("summary")).to_contain_text("Pairs need 4 or 6 players")
    page.locator("[name=players]").select_option("6")
    expect(page.locator("#said")).to_contain_text("Guest 3 & Guest 6")
    rules.get_by_label("Keep as house rules").fill("Cottage")
    page.get_by_text("Carry on from paper").tap()
    page.get_by_label("Guest 2 & Guest 5").fill("154")
    page.get_by_label("Hands played on paper").fill("1")
    assert_accessible(page)
    sheet = start(page, venue)
    assert (sheet.ruleset.target, sheet.totals) == (500, (0, 154, 0))

    page.goto(f"/c/{venue.club_id}/new")
    rules.get_by_text("Cottage").first.tap()
    tap(page, "Standard rules")
    expect(rules.locator("summary")).to_have_text("House rules Standard rules")
    tap(page, "Cottage")
    expect(rules.locator("summary")).to_contain_text("Cottage Hearts at face value")


def test_a_game_can_be_set_up_without_scripts(open_phone, venue):
    page = open_phone("/new", java_script_enabled=False)
    page.locator("[name=players]").select_option("5")
    tap(page, "Update the form")
    page.get_by_label("Seat 5", exact=True).fill("Pekka")
    assert start(page, venue).ruleset.players == 5


def table_at(page, venue):
    with venue.database.session() as db:
        return table_of(db, db.get_one(Game, page.url.rpartition("/")[2])).faces


def enrol(venue, names):
    with venue.database.session() as db:
        roster = Roster(db, db.get_one(Club, venue.club_id))
        for name in names:
            roster.enrol(name)
        db.commit()


def add(page, name, key="New player"):
    tap(page, key)
    page.keyboard.type(name + "\n")


def test_chips_fill_the_seats_and_lots_shuffle_them(set_up_page, venue):
    page = set_up_page
    tap(page, "Onni", "Aino", "Eero", "Aino", "Liisa", "Aino", "Pekka")
    assert seated(page) == ["Onni", "Liisa", "Eero", "Aino", "Pekka"]
    page.evaluate("Math.random = () => 0.99")
    tap(page, "Draw seats")
    assert seated(page) == ["Pekka", "Aino", "Eero", "Liisa", "Onni"]
    tap(page, "Pekka deals first.", "Draw dealer")
    expect(page.get_by_role("status")).to_have_text("Onni deals first.")
    sheet = start(page, venue)
    assert (sheet.ruleset.players, sheet.dealer) == (5, 4)


def test_a_seat_is_filled_changed_swapped_emptied_and_removed(set_up_page, venue):
    page = set_up_page
    seat(page, 3).tap()
    tap(page, "Aino", "Eero", "Liisa", "Onni")
    assert seated(page) == ["Eero", "Liisa", "Aino", "Onni"]
    seat(page, 2).tap()
    assert_accessible(page)
    tap(page, "Pekka")
    tap(page, "Eero deals first.")
    seat(page, 4).tap()
    seat(page, 4).tap()
    seat(page, 1).tap()
    assert seated(page) == ["Onni", "Pekka", "Aino", "Eero"]
    seat(page, 1).tap()
    tap(page, "Aino")
    seat(page, 2).tap()
    tap(page, "Empty it")
    seat(page, 2).tap()
    tap(page, "Remove seat")
    assert start(page, venue).dealer == 1
    assert [face.name for face in table_at(page, venue)] == ["Aino", "Onni", "Eero"]


def test_a_free_seat_is_left_out_and_a_guest_is_not(set_up_page, venue):
    page = set_up_page
    seat(page, 2).tap()
    tap(page, "Aino")
    seat(page, 3).tap()
    tap(page, "Guest")
    seat(page, 4).tap()
    tap(page, "Eero")
    assert start(page, venue, "Start with 3 players").dealer == 0
    assert [face.name for face in table_at(page, venue)] == ["Aino", "Guest 2", "Eero"]
    page.goto(f"/c/{venue.club_id}/new?rematch={page.url.rpartition('/')[2]}")
    expect(seat(page, 2)).to_contain_text("Guest 2")
    tap(page, "Clear")
    assert seated(page) == []


def test_a_table_that_shrinks_loses_its_free_seats_first(set_up_page):
    page = set_up_page
    tap(page, "Aino", "Eero", "Liisa", "Onni", "Pekka", "Eero")
    page.get_by_text("Pidro", exact=True).tap()
    expect(page.get_by_role("status")).to_have_text("Aino & Onni against Liisa & Pekka")
    tap(page, "Eero")
    expect(page.get_by_role("status")).to_contain_text("The table is full")


def test_a_slip_is_questioned_and_a_namesake_is_let_in(set_up_page, venue):
    page = set_up_page
    add(page, "Lisa")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean Liisa?")
    assert_accessible(page)
    tap(page, "Yes, Liisa", "New player")
    page.keyboard.type("Eera")
    tap(page, "Start with 2 players", "No, Eera is new")
    start(page, venue, "Start with 2 players")
    assert [face.name for face in table_at(page, venue)] == ["Liisa", "Eera"]


def test_the_phone_tells_a_slip_as_the_server_does(open_phone, venue):
    enrol(venue, [known for _typed, known, _slip in PAIRS])
    page = open_phone(venue.links["player"])
    page.goto(f"/c/{venue.club_id}/new")
    meant = page.evaluate(
        """async (pairs) => {
            const script = document.querySelector("script[src*='setup.js']").src;
            const { likelyMeant } = await import(new URL("known.js", script));
            return pairs.map(([typed, known]) =>
                likelyMeant(typed).some((it) => it.name === known));
        }""",
        [list(pair) for pair in PAIRS],
    )
    assert meant == [bool(likely_meant(typed, [known])) for typed, known, _slip in PAIRS]


def test_in_a_big_club_anyone_is_found_and_the_discs_are_those_of_the_game(open_phone, venue):
    enrol(venue, [*(f"Pelaaja {number}" for number in range(200)), "Väinö"])
    page = open_phone(venue.links["player"])
    page.goto(f"/c/{venue.club_id}/new")
    tap(page, "Find or add")
    page.keyboard.type("vai")
    tap(page, "Väinö")
    for name in ("pelaaja 10", "Anna-Liisa", "Aino"):
        add(page, name, "Find or add")
    tap(page, "Find or add", "Guest")
    add(page, "Pelaaja 21", "Find or add")
    discs = page.locator(".sitter .disc").evaluate_all(
        "(discs) => discs.map((disc) => [disc.dataset.initial, disc.classList[1]])"
    )
    start(page, venue)
    assert discs == [[face.initial, f"c{face.colour}"] for face in table_at(page, venue)]
    assert len({colour for _initial, colour in discs}) == 6


@pytest.mark.parametrize("locale", ["en-GB", "fi-FI", "sv-FI"])
def test_an_ordinary_set_up_is_all_in_view(open_phone, venue, locale):
    enrol(venue, (*FOUR, "Märta", "Björn", "Helmi", "Väinö"))
    page = open_phone(venue.links["player"], locale=locale, viewport={"width": 360, "height": 640})
    page.goto(f"/c/{venue.club_id}/new")
    tap(page, *FOUR)
    assert_fits(page)
    page.set_viewport_size({"width": 360, "height": 550})
    expect(page.locator("#start")).to_be_in_viewport(ratio=1)
