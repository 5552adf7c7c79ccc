import pytest
from playwright.sync_api import expect

from companion.store.models import Club
from tests.browser.screens import assert_accessible
from tests.browser.waits import follow
from tests.drivers import hearts
from tests.small_club import MARCH

HAND = hearts(3, 5, 2, 3, queen=1)
POLL = "**/tables?*"


@pytest.fixture
def game_id(venue):
    return venue.start()


@pytest.fixture
def page(open_phone, venue, game_id):
    return open_phone(venue.links["player"])


@pytest.mark.parametrize("status", [200, 403])
def test_a_sign_in_page_changes_nothing_and_says_so(page, venue, game_id, status):
    game = page.locator(f"#game-{game_id}")
    game.focus()
    page.route(POLL, lambda route: route.fulfill(status=status, body="<h1>Sign in</h1>"))
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.get_by_text("Sign in")).to_have_count(0)
    expect(game).to_contain_text("Eero 0")
    venue.play(game_id, HAND)
    page.unroute(POLL)
    expect(game).to_contain_text("Eero 18")
    expect(game).to_be_focused()
    expect(page.get_by_text("No connection")).to_be_hidden()


def test_polls_slow_down_at_rest_and_stop_while_hidden(page, venue, game_id):
    def polls_in(seconds):
        page.evaluate("window.polls = 0")
        page.clock.run_for(seconds * 1000)
        page.wait_for_function("() => !document.querySelector('.htmx-request')")
        return page.evaluate("polls")

    def hide(hidden):
        page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )
        polls_in(0)

    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.reload()
    page.evaluate("addEventListener('htmx:beforeSend', () => window.polls++)")
    assert [polls_in(1), polls_in(1)] == [1, 1]
    hide(True)
    assert polls_in(31 * 60) == 0
    hide(False)
    venue.play(game_id, HAND)
    assert [polls_in(14), polls_in(1), polls_in(1)] == [0, 1, 1]


def test_a_replaced_link_is_shown(page, venue):
    with venue.database.writing() as db:
        db.get(Club, venue.club_id).player_token = "replaced"
    expect(page.get_by_role("heading", name="This phone isn't in the club")).to_be_visible()


def test_another_phones_ticks_arrive_under_this_phones_unsaved_ones(page, open_phone, venue):
    def ticked(phone):
        return phone.locator("#ticks :checked + .chip")

    def tick(phone, *names):
        for name in names:
            phone.locator("#ticks").get_by_text(name).tap()

    other = open_phone(venue.links["player"])
    for phone in (page, other):
        phone.get_by_text("Who came?").tap()
    tick(other, "Aino", "Eero")
    follow(other.locator("#save-came"))
    expect(ticked(page)).to_have_text(["Aino", "Eero"])
    expect(page.locator("#present")).to_have_text("2")
    tick(page, "Aino", "Liisa")
    page.locator("#newcomer").fill("Pek")
    tick(other, "Eero", "Onni")
    follow(other.locator("#save-came"))
    expect(ticked(page)).to_have_text(["Liisa", "Onni"])
    page.keyboard.type("ka")
    page.locator("#save-came").tap()
    expect(ticked(other)).to_have_text(["Liisa", "Onni", "Pekka"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_player_says_who_they_are_picks_a_colour_and_plays_again(open_phone, venue, scheme):
    def go(role, name):
        follow(page.get_by_role(role, name=name, exact=True))

    venue.start(rows=[HAND], target=10, date=MARCH)
    page = open_phone(venue.links["player"], color_scheme=scheme)
    assert_accessible(page)
    go("button", "Eero")
    go("link", "Club")
    go("link", "Your name and colour")
    assert_accessible(page)
    assert page.locator(".swatches .chip", has_text="Lime").bounding_box()["height"] >= 44
    page.get_by_text("Lime").tap()
    go("button", "Save")
    expect(page.locator(".mine .c7")).to_be_visible()
    go("link", "Tonight")
    expect(page.locator("#last-time")).to_be_in_viewport(ratio=1)
    go("button", "Same four again")
    page.go_back()
    expect(page.get_by_role("link", name="your table")).to_contain_text("Keep score")


def test_a_finished_game_moves_down_and_the_same_four_are_offered(page, venue, game_id):
    venue.play(game_id, *[HAND] * 6)
    expect(page.locator("#earlier")).to_contain_text("Liisa wins")
    page.get_by_role("button", name="Same four again").tap()
    page.wait_for_url(lambda url: "/g/" in url and game_id not in url)


def test_asking_who_i_am_leaves_keep_score_above_the_tabs(open_phone, venue):
    long = ("Anna-Liisa Kärkkäinen", "Maximiliana Wahlström", "Karl-Johan Österberg", "Väinö")
    venue.start(players=long, rows=[HAND], max_hands=1)
    venue.start()
    page = open_phone(venue.links["player"])
    expect(page.locator("#me")).to_be_in_viewport(ratio=1)
    key, tabs = (page.locator(part).bounding_box() for part in (".card .primary", ".tabs"))
    assert key["y"] + key["height"] <= tabs["y"]
    assert_accessible(page)
