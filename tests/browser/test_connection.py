import pytest
from playwright.sync_api import expect

from tests.browser.clock import stop_clock
from tests.browser.pad import OTHER, PLAIN, Pad, sit_down
from tests.browser.screens import HOST, assert_accessible, assert_fits
from tests.drivers import hearts
from tests.server_process import serving

MOON = ("moon", "shoot 1", "save")


@pytest.fixture
def game(venue):
    return venue.start()


@pytest.fixture
def pad(open_phone, venue, game):
    return sit_down(open_phone, venue, game)


def test_three_hands_entered_offline_arrive_once_each(venue, game, pad):
    pad.page.context.set_offline(True)
    pad.tap(*PLAIN, *PLAIN, *MOON)
    pad.shows(54, 8, 38, 30, waiting=3)
    pad.says("No connection. Play on, and keep this page open.")
    pad.says("Hand 4 · Onni deals")
    assert_fits(pad.page)
    assert_accessible(pad.page)
    assert pad.page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    pad.page.context.set_offline(False)
    pad.shows(54, 8, 38, 30)
    assert [line.scores[0] for line in venue.sheet(game).lines] == [14, 14, 26]


def test_pidro_goes_on_offline_and_the_open_bid_follows_its_hands(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start("pidro"))
    pad.page.context.set_offline(True)
    pad.tap("bidder 0", "bid 7", "taken 8", "bidder 1", "bid 9", "taken 2", "bidder 2", "bid 11")
    pad.shows(20, -3, waiting=2)
    pad.page.context.set_offline(False)
    expect(pad.page.locator(".stored-bid")).to_have_text("Liisa bid 11")
    pad.shows(20, -3)


def lose_the_reply(route):
    headers = route.request.all_headers()
    route.fetch(url=route.request.url.replace("cards.test", "127.0.0.1"), headers=headers)
    route.abort()


def test_a_reply_lost_after_the_save_does_not_double_the_hand(venue, game, pad):
    stop_clock(pad.page)
    pad.page.route("**/hands", lose_the_reply, times=1)
    pad.tap(*PLAIN)
    pad.says("No connection.")
    assert venue.sheet(game).hands == 1
    pad.shows(14, 4, 6, 2)
    assert venue.sheet(game).hands == 1


def test_a_sign_in_page_is_not_taken_for_the_servers_answer(venue, game, pad):
    pad.page.route("**/hands", lambda route: route.fulfill(body="Welcome to the Wi-Fi"), times=1)
    pad.tap(*PLAIN)
    pad.shows(14, 4, 6, 2)
    assert venue.sheet(game).hands == 1


def test_a_waiting_hand_in_conflict_is_shown_and_holds_those_behind_it(venue, game, pad):
    pad.page.context.set_offline(True)
    pad.tap(*OTHER, *MOON)
    venue.play(game, hearts(1, 4, 6, 2, queen=0))
    pad.page.context.set_offline(False)
    pad.says("Another phone has saved this hand differently.")
    assert venue.sheet(game).hands == 1
    pad.page.get_by_role("button", name="Keep the saved one").tap()
    pad.shows(40, 4, 32, 28)


def test_a_waiting_hand_that_is_refused_comes_back_to_the_pad(venue, game, pad):
    pad.page.context.set_offline(True)
    pad.tap("mode", "points 8", "points 8", "points 5", "save", *MOON)
    pad.page.context.set_offline(False)
    pad.says("26, but nobody has the queen")
    pad.tap("side 0", "points 13", "side 1", "points 3", "save")
    pad.shows(39, 3, 31, 31)
    assert [line.scores[0] for line in venue.sheet(game).lines] == [13, 26]


def test_a_waiting_hand_can_be_taken_back_to_the_pad(venue, game, pad):
    pad.page.context.set_offline(True)
    pad.tap(*PLAIN)
    pad.undo()
    pad.tap("take QS1", "save")
    pad.page.context.set_offline(False)
    pad.shows(1, 17, 6, 2)
    assert len(venue.sheet(game).lines) == 1


def test_hands_wait_out_lost_access_and_go_in_with_a_new_cookie(venue, game, pad):
    pad.page.context.clear_cookies()
    pad.tap(*PLAIN)
    pad.says("This phone is no longer in the club.")
    pad.page.context.new_page().goto(venue.links["player"])
    pad.page.bring_to_front()
    pad.shows(14, 4, 6, 2)
    assert venue.sheet(game).hands == 1


def test_hands_wait_across_a_restart_of_the_server(open_phone, installation, venue, game, tmp_path):
    server = serving(installation.folder, tmp_path / "log")
    with server:
        pad = Pad(open_phone(f"http://{HOST}:{server.port}{venue.links['player']}?game={game}"))
        pad.tap(*PLAIN)
        pad.shows(14, 4, 6, 2)
        server.process.kill()
    pad.tap(*PLAIN, *MOON, *OTHER[:2])
    pad.shows(54, 8, 38, 30, waiting=2)
    with server:
        pad.shows(54, 8, 38, 30)
        pad.tap(*OTHER[2:])
        pad.shows(56, 11, 44, 45)
    assert venue.sheet(game).hands == 4


def test_two_tabs_offline_keep_both_their_hands(venue, game, pad):
    pad.tap(*PLAIN[:1])
    tab = pad.page.context.new_page()
    tab.goto(pad.page.url)
    other = Pad(tab)
    pad.page.context.set_offline(True)
    pad.tap(*PLAIN[1:])
    other.shows(14, 4, 6, 2, waiting=1)
    other.tap(*OTHER)
    pad.page.context.set_offline(False)
    other.shows(16, 7, 12, 17)
    assert venue.sheet(game).hands == 2


def test_a_miscount_is_caught_offline_too(pad):
    pad.page.context.set_offline(True)
    pad.tap(*PLAIN[:3], "save")
    pad.says("Nobody has Q♠. Who took it?")
    pad.shows(0, 0, 0, 0)


def leave_a_hand_waiting(pad):
    pad.page.route("**/hands", lambda route: route.abort())
    pad.page.on("dialog", lambda warning: warning.accept())
    pad.tap(*PLAIN)
    pad.page.goto("/language")
    pad.page.unroute("**/hands")


@pytest.mark.parametrize("standby", [True])
def test_hands_left_waiting_go_in_from_tonight(venue, game, pad):
    leave_a_hand_waiting(pad)
    pad.page.goto(f"/c/{venue.club_id}/")
    pad.clock.wind_until(lambda: venue.sheet(game).hands)
    expect(pad.page.locator(f"#game-{game}")).to_contain_text("hand 2")


def test_tonight_leads_back_to_hands_that_the_first_release_left_waiting(venue, game, pad):
    leave_a_hand_waiting(pad)
    pad.page.evaluate(f"localStorage.removeItem('game:{game}')")
    pad.page.route("**/copy", lambda route: route.abort())
    pad.page.goto(f"/c/{venue.club_id}/")
    pad.page.get_by_role("link", name="Hands on this phone are not saved yet").tap()
    pad.shows(14, 4, 6, 2)


def test_waiting_totals_are_the_engines_and_end_the_game(open_phone, venue):
    game = venue.start(totals=(33, 72, 77, 38), moon="rescue", on_target="halves")
    pad = sit_down(open_phone, venue, game)
    pad.page.context.set_offline(True)
    pad.tap(*PLAIN, *MOON)
    pad.shows(47, 50, 83, 40, waiting=2)
    pad.tap("count 0", "count 9", "count 4", "take QS2", "save")
    pad.shows(47, 59, 50, 40, waiting=3)
    pad.tap("moon", "shoot 3", "save", "moon", "shoot 3", "save")
    pad.shows(99, 111, 102, 40, waiting=5)
    pad.says("The game is over: keep this page open until it is saved.")
    expect(pad.key("save")).to_have_count(0)
    pad.page.context.set_offline(False)
    pad.says("Onni wins")
    pad.shows(99, 111, 102, 40)


def test_a_waiting_hand_that_got_through_is_not_counted_twice_after_a_reload(venue, game, pad):
    pad.page.route("**/hands", lose_the_reply)
    pad.page.on("dialog", lambda warning: warning.accept())
    pad.tap(*PLAIN)
    pad.says("No connection.")
    pad.reload()
    pad.shows(14, 4, 6, 2)
    pad.says("Hand 2 · Eero deals")


def test_a_sign_in_page_changes_no_score_and_is_said_to_be_no_connection(pad):
    pad.page.route("**/live?*", lambda route: route.fulfill(body='<ul id="scores">Welcome</ul>'))
    pad.says("No connection. The scores may be out of date.")
    pad.shows(0, 0, 0, 0)
