import datetime as dt
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.pad import PLAIN, sit_down
from tests.browser.screens import as_text, assert_accessible, assert_fits
from tests.browser.waits import follow
from tests.drivers import FOUR, hearts, pidro

SIX = (*FOUR, "Kaisa", "Veikko")
# Enters one hand as each order of calling gives it. Whoever has the queen calls her first.
EVERY_ORDER = """() => {
    const key = (action, value) => document.querySelector(`[data-do=${action}][value="${value}"]`);
    const orders = (seats) => seats.length < 2 ? [seats] : seats.flatMap(
        (first) => orders(seats.filter((seat) => seat !== first)).map((rest) => [first, ...rest]));
    const counts = [1, 4, 6, 2], isAsked = (seat) => key("seat", seat).ariaCurrent === "true";
    return orders([0, 1, 2, 3]).flatMap((order) => order.map((queen) => {
        let taps = 1;
        const tap = (each) => (taps++, each.click());
        order.forEach((seat, turn) => {
            if (seat === queen) tap(key("take", `QS${seat}`));
            if (turn < 2 && !isAsked(seat)) tap(key("seat", seat));
            const theirs = document.querySelector(`:not([hidden])[data-count="${counts[seat]}"]`);
            if (turn < 3) tap(isAsked(seat) ? key("count", counts[seat]) : theirs.parentNode);
        });
        const scores = document.querySelector("[data-do=save] span").textContent;
        document.getElementById("undo").click();
        const meant = counts.map((count, seat) => count + 13 * (seat === queen)).join(" · ");
        return scores === meant ? taps : scores;
    }));
}"""


def asked(pad, question):
    expect(pad.page.locator("#asks")).to_have_text(as_text(question))


def test_the_pad_asks_for_what_it_lacks(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start())
    for tap, question in (
        ("count 2", "Eero's hearts? 11 left"),
        ("count 3", "Liisa's hearts? 8 left"),
        ("count 5", "Who took Q♠?"),
        ("take QS1", "Onni should have 3"),
        ("count 4", "Count again 1 too many"),
        ("seat 3", "Onni's hearts? 1 too many"),
        ("count 3", "All right?"),
        ("moon", "Who shot the moon?"),
    ):
        pad.tap(tap)
        asked(pad, question)
    expect(pad.key("take QS1")).to_contain_text("13")


def test_the_pidro_pad_asks_too(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start("pidro"))
    asked(pad, "Who took the bid?")
    pad.tap("bidder 1")
    asked(pad, "Eero's bid?")
    pad.tap("bid 8")
    asked(pad, "Eero & Onni's points?")


def test_a_hand_takes_few_taps_in_any_order_of_calling(open_phone, venue):
    taps = sit_down(open_phone, venue, venue.start()).page.evaluate(EVERY_ORDER)
    assert Counter(taps) == {5: 18, 6: 54, 7: 24}


def test_the_board_shows_the_lead_the_danger_and_the_dealer(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start(totals=(22, 8, 80, 46)))
    under = pad.page.locator("#scores small")
    expect(under).to_have_text(["deals", "leads by 14", "20 to go", ""])
    pad.page.context.set_offline(True)
    pad.tap(*PLAIN)
    expect(under).to_have_text(["", "deals · 24", "14 to go", ""])


@pytest.mark.parametrize(
    ("kind", "plain", "rare", "words"),
    [
        ("hearts", hearts(1, 4, 6, 2, queen=0), hearts(0, 13, 0, 0, queen=1), "Eero shot the moon"),
        ("pidro", pidro(0, 14, 13), pidro(1, 14, 14), "Eero bid 14 and made it"),
    ],
)
def test_a_rare_hand_is_cheered_once_on_every_phone(open_phone, venue, kind, plain, rare, words):
    game = venue.start(kind, rows=[plain])
    pad = sit_down(open_phone, venue, game, "watch", reduced_motion="reduce")
    pad.page.evaluate("""() => new MutationObserver(([{ addedNodes: [added] }]) => {
        const { animationName, pointerEvents } = added ? getComputedStyle(added) : {};
        if (added) cheers.push([added.innerText, animationName, pointerEvents]);
    }).observe(document.body, { childList: (window.cheers = []) })""")
    for hands, row in enumerate((rare, plain), 2):
        venue.play(game, row)
        pad.clock.wind_until(lambda hands=hands: pad.page.locator(".line").count() == hands)
        expect(pad.page.locator(".line")).to_have_count(hands)
    sit_down(open_phone, venue, game).undo()
    pad.says("Taken back")
    assert pad.page.evaluate("cheers") == [[f"{words}.", "none", "none"]]
    pad.clock.wind_until(lambda: not pad.page.locator(".cheer").count())
    expect(pad.page.locator(".cheer")).to_have_count(0)


def test_sideways_the_board_and_the_biggest_pad_sit_side_by_side(open_phone, venue):
    game = venue.start(players=SIX, values="high_hearts", diamond="jack")
    pad = sit_down(open_phone, venue, game, viewport={"width": 640, "height": 300}, locale="fi")
    assert_fits(pad.page)
    board, keys = (pad.page.locator(part).bounding_box() for part in ("#scores", "#keys"))
    assert board["x"] + board["width"] <= keys["x"]
    expect(pad.page.locator("#asks")).to_be_in_viewport(ratio=1)
    assert_accessible(pad.page)


def test_the_keys_grow_on_a_tall_phone(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start(), viewport={"width": 390, "height": 844})
    assert pad.key("count 0").bounding_box()["height"] > 60
    assert_fits(pad.page)


@pytest.mark.parametrize("kind", ["hearts", "pidro"])
def test_a_past_game_shows_its_date_and_is_corrected_with_one_save(open_phone, venue, kind):
    hand = {"hearts": hearts(1, 4, 6, 2, queen=0), "pidro": pidro(1, 9, 8)}[kind]
    game = venue.start(kind, rows=[hand], date=dt.date(2026, 3, 14))
    pad = sit_down(open_phone, venue, game)
    expect(pad.page.locator("h1")).to_contain_text("14 Mar 2026")
    assert_fits(pad.page)
    follow(pad.page.locator("a.line"))
    pad.page.wait_for_selector("#entry[data-ready]")
    assert_accessible(pad.page)
    pad.page.get_by_label("Note").fill("late")
    expect(save := pad.page.get_by_role("button", name="Save")).to_be_in_viewport()
    save.tap()
    pad.says("late")


def test_in_large_text_totals_stay_apart_and_a_correction_fits_across(open_phone, venue):
    game = venue.start(rows=[hearts(1, 4, 6, 2, queen=0)])
    page = sit_down(open_phone, venue, game, locale="fi").page
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    total, score = (page.locator(f".line > span > {part}").last for part in ("b", "small"))
    assert score.bounding_box()["y"] >= total.bounding_box()["y"] + total.bounding_box()["height"]
    page.locator("a.line").tap()
    page.wait_for_selector("#details")
    page.wait_for_selector("#entry[data-ready]")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert_accessible(page)
