"""A club on HTTPS, whose server is stopped."""

import json
from datetime import timedelta

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from companion.club.house_rules import keep_house_rules
from companion.club.links import Role, replace_link
from companion.games.registry import set_up
from companion.store.database import open_club
from companion.store.models import Game
from tests.backed_up import Backup
from tests.browser.certificate import https
from tests.browser.offline.night import FILL_STORAGE, Night, games_in
from tests.browser.pad import OTHER, PLAIN
from tests.browser.screens import assert_accessible, assert_fits
from tests.drivers import FOUR, hearts
from tests.events.desk import Desk

HAND = hearts(1, 4, 6, 2, queen=0)
SHORT = {"max_hands": 1}
MADE = ("bidder 0", "bid 7", "taken 14")


@pytest.fixture
def tls():
    return https()


@pytest.fixture
def join(open_phone, venue):
    def joined(game, **options):
        return Night(open_phone(f"{venue.links['player']}?game={game}", **options)).get_ready()

    return joined


def restart(night, path="/last-game"):
    page = night.page.context.new_page()
    night.page.close()
    page.goto(path)
    return Night(page)


def test_two_games_and_a_correction_reach_the_club_once(join, venue, server):
    night = join(venue.start(target=40))
    night.tap(*PLAIN)
    night.shows(14, 4, 6, 2)
    server.stop()
    night.tap(*PLAIN)
    night = restart(night)
    night.shows(28, 8, 12, 4)
    night.tap(*PLAIN)
    night.reads("Onni wins")
    night.reads("Only on this phone for now.")
    assert_accessible(night.page)

    night.go("Tonight", "New game")
    night.page.get_by_text("Pidro", exact=True).tap()
    night.go("Aino", "Eero", "Liisa", "New player")
    night.page.keyboard.type("Åke\n")
    night.go("Start the game")
    night.tap(*MADE, *MADE, "bidder 1", "bid 8")
    night.reload()
    night.tap("taken 9")
    night.shows(33, 9)
    assert_fits(night.page)
    night.open_hand(1)
    night.tap("taken 10")
    night.shows(29, 13)
    night.tap(*MADE, *MADE, *MADE)
    night.reads("Winners: Aino & Liisa")
    assert len(games_in(venue)) == 1

    server.start()
    night.is_handed_back()
    assert games_in(venue) == [
        ("hearts", list(FOUR), [42, 12, 18, 6]),
        ("pidro", ["Aino", "Eero", "Liisa", "Åke"], [71, 13]),
    ]


def test_a_night_sent_days_later_keeps_its_date_and_its_house_rules(join, venue, server):
    with venue.database.writing() as db:
        keep_house_rules(db, open_club(db, venue.club_id), "Short", set_up("hearts", 4, SHORT))
    night = join(venue.start())
    server.stop()
    night.go("Tonight", "New game", *FOUR)
    night.page.locator("summary:visible").first.tap()
    night.go("Short", "Start the game")
    night.tap(*PLAIN)
    night.reads("Onni wins")
    night.go("Rematch", "Tonight")
    night.reads("2 games are only on this phone.")
    night.page.clock.fast_forward(72 * 3600 * 1000)
    night.page.reload()
    night.reads("That has lasted a while.")
    assert_accessible(night.page)

    server.start()
    night.is_handed_back()
    with venue.database.session() as db:
        first, rematch, earlier = db.scalars(select(Game).order_by(Game.started_at))
        assert first.night.date == rematch.night.date == earlier.night.date - timedelta(days=3)
        assert (first.rematch_id, rematch.options["max_hands"]) == (rematch.id, 1)


def test_a_hand_that_another_phone_saved_differently_is_compared(join, venue, server):
    game = venue.start()
    night = join(game)
    server.stop()
    night = restart(night)
    night.tap(*OTHER)
    night.shows(2, 3, 6, 15)
    venue.play(game, HAND)
    server.start()
    night.reads("Hand 1, saved")
    night.go("Mine is the next: hand 2")
    night.shows(16, 7, 12, 17)
    assert venue.sheet(game).hands == 2


def test_a_correction_of_a_hand_that_was_corrected_meanwhile_is_compared(join, venue, server):
    game = venue.start(rows=[HAND])
    night, other = join(game), join(game)
    night.page.context.set_offline(True)
    other.open_hand(1)
    other.tap("take QS1", "save")
    other.shows(1, 17, 6, 2)
    other.get_ready()
    server.stop()
    night.open_hand(1)
    night.tap("take QS2", "save")
    night.shows(1, 4, 19, 2)
    server.start()
    night.page.context.set_offline(False)
    night.reads("Another phone has changed the sheet meanwhile.")
    assert_accessible(night.page)
    night.go("Use mine instead")
    night.shows(1, 4, 19, 2)
    assert venue.sheet(game).totals == (1, 4, 19, 2)
    other.shows(1, 4, 19, 2)


def test_a_saved_hand_is_undone_and_the_table_reads_its_own_rules(join, venue, server):
    game = venue.start(rows=[HAND, HAND], target=75)
    night = join(game)
    server.stop()
    night.undo()
    night.shows(14, 4, 6, 2)
    night.go("Rules")
    night.page.fill("#q", "game ends")
    night.page.locator("#found .entries").get_by_text("75").first.tap()
    night.reads("House rule")
    assert_accessible(night.page)
    night.go("Back to the game")
    night.undo()
    server.start()
    night.is_handed_back()
    assert venue.sheet(game).hands == 1


def test_a_page_that_needs_the_server_says_so_and_opens_when_it_can(join, venue, server):
    night = join(venue.start())
    server.stop()
    night.page.goto(f"/c/{venue.club_id}/standings")
    night.reads("This page needs the server.")
    assert_accessible(night.page)
    night.go("This phone's games")
    night.reads("Keep score")
    night.page.go_back()
    server.start()
    night.is_handed_back()
    assert night.page.url.endswith("/standings")


def test_a_phone_that_is_shut_out_keeps_its_games_and_saves_them(join, venue, server):
    night = join(venue.start(rows=[HAND]))
    server.stop()
    night = restart(night)
    night.tap(*OTHER)
    with venue.database.writing() as db:
        replace_link(open_club(db, venue.club_id), Role.PLAYER)
    server.start()
    night.reads("This phone is no longer in the club.")
    night.page.goto(f"/c/{venue.club_id}/")
    night.go("Some games are only on this phone. See them, or save them as a file.")
    [game] = json.loads(night.saved_file().read_text())["games"]
    assert [row["hearts"] for row in game["rows"]] == [[1, 4, 6, 2], [2, 3, 6, 2]]


def test_leaving_a_club_clears_what_the_phone_kept_of_it(join, venue, server):
    night = join(venue.start(rows=[HAND]))
    kept = "JSON.stringify({ ...localStorage }).includes('Aino')"
    assert night.page.evaluate(kept)
    night.page.goto(f"/c/{venue.club_id}/leave")
    night.go("Leave the club")
    night.until(f"!{kept}")
    server.stop()
    night = restart(night)
    night.reads("This page needs the server.")


def test_with_a_full_storage_the_hand_stays_on_the_pad(join, venue, server):
    night = join(venue.start())
    server.stop()
    night = restart(night)
    night.wait()
    night.page.evaluate(FILL_STORAGE)
    night.tap(*PLAIN)
    night.reads("its storage is full or blocked")
    night.shows(0, 0, 0, 0)
    expect(night.key("take QS0")).to_have_attribute("aria-pressed", "true")
    night.page.evaluate("localStorage.removeItem('filler0')")
    night.tap("save")
    night.shows(14, 4, 6, 2)


def test_a_correction_that_no_deal_can_give_comes_back_to_the_pad(join, venue, server):
    game = venue.start()
    night = join(game)
    server.stop()
    night = restart(night)
    night.tap(*PLAIN)
    night.open_hand(1)
    night.tap("mode", "points 5", "points 5", "points 8", "save")
    night.shows(5, 5, 8, 8)
    server.start()
    night.is_the_servers()
    expect(night.page.locator("#refusal")).to_contain_text("queen")
    expect(night.key("save")).to_contain_text("5 · 5 · 8 · 8")


def test_a_game_that_was_left_unfinished_arrives_so(join, venue, server):
    night = join(venue.start())
    server.stop()
    night.go("Tonight", "New game", *FOUR, "Start the game")
    night.tap(*PLAIN)
    night.go("More", "Leave unfinished")
    server.start()
    night.is_handed_back()
    night.reads("Left unfinished")


def test_a_backup_restored_while_the_phone_was_alone_is_asked_about(
    join, venue, server, installation
):
    game = venue.start()
    backup = Backup(installation)
    venue.play(game, HAND)
    night = join(game)
    server.stop()
    night = restart(night)
    night.tap(*OTHER)
    night.go("Tonight", "New game", *FOUR, "Start the game")
    night.tap(*PLAIN)
    backup.restore()
    server.start()
    night.is_the_servers()
    night.go("Tonight", "1 game is only on this phone.")
    night.page.locator("#sign a").first.tap()
    night.go("It is a new hand: hand 1")
    night.shows(2, 3, 6, 15)
    assert [totals for *_, totals in games_in(venue)] == [[2, 3, 6, 15], [14, 4, 6, 2]]


def test_a_tournaments_game_leads_back_to_the_tournament_and_to_no_new_seats(join, venue, server):
    desk = Desk(venue, players=4, hands=1)
    desk.begin(1)
    night = join(desk.table(1).game_id)
    server.stop()
    night = restart(night)
    night.tap(*PLAIN)
    expect(night.page.locator("#afterwards .primary")).to_have_text("Back to the tournament")
    expect(night.page.get_by_text("New seats")).to_have_count(0)
