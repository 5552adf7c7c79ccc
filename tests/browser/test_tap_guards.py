"""Keys that appear under a finger ignore it for a moment. The phone's clock stands still here."""

from playwright.sync_api import expect

from tests.browser.clock import stop_clock
from tests.browser.pad import PLAIN, sit_down
from tests.drivers import pidro


def test_the_key_under_the_finger_is_deaf_for_most_of_a_second(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start("pidro"))
    stop_clock(pad.page)
    pad.tap("bidder 0")
    bid = pad.key("bid 7").bounding_box()
    finger = bid["x"] + bid["width"] / 2, bid["y"] + bid["height"] / 2
    pad.page.touchscreen.tap(*finger)
    expect(pad.page.locator(".stored-bid")).to_have_text("Aino bid 7")
    pad.page.clock.run_for(850)
    pad.page.touchscreen.tap(*finger)
    expect(pad.key("change")).to_contain_text("Aino bid 7")
    pad.page.clock.run_for(100)
    pad.page.touchscreen.tap(*finger)
    expect(pad.page.locator("a.line")).to_have_count(1)


def test_the_keys_are_deaf_when_another_phone_changes_them_and_not_at_an_own_hands_reply(
    open_phone, venue
):
    game = venue.start("pidro")
    pad = sit_down(open_phone, venue, game)
    stop_clock(pad.page)
    pad.tap("bidder 0", "bid 7")
    expect(pad.page.locator(".stored-bid")).to_have_text("Aino bid 7")
    pad.tap("taken 8")
    expect(pad.page.locator("a.line")).to_have_count(1)
    bidders = pad.page.locator("[data-do=bidder]:not([aria-disabled])")
    assert bidders.count() >= 2

    pad.tap("bidder 1", "bid 9")
    expect(pad.page.locator(".stored-bid")).to_have_text("Eero bid 9")
    venue.play(game, pidro(1, 9, 9))
    pad.shows(13, 15)
    assert bidders.count() == 0


def test_the_last_save_does_not_spill_into_a_rematch(open_phone, venue):
    game = venue.start(max_hands=1)
    pad = sit_down(open_phone, venue, game)
    stop_clock(pad.page)
    pad.tap(*PLAIN)
    rematch = pad.page.get_by_role("button", name="Rematch")
    expect(rematch).to_be_visible()
    pad.page.clock.run_for(1450)
    rematch.tap(force=True)
    expect(rematch).to_be_disabled()
    assert pad.page.url.endswith(game)
    pad.page.clock.run_for(100)
    rematch.tap()
    expect(pad.page.get_by_text("Hand 1/1 · Eero deals")).to_be_visible()
