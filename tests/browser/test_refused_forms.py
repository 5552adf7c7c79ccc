from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.browser.waits import follow

SHEET = "Aino;Eero;Liisa;Onni\n3;5;15;3\n13;4;4;5\n"


def test_a_refusal_far_down_the_page_comes_back_in_view(venue, open_phone):
    page = open_phone(venue.links["host"])
    page.goto(f"/c/{venue.club_id}/import")
    page.get_by_label("Or paste").fill(SHEET)
    follow(page.get_by_role("button", name="Preview the pasted scores"))
    date = page.get_by_label("A date for the game")
    date.fill("2999-01-01")
    page.get_by_role("button", name="Import 1 game").tap()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(date).to_be_focused()
    expect(date).to_have_value("2999-01-01")
    expect(date).to_have_accessible_description("1 January 2999 is still to come.")
    assert_accessible(page)


def test_the_refused_field_has_the_focus_however_late_the_guard_is(venue, open_phone):
    page = open_phone(venue.links["host"])
    page.goto(f"/c/{venue.club_id}/nights/add")
    page.route("**/guard.js", lambda route: route.abort())
    page.locator("[name=date]").evaluate("(date) => date.removeAttribute('max')")
    page.locator("[name=date]").fill("2999-01-01")
    page.locator("main .primary").tap()
    expect(page.locator("[aria-invalid=true]")).to_be_focused()
