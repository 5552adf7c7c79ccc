import pytest
from playwright.sync_api import expect

from tests.browser.screens import as_text, assert_accessible
from tests.browser.seating import seat
from tests.browser.waits import settle

ASKING = "**/options?*"


@pytest.fixture
def page(open_phone):
    page = open_phone("/new")
    page.locator("[data-rules=hearts] summary").tap()
    return page


def option(page, name):
    return page.locator(f"#hearts-{name}")


def summary(page):
    return page.locator("#hearts-options-summary")


def choose_slowly(page, name, value):
    """Returns what lets the reply through."""
    held = []
    page.route(ASKING, lambda route: held.append(route), times=1)
    with page.expect_request(ASKING):
        option(page, name).select_option(value)
    settle(page, lambda: held)
    return held[0].continue_


def test_a_bad_value_is_refused_at_its_field_until_it_is_put_right(page):
    target = option(page, "target")
    target.fill("5")
    target.press("Tab")
    expect(target).to_have_attribute("aria-invalid", "true")
    expect(target).to_have_accessible_description(
        "“Play to” must be a whole number from 10 to 10000, not “5”. Why?"
    )
    expect(option(page, "max_hands")).to_be_focused()
    assert_accessible(page)
    target.fill("50")
    target.press("Tab")
    expect(summary(page)).to_have_text("Game to 50")
    expect(page.locator(".problem, [aria-invalid=true]")).to_have_count(0)


@pytest.mark.parametrize("typed", ["25", "100"])
def test_what_is_typed_while_a_reply_is_on_its_way_stays(page, typed):
    let_through = choose_slowly(page, "values", "spot")
    option(page, "target").fill(typed)
    let_through()
    expect(summary(page)).to_contain_text("Hearts at face value")
    expect(option(page, "target")).to_have_value(typed)
    expect(option(page, "target")).to_be_focused()


def test_a_late_reply_does_not_undo_a_later_choice(page):
    let_through = choose_slowly(page, "partners", "1")
    option(page, "partners").select_option("0")
    option(page, "diamond").select_option("jack")
    expect(summary(page)).to_have_text(as_text("J♦ takes off 10"))
    let_through()
    page.wait_for_timeout(200)
    expect(summary(page)).to_have_text(as_text("J♦ takes off 10"))
    expect(option(page, "moon")).to_be_visible()


def test_a_sign_in_page_changes_nothing_and_says_so(page):
    page.route(ASKING, lambda route: route.fulfill(body="<h1>Sign in</h1>"))
    option(page, "first_trick_points").select_option("1")
    expect(page.get_by_text("No connection").first).to_be_in_viewport()
    expect(summary(page)).to_have_text("Standard rules")
    page.unroute(ASKING)
    option(page, "diamond").select_option("jack")
    expect(summary(page)).to_contain_text("Points allowed on the first trick")
    expect(page.get_by_text("No connection").first).to_be_hidden()


def test_the_form_works_offline_and_catches_up(page, venue):
    page.context.set_offline(True)
    page.locator("[name=players]").select_option("5")
    option(page, "values").select_option("spot")
    seat(page, 5).tap()
    page.keyboard.type("Pekka")
    expect(page.get_by_text("No connection").first).to_be_visible()
    page.context.set_offline(False)
    expect(option(page, "target")).to_have_value("500")
    page.get_by_role("button", name="Start the game").tap()
    page.wait_for_url("**/g/*")
    ruleset = venue.sheet(page.url.rpartition("/")[2]).ruleset
    assert (ruleset.players, ruleset.target) == (5, 500)


def test_a_rule_change_counts_the_options_that_cannot_change(open_phone, venue):
    game_id = venue.start(values="spot", partners=True, target=100)
    page = open_phone(venue.links["player"])
    page.goto(f"/g/{game_id}/change-rules")
    option(page, "max_hands").fill("0")
    option(page, "max_hands").press("Tab")
    expect(page.get_by_role("link", name="Why?")).to_be_visible()
    expect(page.get_by_text("Shooting the moon", exact=True)).to_be_hidden()
    expect(option(page, "target")).to_have_value("100")


def test_the_referees_options_are_judged_in_the_links_language(open_phone):
    page = open_phone("/referee?game=hearts&lang=fi")
    expect(option(page, "opening")).to_be_visible()
    with page.expect_request(ASKING) as asked:
        page.locator("[name=players]").select_option("2")
    expect(option(page, "opening")).to_be_hidden()
    assert asked.value.response().request.url.count("lang=fi") == 1
