import pytest
from playwright.sync_api import expect

from companion.cli.demo_club import make_demo
from companion.club.links import Role, link_path
from companion.club.players import Roster
from tests.browser.screens import assert_accessible
from tests.browser.waits import follow
from tests.drivers import FOUR, hearts
from tests.small_club import play_small_club


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_of_statistics_is_accessible(database, open_phone, scheme):
    with database.writing() as db:
        club = make_demo(db, 40).club
        aino = f"players/{Roster(db, club).find('Aino').id}"
        rivals = f"{aino}/and/{Roster(db, club).find('Eero').id}?game=pidro"
    page = open_phone(link_path(club, Role.HOST), color_scheme=scheme)
    player = (f"{aino}?game=hearts", f"{aino}?game=pidro", rivals)
    for path in ("standings", *player, "records", "players"):
        page.goto(f"/c/{club.id}/{path}")
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert_accessible(page)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path


@pytest.mark.parametrize("language", ["en", "fi", "sv"])
def test_no_column_of_the_standings_is_cut_off(venue, open_phone, language):
    players = ("Maximiliana-Kristiina", *FOUR[1:])
    venue.start(players=players, rows=[hearts(0, 1, 2, 10, queen=3)], target=10)
    page = open_phone(venue.links["watch"], locale=language)
    page.goto(f"/c/{venue.club_id}/standings?from=2000-01-01")
    assert page.locator(".standings").evaluate("box => box.scrollWidth <= box.clientWidth")


@pytest.mark.parametrize("language", ["en", "fi", "sv"])
def test_a_surname_is_not_broken_in_the_standings(venue, open_phone, language):
    venue.start(players=("Kärkkäinen", *FOUR[1:]), rows=[hearts(0, 1, 2, 10, queen=3)], target=10)
    page = open_phone(venue.links["watch"], locale=language)
    page.goto(f"/c/{venue.club_id}/standings")
    long, short = (page.locator(".name").nth(row).bounding_box() for row in (0, 1))
    assert long["height"] == pytest.approx(short["height"], abs=1)


def test_the_game_and_the_dates_follow_from_the_standings_to_a_player(venue, open_phone):
    play_small_club(venue)
    page = open_phone(venue.links["watch"])
    page.get_by_role("link", name="Standings").tap()
    page.get_by_role("link", name="Pidro").tap()
    page.wait_for_url("**?game=pidro")
    page.locator(".picker summary").tap()
    page.get_by_label("First date").fill("2026-01-01")
    page.get_by_role("button", name="Show these dates").tap()
    expect(page.locator(".picker summary")).to_have_text("From 1 Jan 2026")
    page.get_by_role("link", name="Aino").tap()
    expect(page.locator("#results")).to_contain_text("2 games")
    expect(page.locator(".segments [aria-current]")).to_have_text("Pidro")
    page.locator("#opponents").get_by_role("link", name="Eero").tap()
    expect(page.locator("#against")).to_contain_text("2 games")
    page.get_by_role("link", name="Eero", exact=True).click()
    expect(page.locator("#partners")).to_contain_text("Onni 1 – 1")


def test_the_host_merges_a_duplicate_and_chooses_the_name(venue, open_phone):
    for first in ("Aino", "Aino K"):
        venue.start(players=(first, *FOUR[1:]), rows=[hearts(0, 1, 2, 10, queen=3)], target=10)
    page = open_phone(venue.links["host"])
    page.goto(f"/c/{venue.club_id}/players")
    page.locator("li", has_text="Aino K").get_by_role("link", name="Edit").tap()
    page.wait_for_url("**/edit")
    assert_accessible(page)
    page.get_by_label("same person").select_option(label="Aino")
    follow(page.get_by_role("button", name="Merge"))
    page.get_by_role("link", name="Keep the other name").tap()
    expect(page.locator("h2")).to_have_text("Aino → Aino K")
    page.wait_for_load_state()
    assert_accessible(page)
    follow(page.get_by_role("button", name="Merge"))
    expect(page.locator(".roster li", has_text="Aino")).to_contain_text("Aino K 2 games")
