import pytest
from playwright.sync_api import expect

from tests.browser.clock import stop_clock
from tests.browser.pad import PLAIN, key_on, sit_down
from tests.browser.screens import as_text, assert_accessible, assert_fits
from tests.browser.waits import follow
from tests.drivers import hearts, pidro


def test_a_game_of_hearts_is_played_to_its_winner_in_few_taps(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start())
    assert pad.page.evaluate("isSecureContext") is False
    pad.says("Pass left")
    expect(pad.key("seat 0")).to_have_text("Aino→ Eero")
    assert_fits(pad.page)
    assert pad.tap(*PLAIN) == 5
    pad.shows(14, 4, 6, 2)
    called_out = ("seat 3", "count 5", "take QS2", "count 0", "count 7", "save")
    assert pad.tap(*called_out) == 6
    pad.shows(21, 5, 19, 7)
    pad.says("Hand 3 · Liisa deals")
    assert pad.tap("moon", "shoot 1", "save") == 3
    pad.says("Eero shot the moon: 26 to everyone else.")
    assert_fits(pad.page)
    assert_accessible(pad.page)
    pad.tap(*["moon", "shoot 1", "save"] * 3)
    pad.says("Eero wins")
    pad.shows(125, 5, 123, 111)
    assert_fits(pad.page)
    assert_accessible(pad.page)
    pad.page.get_by_role("button", name="Rematch").tap()
    pad.says("Hand 1 · Eero deals")


def test_a_game_of_pidro_is_played_to_its_winners_in_three_taps_a_hand(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start("pidro"), color_scheme="dark")
    assert_accessible(pad.page)
    assert pad.tap("bidder 1", "bid 9", "taken 7") == 3
    pad.says("Eero bid 9 and took 7. The bid fails: −9.")
    pad.tap("bidder 0", "bid 8")
    expect(pad.page.locator(".stored-bid")).to_have_text("Aino bid 8")
    pad.reload()
    pad.tap("trumps", "trump H")
    expect(pad.key("change")).to_contain_text(as_text("Aino bid 8 ♥"))
    expect(pad.key("taken 7")).to_have_text("7–7fails")
    assert_fits(pad.page)
    assert_accessible(pad.page)
    pad.tap("counting", "card 5", "card W", "card A", "counted")
    pad.shows(18, -6)
    pad.tap("bidder 0")
    expect(pad.key("bid over")).to_have_count(0)
    for hand, bid in enumerate(("over", 6, 6), 1):
        pad.tap("bidder 2", f"bid {bid}", "taken 14")
        pad.shows(18 + 14 * hand, -6)
    pad.tap("bidder 3", "bid 10", "taken 12")
    pad.says("Winners: Aino & Liisa")
    pad.shows(62, 6)
    assert_fits(pad.page)
    assert_accessible(pad.page)


def test_the_last_count_is_suggested_and_a_miscount_stays_on_the_pad(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start())
    pad.tap(*PLAIN[:4])
    pad.says("Onni should have 2")
    pad.tap("count 1", "count 9", "save")
    pad.says("That is 12 hearts: one is missing.")
    assert_fits(pad.page)
    pad.tap("seat 2", "count 7", "save")
    pad.shows(14, 4, 7, 1)


def test_a_double_tap_spills_neither_into_the_points_nor_the_next_hand(open_phone, venue):
    game = venue.start("pidro")
    pad = sit_down(open_phone, venue, game)
    stop_clock(pad.page)
    pad.tap("bidder 0")
    pad.key("bid 7").dblclick()
    pad.clock.wind_until(pad.key("taken 8").is_enabled)
    key = pad.key("taken 8").bounding_box()
    pad.key("taken 8").tap(position={"x": 5, "y": 20})
    pad.page.touchscreen.tap(key["x"] + key["width"] - 5, key["y"] + 20)
    pad.shows(8, 6)
    expect(pad.page.locator("#keys [aria-pressed=true]:visible")).to_have_count(0)
    assert venue.sheet(game).hands == 1


def test_undo_is_one_tap_and_asks_the_second_time(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start("pidro", rows=[pidro(0, 7, 8), pidro(1, 9, 9)]))
    pad.undo()
    pad.shows(8, 6)
    expect(pad.key("change")).to_contain_text("Eero bid 9")
    with pad.page.expect_event("dialog") as asked:
        pad.page.once("dialog", lambda dialog: dialog.dismiss())
        pad.undo()
    assert asked.value.message == "Take back the bid too?"
    pad.page.get_by_role("button", name="Restore").tap()
    pad.shows(13, 15)


def test_a_hand_is_corrected_on_the_same_pad(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start(rows=[hearts(1, 4, 6, 2, queen=0)] * 2))
    pad.page.locator("a.line").first.tap()
    expect(key_on(pad.page, "take QS0")).to_have_attribute("aria-pressed", "true")
    assert_accessible(pad.page)
    pad.tap("take QS3", "save")
    pad.shows(15, 8, 12, 17)
    for link in ("Change log", "Add an adjustment"):
        pad.page.get_by_role("link", name="More").tap()
        pad.page.wait_for_url("**/menu")
        assert_accessible(pad.page)
        follow(pad.page.get_by_role("link", name=link))
        assert_accessible(pad.page)
        follow(pad.page.get_by_role("link", name="Back to the game"))


def test_the_table_is_usable_with_text_at_200_per_cent(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start())
    pad.page.evaluate("document.documentElement.style.fontSize = '200%'")
    pad.tap(*PLAIN)
    pad.shows(14, 4, 6, 2)
    assert_accessible(pad.page)


def test_a_hand_can_be_saved_without_scripts(open_phone, venue):
    game = venue.start()
    page = open_phone(f"{venue.links['player']}?game={game}", java_script_enabled=False)
    for seat, count in enumerate("1462"):
        page.fill(f"[name=hearts-{seat}]", count)
    page.select_option("[name=QS]", "0")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#scores b")).to_have_text(["14", "4", "6", "2"])


@pytest.mark.parametrize(
    ("kind", "hand"), [("hearts", hearts(3, 3, 3, 4, queen=0)), ("pidro", pidro(0, 7, 7))]
)
def test_the_game_page_is_light_on_a_poor_connection(open_phone, venue, kind, hand):
    game = venue.start(kind, rows=[hand] * 16, target=1000)
    page = open_phone(venue.links["player"])
    # No poll, of this page or of the game's, may fall among the files that are counted.
    page.goto("about:blank")
    stop_clock(page)
    network, sizes = page.context.new_cdp_session(page), []
    network.send("Network.enable")
    network.send("Network.clearBrowserCache")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    for limit in (40_000, 8_000):
        sizes.clear()
        page.goto(f"/g/{game}")
        page.wait_for_selector("[data-ready]")
        assert 2_000 < sum(sizes) <= limit, sizes


def test_the_table_fits_a_phone_held_sideways_and_is_worked_by_keyboard(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start(), viewport={"width": 640, "height": 300})
    assert_fits(pad.page)
    for name in (*PLAIN[:3], "save"):
        pad.key(name).press("Enter")
    expect(pad.page.get_by_text(as_text("Nobody has Q♠"))).to_be_in_viewport(ratio=1)
    for name in PLAIN[3:]:
        pad.key(name).press("Enter")
    pad.shows(14, 4, 6, 2)
    assert_accessible(pad.page)


@pytest.mark.parametrize(
    ("kind", "hand", "taps", "totals"),
    [
        ("hearts", hearts(1, 4, 6, 2, queen=0), ["take QS1"], (1, 17, 6, 2)),
        ("pidro", pidro(1, 9, 8), ["change", "bid 7"], (6, 8)),
    ],
)
def test_saving_a_note_saves_what_was_changed_on_the_pad(
    open_phone, venue, kind, hand, taps, totals
):
    pad = sit_down(open_phone, venue, venue.start(kind, rows=[hand]))
    pad.page.locator("a.line").tap()
    pad.page.wait_for_selector("[aria-pressed=true]")
    pad.tap(*taps)
    pad.page.get_by_label("Note").fill("misheard")
    pad.page.get_by_role("button", name="Save").tap()
    pad.shows(*totals)
    pad.says("misheard")


def test_going_back_after_a_refused_form_shows_the_form(open_phone, venue):
    page = sit_down(open_phone, venue, venue.start()).page
    page.goto(page.url + "/adjustment")
    page.get_by_label("Reason").fill("peeked")
    for points in ("0", "5"):
        page.get_by_label("Aino").fill(points)
        follow(page.get_by_role("button", name="Save"))
    page.go_back()
    expect(page.locator("h1")).to_have_text("Add an adjustment")
