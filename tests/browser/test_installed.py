"""What a hosted site gains from HTTPS."""

import pytest

from tests.browser.certificate import https
from tests.browser.offline.night import Night
from tests.browser.pad import OTHER, PLAIN, sit_down
from tests.browser.waits import settle


@pytest.fixture
def tls():
    return https()


@pytest.fixture
def outage(app):
    """While this set holds anything, the site answers as its proxy does when the app is down."""
    down, serve = set(), app.wsgi_app

    def proxy(environ, start_response):
        if not down:
            return serve(environ, start_response)
        start_response("503 Service Unavailable", [])
        return [b"Unavailable"]

    app.wsgi_app = proxy
    return down


def wait_until(page, script):
    settle(page, lambda: page.evaluate(script))


@pytest.mark.parametrize("standby", [True])
def test_the_home_screen_icon_reopens_the_last_game_offline(open_phone, venue, outage):
    game = venue.start()
    pad = sit_down(open_phone, venue, game)
    context = pad.page.context
    manifest = pad.page.evaluate(
        "fetch(document.querySelector('[rel=manifest]').href).then((reply) => reply.json())"
    )
    assert manifest["display"] == "standalone"
    pad.tap(*PLAIN)
    pad.shows(14, 4, 6, 2)
    Night(pad.page).get_ready()

    outage.add(True)
    context.set_offline(True)
    pad.tap(*OTHER)
    pad.page.close()
    page = context.new_page()
    page.goto(manifest["start_url"])
    reopened = Night(page)
    reopened.shows(16, 7, 12, 17)
    reopened.tap(*PLAIN)

    outage.clear()
    context.set_offline(False)
    reopened.is_handed_back()
    reopened.shows(30, 11, 18, 19)
    assert venue.sheet(game).hands == 3


def test_the_screen_stays_awake_until_the_game_is_over(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start(max_hands=1))
    pad.page.add_init_script("""navigator.wakeLock.request = async () =>
        (window.lock = { released: false, release() { this.released = true; } });""")
    pad.reload()
    wait_until(pad.page, "window.lock && !lock.released")
    pad.tap(*PLAIN)
    wait_until(pad.page, "lock.released")
    assert [cookie["secure"] for cookie in pad.page.context.cookies()] == [True]


def test_a_refused_wake_lock_is_asked_for_again_at_a_tap(open_phone, venue):
    pad = sit_down(open_phone, venue, venue.start())
    pad.page.add_init_script("""navigator.wakeLock.request = async () => {
        window.asked = (window.asked || 0) + 1;
        if (asked === 1) throw new DOMException("No tap yet", "NotAllowedError");
        return { released: false };
    };""")
    pad.reload()
    wait_until(pad.page, "window.asked === 1")
    pad.tap("count 1", "count 4")
    assert pad.page.evaluate("asked") == 2


def test_lasting_storage_is_asked_for_once_a_hand_has_to_wait(open_phone, venue, outage):
    pad = sit_down(open_phone, venue, venue.start())
    pad.page.evaluate("void (navigator.storage.persist = async () => (window.asked = true))")
    pad.tap(*PLAIN)
    pad.shows(14, 4, 6, 2)
    assert not pad.page.evaluate("window.asked")
    outage.add(True)
    pad.tap(*OTHER)
    wait_until(pad.page, "window.asked")


@pytest.mark.parametrize("standby", [True])
def test_the_phone_stands_in_for_a_proxy_that_says_the_app_is_down(open_phone, venue, outage):
    night = Night(sit_down(open_phone, venue, venue.start()).page).get_ready()
    outage.add(True)
    for path, words in (("/", "Keep score"), ("/n/0123456789abcdef/", "needs the server")):
        night.page.goto(path)
        night.reads(words)
