"""An event's games among the club's own."""

from datetime import timedelta

import pytest

from companion.club.nights import evening_date
from companion.events.running import slips
from companion.events.running.settings import delete_event
from companion.store.models import Game
from tests.drivers import pidro, soup, words
from tests.events.desk import Desk
from tests.web.events.players import event_path


@pytest.fixture
def desk(venue):
    """Played yesterday. Time ended one game, a slip another and a walkover the third."""
    desk = Desk(venue, pairs=6, length=1)
    desk.begin(1)
    for at in (1, 2):
        venue.play(desk.table(1, at).game_id, pidro(0, 7, 9))
    desk.do(slips.end_as_it_stands, 1, 1)
    desk.do(slips.enter_slip, 1, 2, (40, 20))
    desk.do(slips.give_walkover, 1, 3, desk.ids[desk.table(1, 3).entrants[0]])
    desk.close(1)
    game_id = desk.table(1).game_id

    def move(db, stored):
        night = db.get(Game, game_id).night
        night.date = evening_date(stored.club) - timedelta(days=1)
        return night.id

    desk.night = desk.do(move)
    return desk


def invitations(desk, browser):
    club = f"/c/{desk.venue.club_id}"
    pages = (f"{club}/", f"{club}/nights", f"{club}/nights?unfinished=1", f"/n/{desk.night}/")
    game = f"a[href='/g/{desk.table(1).game_id}']"
    return [len(soup(browser.get(page)).select(game)) for page in pages]


def test_nobody_is_asked_to_go_on_with_a_game_that_the_desk_has_ended(desk, phone):
    player = phone()
    assert invitations(desk, player) == [0, 0, 0, 0]
    assert "unfinished game" not in words(player.get(f"/c/{desk.venue.club_id}/nights"))
    desk.do(delete_event)
    assert invitations(desk, player) == [1, 1, 1, 1]


def test_the_nights_recap_leads_to_its_tournament(desk, phone):
    (link,) = soup(phone("watch").get(f"/n/{desk.night}/")).select("#events a")
    assert (link.text.strip(), link["href"]) == ("Cup", f"{event_path(desk)}/standings")


def test_a_table_that_gave_a_walkover_isnt_told_how_to_deal(desk, phone):
    page = soup(phone().get(f"/g/{desk.table(1, 3).game_id}"))
    assert (page.select_one("#decided h2").text, page.select(".fresh")) == ("Walkover", [])
