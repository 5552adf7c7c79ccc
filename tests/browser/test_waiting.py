"""The pages on a server that can wait. The other tests' server can't, as Gunicorn can't."""

import pytest
from playwright.sync_api import expect

from tests.browser.pad import PLAIN, sit_down
from tests.browser.screens import HOST
from tests.browser.waits import settle
from tests.drivers import hearts
from tests.gateway import running

HAND = hearts(3, 5, 2, 3, queen=1)
PAGES = {"table": "/g/{game}", "tonight": "/c/{club}/", "screen": "/c/{club}/screen"}
HIDE = """value => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def server(app, database):
    with running(app, database) as server:
        yield server


@pytest.fixture
def origin(server):
    return f"http://{HOST}:{server.port}"


@pytest.fixture
def game(venue):
    return venue.start()


@pytest.fixture(params=PAGES)
def page(request, open_phone, server, venue, game):
    page = open_phone(venue.links["watch"])
    # The first page may have begun a wait of its own.
    page.goto("about:blank")
    settle(page, lambda: server.waiting == 0)
    page.goto(PAGES[request.param].format(game=game, club=venue.club_id))
    settle(page, lambda: server.waiting == 1)
    return page


def total(page, points):
    return page.get_by_text(str(points), exact=True).first


def test_one_request_waits_for_the_hand_and_a_hidden_tab_lets_go(page, server, venue, game):
    asked = []

    def note(request):
        if "/static/" not in request.url:
            asked.append(request.headers.get("prefer"))

    page.on("request", note)
    page.clock.run_for(20_000)
    venue.play(game, HAND)
    expect(total(page, 18)).to_be_visible()
    settle(page, lambda: server.waiting == 1 and asked)
    assert asked == ["wait=25"]
    page.evaluate(HIDE, True)
    settle(page, lambda: server.waiting == 0)
    venue.play(game, HAND)
    page.clock.run_for(60_000)
    assert asked == ["wait=25"]
    page.evaluate(HIDE, False)
    expect(total(page, 36)).to_be_visible()


def test_two_windows_on_one_game_wait_side_by_side(page, server):
    page.context.new_page().goto(page.url)
    page.clock.run_for(2000)
    settle(page, lambda: server.waiting == 2)


def test_a_cut_line_is_noticed_and_so_is_its_return(page, server, venue, game):
    lost = page.get_by_text("No connection").first
    page.context.set_offline(True)
    expect(lost).to_be_visible()
    page.context.set_offline(False)
    expect(lost).to_be_hidden()
    venue.play(game, HAND)
    expect(total(page, 18)).to_be_visible()


def test_a_line_that_dies_in_silence_is_noticed(open_phone, server, venue, game):
    page, swallowed = sit_down(open_phone, venue, game).page, []
    settle(page, lambda: server.waiting == 1)
    page.route("**/live?*", lambda route: swallowed.append(route))
    for _ in range(8):
        page.clock.run_for(5000)
    expect(page.locator("#status")).to_contain_text("No connection")
    page.unroute("**/live?*")
    page.clock.run_for(5000)
    expect(page.locator("#status")).to_be_empty()


def test_a_post_that_fails_says_so_during_a_wait_and_is_retried_at_a_walk(
    open_phone, server, venue, game
):
    pad, posts = sit_down(open_phone, venue, game), []
    settle(pad.page, lambda: server.waiting == 1)
    pad.page.route(
        "**/hands", lambda route: posts.append(pad.page.evaluate("Date.now()")) or route.abort()
    )
    pad.tap(*PLAIN)
    expect(pad.page.locator("#status")).to_contain_text("No connection")
    settle(pad.page, lambda: len(posts) >= 3)
    assert posts[2] - posts[0] > 1000
    pad.page.unroute("**/hands")
    settle(pad.page, lambda: venue.sheet(game).hands == 1)
    expect(pad.page.locator("#status")).to_be_empty()
