"""Whatever happens to a page's scripts, it is as usable as with none."""

import pytest
from playwright.sync_api import expect

from companion.web.core.assets import files
from tests.browser.pad import PLAIN, Pad, key_on
from tests.browser.screens import assert_accessible
from tests.browser.waits import HOLD_THE_KIT, settle
from tests.drivers import hearts

HAND = hearts(1, 4, 6, 2, queen=0)
PLAIN_SAVE = "#entry [data-unscripted] button"


def blocked(name):
    return lambda page: page.route(f"**/static/*/{name}", lambda route: route.abort())


def ending_in(name, code):
    body = files()[name] + b"\n" + code.encode()
    return lambda page: page.route(
        f"**/static/*/{name}",
        lambda route: route.fulfill(body=body, content_type="text/javascript"),
    )


def without(api):
    return lambda page: page.add_init_script(f"delete {api}")


@pytest.fixture
def open_broken(chromium, origin, venue):
    """Unlike `open_phone` it expects errors, and its timers stand still until they are wound."""
    context = chromium.new_context(base_url=origin, has_touch=True)
    context.set_default_timeout(15_000)
    context.add_init_script(HOLD_THE_KIT)
    context.clock.install(time=0)
    context.clock.pause_at(60_000)
    page = context.new_page()
    page.goto(venue.links["player"])

    def opened(path, *faults):
        for fault in faults:
            fault(page)
        page.goto(path, wait_until="commit")
        return page

    yield opened
    context.close()


def save_plainly(page, queen="0"):
    for seat, count in enumerate("1462"):
        page.fill(f"[name=hearts-{seat}]", count)
    page.select_option("[name=QS]", queen)
    expect(page.locator("[data-do]:visible, [data-undo]:visible")).to_have_count(0)
    page.click(PLAIN_SAVE)


def assert_totals(page, *totals):
    expect(page.locator("#scores b")).to_have_text([str(total) for total in totals])


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(blocked("**.js"), id="all blocked"),
        pytest.param(blocked("table/outbox.js"), id="a module blocked"),
        pytest.param(blocked("games/hearts/pad.js"), id="the game's own blocked"),
        pytest.param(ending_in("table/live.js", "a ?!= b"), id="a syntax error"),
        pytest.param(ending_in("table/entry.js", "throw 1"), id="a throw"),
        pytest.param(without("DOMTokenList.prototype.toggle"), id="a missing API"),
    ],
)
def test_two_hands_are_saved_as_two_when_a_script_fails(open_broken, venue, fault):
    page = open_broken(f"/g/{venue.start()}", fault)
    save_plainly(page)
    assert_totals(page, 14, 4, 6, 2)
    save_plainly(page, queen="1")
    assert_totals(page, 15, 21, 12, 4)


def test_a_failure_in_mid_game_leaves_a_plain_form_for_the_next_hand(open_broken, venue):
    page = open_broken(f"/g/{venue.start()}")
    Pad(page).tap(*PLAIN)
    expect(page.locator("#live a[href*='/rows/']")).to_have_count(1)
    page.evaluate("delete Crypto.prototype.getRandomValues")
    Pad(page).tap("count 1")
    save_plainly(page, queen="1")
    assert_totals(page, 15, 21, 12, 4)


@pytest.mark.parametrize("typed", [True, False])
def test_a_late_script_takes_over_unless_the_plain_form_is_in_use(open_broken, venue, typed):
    held = []
    page = open_broken(
        f"/g/{venue.start()}", lambda page: page.route("**/outbox.js", lambda it: held.append(it))
    )
    expect(key_on(page, "save")).to_be_visible()
    expect(page.locator(PLAIN_SAVE)).to_be_hidden()
    page.clock.run_for(4000)
    expect(page.locator(PLAIN_SAVE)).to_be_visible()
    if typed:
        page.fill("[name=hearts-0]", "1")
    settle(page, lambda: held)
    held.pop().continue_()
    page.wait_for_load_state()
    page.evaluate("import(document.querySelector('[href$=\"/pad.js\"]').href).then(() => null)")
    if typed:
        save_plainly(page)
    else:
        Pad(page).tap(*PLAIN)
    assert_totals(page, 14, 4, 6, 2)


def test_a_guard_that_comes_after_the_failure_still_notices_it(open_broken, venue):
    held = []
    page = open_broken(
        f"/g/{venue.start()}",
        blocked("table/outbox.js"),
        lambda page: page.route("**/guard.js", lambda it: held.append(it)),
    )
    page.wait_for_load_state("domcontentloaded")
    settle(page, lambda: held)
    held.pop().continue_()
    page.wait_for_load_state()
    expect(page.locator(PLAIN_SAVE)).to_be_visible()


def test_the_pad_needs_no_guard(open_broken, venue):
    pad = Pad(open_broken(f"/g/{venue.start()}", blocked("core/guard.js")))
    pad.tap(*PLAIN)
    pad.shows(14, 4, 6, 2)


def test_the_plain_form_tells_of_hands_that_wait(open_broken, venue):
    game, other = venue.start(), venue.start()
    pad = Pad(open_broken(f"/g/{game}", lambda page: page.route("**/hands", lambda it: it.abort())))
    pad.tap(*PLAIN)
    pad.shows(14, 4, 6, 2, waiting=1)
    pad.page.on("dialog", lambda leaving: leaving.accept())

    page = open_broken(f"/g/{other}", blocked("table/main.js"))
    expect(page.locator(PLAIN_SAVE)).to_be_visible()
    expect(page.locator("#held-back")).to_be_hidden()
    open_broken(f"/g/{game}")
    expect(page.locator("#held-back")).to_be_visible()
    page.clock.resume()
    assert_accessible(page)


def test_a_hand_is_corrected_plainly_and_keeps_its_note(open_broken, venue):
    game = venue.start(rows=[HAND | {"note": "Close"}])
    page = open_broken(f"/g/{game}", blocked("games/hearts/pad.js"))
    page.click("#live a[href*='/rows/']")
    save_plainly(page, queen="1")
    assert_totals(page, 1, 17, 6, 2)
    assert venue.sheet(game).lines[0].row.note == "Close"


@pytest.mark.parametrize("name", ["vendor/htmx.min.js", "core/swaps.js", "setup/seats.js"])
def test_a_game_is_set_up_plainly(open_broken, venue, name):
    page = open_broken(f"/c/{venue.club_id}/new", blocked(name))
    expect(page.locator("[name=redraw]")).to_be_visible()
    expect(page.locator("[data-lot=seats]")).to_be_hidden()
    page.select_option("[name=players]", "5")
    page.click("[name=redraw]")
    page.fill("[name=seat-4]", "Ulla")
    page.click("#setup button.primary")
    assert_totals(page, 0, 0, 0, 0, 0)


@pytest.mark.parametrize("name", ["vendor/htmx.min.js", "vendor/morphdom.min.js", "core/swaps.js"])
def test_the_referees_keys_work_as_a_plain_form(open_broken, name):
    page = open_broken("/referee/hearts/play", blocked(name))
    page.wait_for_load_state()
    with page.expect_request(lambda request: request.is_navigation_request()) as sent:
        page.locator("[name=tap]:enabled").first.click()
    assert "tap=" in sent.value.url


def test_what_if_shows_no_dead_keys(open_broken, venue):
    page = open_broken(f"/g/{venue.start()}/what-if", blocked("table/prospects.js"))
    expect(page.locator("#verdicts")).to_contain_text("JavaScript")
    expect(page.locator("#keys")).to_be_hidden()
