"""A dispute in the middle of entering a hand, on a Finnish phone."""

from playwright.sync_api import expect

from companion.wording.language import _, speaking
from tests.browser.pad import sit_down
from tests.browser.screens import as_text, assert_accessible, assert_fits
from tests.browser.test_referee import tap_cards
from tests.browser.waits import follow


def go(page, english):
    with speaking("fi"):
        finnish = _(english)
    assert finnish != english
    follow(page.get_by_role("link", name=finnish, exact=True))


def look_up(page, question, title):
    go(page, "Rules")
    page.get_by_role("searchbox").press_sequentially(question)
    expect(page.locator("#found a b").first).to_have_text(title)
    page.locator("#found a").first.tap()
    expect(page.locator("h1")).to_have_text(title)
    assert_accessible(page)


def test_a_lead_in_hearts_is_settled_and_the_half_counted_hand_finished(open_phone, venue):
    game = venue.start(queen_breaks=True)
    pad = sit_down(open_phone, venue, game, locale="fi-FI")
    page = pad.page
    pad.tap("count 1", "count 4", "take QS0")

    look_up(page, "saaks hertalla jo lahtee", "Hertan rikkominen")
    expect(page.locator(".answer mark")).to_contain_text(as_text("kun hertta tai Q♠ on jo lyöty"))
    go(page, "Ask the referee")
    tap_cards(page, "4♥")
    page.locator("[value=lead]").tap()
    tap_cards(page, "9♣")
    expect(page.locator("#ruling.no h2")).to_contain_text(as_text("4♥ ei"))
    assert_fits(page)

    go(page, "Back to the game")
    pad.wait()
    pad.tap("count 6", "save")
    pad.shows(14, 4, 6, 2)
    assert venue.sheet(game).totals == (14, 4, 6, 2)


def test_the_two_in_pidro_is_settled_and_the_half_counted_hand_finished(open_phone, venue):
    game = venue.start("pidro")
    pad = sit_down(open_phone, venue, game, locale="fi-FI")
    page = pad.page
    pad.tap("bidder 0", "bid 7", "trumps")
    pad.tap("trump H", "counting", "card A", "card 5")
    expect(page.locator(".stored-bid")).to_contain_text("♥")

    look_up(page, "kelle kakkonen kuuluu", "Kuka saa kakkosen")
    expect(page.locator(".answer")).to_contain_text("Valttikakkosta ei voi viedä")
    go(page, "Ask the referee")
    for key in ("seat:1", "card:KH", "card:2H", "card:4H", "card:3H"):
        page.locator(f"[value='{key}']").tap()
    expect(page.locator("#ruling .detail")).to_have_text("Aino & Liisa: 1 piste")
    assert_fits(page)
    page.locator("#ruling a[href*='pidro.two']").tap()

    go(page, "Back to the game")
    pad.wait()
    expect(pad.key("card 5")).to_have_attribute("aria-pressed", "true")
    pad.tap("card 2", "counted")
    pad.shows(7, 7)
    assert venue.sheet(game).totals == (7, 7)


def test_what_if_starts_from_the_hand_on_the_pad_and_leaves_it_there(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start(totals=(90, 60, 50, 70)), locale="fi-FI")
    pad.tap("count 1", "count 4", "take QS0")
    go(pad.page, "Rules")
    go(pad.page, "What if…?")
    expect(pad.page.locator("#prospects .ends")).to_have_count(2)
    expect(pad.key("seat 1")).to_contain_text("4♥")
    go(pad.page, "Back to the game")
    pad.wait()
    pad.tap("count 6", "save")
    pad.shows(104, 64, 56, 72)
