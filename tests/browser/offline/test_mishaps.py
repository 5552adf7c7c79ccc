"""A hosted club whose line, or whose game, lets a phone down halfway."""

import threading

import pytest
from playwright.sync_api import expect

from companion.club.games import mark_deleted
from companion.scoring.log import Actor
from companion.store.models import Game
from tests.browser.certificate import https
from tests.browser.offline.night import Night, games_in
from tests.browser.pad import OTHER, PLAIN
from tests.drivers import hearts

HAND = hearts(1, 4, 6, 2, queen=0)


class Line:
    """While it is `down` a proxy answers, perhaps after the app has done what was asked."""

    def __init__(self, app):
        self.app, self.down, self.gets_through = app, False, None
        self.moving = threading.Event()
        self.moving.set()

    def __call__(self, environ, start_response):
        self.moving.wait()
        if environ["PATH_INFO"] == self.gets_through:
            list(self.app(environ, lambda *reply: None))
            self.down = True
        if not self.down:
            return self.app(environ, start_response)
        start_response("503 Service Unavailable", [])
        return []


@pytest.fixture
def tls():
    return https()


@pytest.fixture
def site(app):
    return Line(app)


@pytest.fixture
def join(open_phone, venue):
    def joined(game, **options):
        return Night(open_phone(f"{venue.links['player']}?game={game}", **options)).get_ready()

    return joined


def go_alone(night, site):
    site.down = True
    night.reload()


def delete(venue, game):
    with venue.database.writing() as db:
        mark_deleted(db, db.get(Game, game), Actor(), deleted=True)


def test_an_undo_whose_reply_was_lost_lets_the_hand_be_entered_again(join, venue, site):
    game = venue.start(rows=[HAND, HAND])
    night = join(game)
    site.gets_through = f"/g/{game}/undo"
    night.undo()
    night.reads("Only on this phone")
    night.tap("take QS1", "save", *OTHER)
    site.down = False
    night.is_handed_back()
    assert venue.sheet(game).totals == (17, 24, 18, 19)


def test_a_stored_bid_is_undone_with_one_tap_and_no_question(join, venue, site):
    game = venue.start("pidro")
    night = join(game)
    night.tap("bidder 0", "bid 7")
    night.page.wait_for_selector(".stored-bid", state="attached")
    go_alone(night, site)
    night.undo()
    night.tap("bidder 1", "bid 8", "taken 9")
    site.down = False
    night.is_handed_back()
    assert venue.sheet(game).totals == (5, 9)


def test_a_dealer_chosen_with_no_connection_deals_when_it_is_back(join, venue, site):
    game = venue.start(rows=[HAND])
    night = join(game)
    go_alone(night, site)
    night.go("More")
    night.page.locator("[name=dealer][value='3']").tap()
    with night.page.expect_response(lambda reply: reply.url.endswith("/copy") and reply.ok):
        site.down = False
        night.page.clock.run_for(6000)
    night.tap(*PLAIN)
    night.is_handed_back()
    assert venue.sheet(game).lines[-1].row.dealer == 3


def test_a_game_deleted_meanwhile_can_be_restored_and_gets_its_hands(join, venue, site):
    game = venue.start(rows=[HAND])
    night = join(game)
    go_alone(night, site)
    night.tap(*OTHER)
    night.go("Tonight")
    delete(venue, game)
    site.down = False
    night.reads("A waiting hand needs your attention.")
    night.go("Back to the club")
    night.is_the_servers()
    night.reads("1 game is only on this phone.")
    night.go("1 game is only on this phone.")
    night.page.on("dialog", lambda question: question.accept())
    night.page.locator("#sign p a").tap()
    night.is_the_servers()
    night.go("Restore")
    night.is_handed_back()
    assert games_in(venue)[0][2] == [16, 7, 12, 17]


def test_a_game_that_the_club_has_deleted_is_not_offered(join, venue, site):
    game = venue.start(rows=[HAND])
    night = join(game)
    night.page.goto("about:blank")
    delete(venue, game)
    night.page.goto("/phone")
    night.is_handed_back()
    site.down = True
    night.page.reload()
    night.reads("No connection.")
    expect(night.page.get_by_text("Keep score")).to_have_count(0)


def test_waiting_hands_bring_no_warning_about_opening_the_rules(join, venue, site):
    night, warnings = join(venue.start()), []
    night.page.on("dialog", lambda warning: (warnings.append(warning.type), warning.accept()))
    site.down = True
    night.tap(*PLAIN)
    night.go("Rules", "Back to the game")
    night.shows(14, 4, 6, 2)
    assert warnings == []


def test_a_server_that_hangs_is_given_up_on(join, venue, site):
    night = join(venue.start())
    site.moving.clear()
    try:
        night.page.goto(f"/c/{venue.club_id}/standings", timeout=40_000)
        night.reads("This page needs the server.")
    finally:
        site.moving.set()


def test_two_phones_that_kept_the_same_rematch_alone_make_one_game(join, venue, site):
    game = venue.start(rows=[HAND] * 2, target=25)
    nights = [join(game), join(game)]
    for night, hands in zip(nights, (OTHER, OTHER + PLAIN), strict=True):
        go_alone(night, site)
        night.go("Rematch")
        night.tap(*hands)
    site.down = False
    for night in nights:
        night.page.bring_to_front()
        night.is_handed_back()
    assert [totals for *_, totals in games_in(venue)] == [[28, 8, 12, 4], [16, 7, 12, 17]]
