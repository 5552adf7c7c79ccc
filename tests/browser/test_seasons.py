from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.browser.waits import follow
from tests.seasons import CURRENT, SPRING, add_season, win


def test_the_host_names_a_past_season_and_it_has_its_champion(venue, open_phone):
    win(venue, "Eero", SPRING.last_day, 3)
    page = open_phone(venue.links["host"])
    page.get_by_role("link", name="Standings").tap()
    page.get_by_role("link", name="Seasons and champions").tap()
    page.get_by_role("link", name="New season").tap()
    page.get_by_label("Name").fill("Spring")
    page.get_by_label("Last date").fill("2025-06-30")
    follow(page.get_by_role("button", name="Save"))
    expect(page.get_by_role("alert")).to_contain_text("can't end before it begins")
    assert_accessible(page)
    page.get_by_label("First date").fill("2025-01-01")
    follow(page.get_by_role("button", name="Save"))
    page.get_by_role("link", name="Champion").tap()
    expect(page.locator("#champions")).to_have_text("Eero")
    page.locator(".standings a").first.tap()
    expect(page.locator(".titles")).to_have_text("Hearts · Spring")


def test_long_names_fit_in_large_text_in_the_dark(venue, open_phone):
    season = add_season(venue, SPRING._replace(name="Kevätkaudenmestaruuskilpailusarja 2025"))
    add_season(venue, CURRENT)
    for day in (SPRING.last_day, None):
        win(venue, "Maximiliana-Kristiina Kärkkäinen", day, 3)
    page = open_phone(venue.links["host"], color_scheme="dark", locale="fi")
    for path in ("seasons", "standings", f"standings?season={season}", None):
        if path:
            page.goto(f"/c/{venue.club_id}/{path}")
        else:
            page.goto(page.locator(".standings a").first.get_attribute("href"))
        assert_accessible(page)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
