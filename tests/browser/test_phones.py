from playwright.sync_api import expect

from tests.browser.pad import OTHER, PLAIN, Pad, sit_down
from tests.browser.screens import assert_accessible, assert_fits
from tests.drivers import hearts


def test_two_phones_see_each_others_hands_and_another_table_is_left_alone(open_phone, venue):
    game, other_game = venue.start(), venue.start("pidro")
    aino, eero = (sit_down(open_phone, venue, game) for _ in range(2))
    next_door = sit_down(open_phone, venue, other_game)
    tv = open_phone(venue.links["watch"])
    tv.goto(f"/g/{other_game}/scoreboard")
    next_door.tap("bidder 2")
    aino.tap(*PLAIN)
    eero.shows(14, 4, 6, 2)
    eero.tap(*OTHER)
    aino.shows(16, 7, 12, 17)
    next_door.tap("bid 9")
    expect(tv.locator(".stored-bid")).to_be_visible()
    next_door.shows(0, 0)
    assert_accessible(tv)


def test_a_half_entered_hand_is_undisturbed_and_stays_tied_to_its_hand(open_phone, venue):
    game = venue.start()
    aino, eero = (sit_down(open_phone, venue, game) for _ in range(2))
    eero.tap(*OTHER[:2])
    place = eero.key("count 6").bounding_box()
    aino.tap(*PLAIN)
    eero.says("Hand 1 has been saved meanwhile.")
    assert eero.key("count 6").bounding_box() == place
    eero.reload()
    eero.says("Hand 1 · Aino deals")
    eero.tap(*OTHER[2:])
    eero.says("Another phone has saved this hand differently.")
    assert venue.sheet(game).hands == 1
    assert_fits(eero.page)
    assert_accessible(eero.page)
    eero.page.get_by_role("button", name="Mine is the next: hand 2").tap()
    aino.shows(16, 7, 12, 17)
    eero.shows(16, 7, 12, 17)


def test_the_end_of_the_game_does_not_wipe_a_half_entered_hand(open_phone, venue):
    game = venue.start(max_hands=1)
    pad = sit_down(open_phone, venue, game)
    pad.tap(*PLAIN[:2])
    venue.play(game, hearts(1, 4, 6, 2, queen=0))
    pad.says("Onni wins")
    pad.tap(*PLAIN[2:])
    expect(pad.page.get_by_role("button", name="Rematch")).to_be_visible()
    assert len(venue.sheet(game).lines) == 1


def test_a_rematch_takes_along_only_the_phones_that_were_on_the_game(open_phone, venue):
    game = venue.start(rows=[hearts(1, 4, 6, 2, queen=0)], max_hands=1)
    other_game = venue.start(players=("Pekka", "Sirkka", "Tuula", "Veikko"))
    aino, eero = (sit_down(open_phone, venue, game) for _ in range(2))
    next_door = sit_down(open_phone, venue, other_game)
    aino.page.get_by_role("button", name="Rematch").tap()
    for pad in (aino, eero):
        pad.says("Hand 1/1 · Eero deals")
    assert eero.page.url == aino.page.url
    assert next_door.page.url.endswith(other_game)


def test_hidden_tabs_do_not_poll_and_an_idle_game_is_polled_slowly(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start())
    page = pad.page
    page.add_init_script("""
        window.delays = [];
        const setTimer = setTimeout;
        window.setTimeout = (task, delay) => {
            if (task.name === "again") delays.push(delay);
            return setTimer(task, delay);
        };
        window.skew = 0;
        const now = Date.now;
        Date.now = () => now() + skew;""")
    pad.reload()
    assert page.evaluate("delays[0]") < 1000
    page.evaluate("skew = 5 * 3600 * 1000; delays.length = 0")
    with page.expect_response("**/live?*"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function("() => delays.some((delay) => delay > 5000)")
    polls = page.evaluate("""() => {
        let polls = 0;
        const send = fetch;
        window.fetch = (...asked) => (polls++, send(...asked));
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        delete document.hidden;
        return polls;
    }""")
    assert polls == 0
    pad.tap(*PLAIN)
    pad.shows(14, 4, 6, 2)


def test_an_open_conflict_follows_the_game(open_phone, venue):
    game = venue.start()
    aino, eero = (sit_down(open_phone, venue, game) for _ in range(2))
    eero.tap(*OTHER[:1])
    aino.tap(*PLAIN)
    aino.shows(14, 4, 6, 2)
    eero.tap(*OTHER[1:])
    eero.says("Another phone has saved this hand differently.")
    aino.undo()
    aino.shows(2, 3, 6, 15)
    expect(eero.page.locator("#conflict")).to_be_hidden()


def test_phones_follow_a_rotation_and_hear_of_a_reopened_game(open_phone, venue):
    game = venue.start(rows=[hearts(1, 4, 6, 2, queen=0)], max_hands=1)
    follower, onni = (open_phone(venue.links["player"]) for _ in range(2))
    onni.locator("#me").get_by_role("button", name="Onni").tap()
    expect(onni.locator("#me")).to_have_count(0)
    for page in (follower, onni):
        page.goto(f"/g/{game}")
    following = venue.start(players=("Aino", "Eero", "Liisa", "Pekka"))
    follower.wait_for_url(f"**/g/{following}")
    expect(onni.get_by_role("link", name="Aino, Eero, Liisa")).to_be_in_viewport()
    onni.get_by_role("button", name="Rematch").tap()
    expect(onni.get_by_role("alert")).to_contain_text("Already in a game: Aino, Eero")
    assert_accessible(onni)
    onni.go_back()
    Pad(onni).undo()
    expect(onni.locator(".onward")).to_contain_text("This game is open again")
    expect(follower.get_by_role("link", name="Go to that game")).to_be_in_viewport()
    assert_accessible(follower)


def test_rematch_waits_for_the_connection(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start(rows=[hearts(1, 4, 6, 2, queen=0)], max_hands=1))
    rematch = pad.page.get_by_role("button", name="Rematch")
    pad.page.context.set_offline(True)
    pad.clock.wind_until(rematch.is_disabled)
    expect(rematch).to_be_disabled()
    pad.page.context.set_offline(False)
    pad.clock.wind_until(rematch.is_enabled)
    expect(rematch).to_be_enabled()
