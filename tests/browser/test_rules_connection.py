"""The referee and the search on poor Wi-Fi."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_referee import key, tap_cards
from tests.browser.waits import settle

TRICK = "/referee/hearts/trick"


def sign_in_page(route):
    route.fulfill(status=200, content_type="text/html", body="<title>Wi-Fi</title><h2>Sign in</h2>")


def hold_taps(page):
    """The requests that wait to be let through."""
    held = []
    page.route("**/*tap=*", lambda route: held.append(route))
    return held


def let_through(page, held, count=1):
    settle(page, lambda: len(held) >= count)
    held[-1].continue_()


def test_quick_taps_on_slow_wifi_each_count_once_and_the_address_and_title_follow(open_phone):
    page = open_phone(TRICK)
    held = hold_taps(page)
    tap_cards(page, "4♠", "K♠", "9♠", "9♠", "Q♠")
    expect(page.locator(".tapped")).to_have_count(4)
    let_through(page, held, 5)
    expect(page).to_have_title("Player 2 is ahead so far · Companion")
    assert page.url.endswith(f"{TRICK}?cards=4S,KS,QS&suit=S")
    expect(page.locator(".tapped")).to_have_count(0)
    tap_cards(page, "9♥")
    let_through(page, held, 6)
    expect(page.locator("#ruling")).to_contain_text("Player 2 takes the trick 14 points")


def test_an_answer_leaves_the_chosen_suit_and_the_key_under_a_finger(open_phone):
    page = open_phone(TRICK)
    held = hold_taps(page)
    tap_cards(page, "4♠")
    page.locator("[for=suit-H]").tap()
    key(page, "9♥").hover()
    page.mouse.down()
    let_through(page, held)
    expect(page.locator("#ruling")).to_contain_text("0 points")
    expect(key(page, "9♥")).to_be_focused()
    page.mouse.up()
    let_through(page, held, 2)
    expect(page.locator("#ruling")).to_contain_text("1 point")
    expect(key(page, "9♥")).to_be_focused()


def test_a_ruling_is_announced_in_the_live_region_that_was_there(open_phone):
    page = open_phone(TRICK)
    region = page.locator("#ruling").element_handle()
    key(page, "4♠").press("Enter")
    expect(page.locator("#ruling")).to_contain_text("is ahead")
    assert region.evaluate("region => region.isConnected")


@pytest.mark.parametrize("trouble", [sign_in_page, lambda route: route.fulfill(status=503)])
def test_a_reply_that_is_no_ruling_changes_nothing_and_the_taps_wait(open_phone, trouble):
    page = open_phone(f"{TRICK}?cards=4S")
    before = page.url, page.title(), page.locator("#ruling").inner_text()
    page.route("**/*tap=*", trouble)
    tap_cards(page, "K♠", "Q♠")
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    assert (page.url, page.title(), page.locator("#ruling").inner_text()) == before
    page.unroute("**/*tap=*")
    expect(page.locator("#ruling")).to_contain_text("Player 2 is ahead so far 13 points")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_request_that_hangs_is_given_up_and_sent_again(open_phone):
    page = open_phone(TRICK)
    page.evaluate("htmx.config.timeout = 200")
    hold_taps(page)
    tap_cards(page, "Q♠")
    expect(page.get_by_role("alert")).to_be_visible()
    page.evaluate("htmx.config.timeout = 0")
    page.unroute("**/*tap=*")
    expect(page.locator("#ruling")).to_contain_text("13 points")


def test_our_own_error_page_is_opened_and_not_swapped_in(open_phone):
    page = open_phone(f"{TRICK}?players=3")
    page.locator("[name=players]").evaluate("field => field.value = 9")
    tap_cards(page, "Q♠")
    expect(page.locator("main")).to_contain_text("2 to 6 players")
    assert "players=9" in page.url
    expect(page.locator("#question")).to_have_count(0)


@pytest.mark.parametrize("trouble", [sign_in_page, lambda route: route.abort()])
def test_a_search_that_fails_says_so_and_keeps_the_question_and_the_rules(open_phone, trouble):
    page = open_phone("/rules/?game=hearts")
    page.route("**/search?*", trouble)
    page.get_by_role("searchbox").fill("moon")
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    expect(page.locator("#found")).to_contain_text("Common disputes")
    page.unroute("**/search?*")
    key(page, "Search").tap()
    expect(page.locator("#found a b").first).to_have_text("Shooting the moon")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_search_works_with_no_script(open_phone):
    page = open_phone("/rules/?game=hearts", java_script_enabled=False)
    page.get_by_role("searchbox").fill("moon")
    key(page, "Search").tap()
    expect(page.locator("#found a b").first).to_have_text("Shooting the moon")
    expect(page.get_by_role("searchbox")).to_have_value("moon")
