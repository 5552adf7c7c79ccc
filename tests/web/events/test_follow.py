from datetime import date

import pytest

from companion.events.running.clock import start_clock
from companion.events.running.drawing import draw_round
from companion.events.running.entrants import mark_here, name_entrant, paste_entrants, withdraw
from companion.events.running.settings import delete_event
from companion.events.running.slips import enter_slip, give_walkover
from tests.drivers import pidro, soup, words
from tests.events.desk import Desk
from tests.web.events.players import event_path, pick, poll, text_of


@pytest.fixture
def desk(venue):
    return Desk(venue, pairs=5, length=2, minutes=30, final=2)


def now(browser, desk):
    return text_of(browser.get(event_path(desk)), "#now")


def test_a_phone_picks_its_entrant_once_and_is_shown_its_table(phone, desk):
    browser = phone()
    browser.form(event_path(desk), "#who").submit({"entrant": desk.ids[0]})
    assert now(browser, desk).startswith("Waiting for the draw")
    desk.begin(1)
    own, other = desk.table(1, 2).entrants
    desk.do(name_entrant, desk.ids[other], "Malax <1>")
    page = pick(browser, desk, own).get(event_path(desk))
    assert text_of(page, "#now") == (
        f"Round 1 of 2 30:00 not started Table 2 North {own} & South {own} against Malax <1>"
    )
    button = soup(page).select_one(".primary")
    assert (button.text, button["href"]) == ("Keep score", f"/g/{desk.table(1, 2).game_id}")
    assert not soup(page).select("#who")


def test_a_phone_that_is_a_player_of_the_club_is_not_asked(phone, venue, desk):
    browser = phone()
    browser.post(f"/c/{venue.club_id}/me", {"player": desk.live.event.entrants[3].players[1]})
    assert "North 3 & South 3" in now(browser, desk)
    browser.post(f"{event_path(desk)}/me", {"entrant": ""})
    assert "North 3" not in now(browser, desk)
    assert not soup(browser.get(event_path(desk))).select("#who")


def test_an_entrant_that_is_not_there_is_refused(phone, desk):
    answer = phone().post(f"{event_path(desk)}/me", {"entrant": "gone"})
    assert answer.status_code == 422
    assert "no longer in the event" in words(answer)


def test_a_draw_is_not_shown_before_it_is_published(phone, desk):
    ask = poll(pick(phone(), desk, 0), event_path(desk) + "?show=tables&round=1")
    desk.do(draw_round, 1)
    assert ask().status_code == 204


def test_a_watcher_follows_the_game_and_is_told_how_to_keep_score(phone, desk):
    desk.begin(1)
    page = pick(phone("watch"), desk, desk.table(1).entrants[0]).get(event_path(desk))
    assert text_of(page, ".primary") == "Follow the game"
    assert text_of(page, "#scan") == "To keep score, scan the card on table 1."


def test_a_bye_a_walkover_a_withdrawal_and_a_late_entry_are_told(phone, desk):
    desk.begin(1)
    (bye,), (winner, leaver) = desk.live.event.rounds[0].byes, desk.table(1).entrants
    assert "You have a bye You sit this round out, and it counts" in now(
        pick(phone(), desk, bye), desk
    )
    desk.do(withdraw, desk.ids[leaver])
    assert "Table 1" in now(pick(phone(), desk, leaver), desk)
    desk.do(give_walkover, 1, 1, desk.ids[winner])
    assert "You have withdrawn" in now(pick(phone(), desk, leaver), desk)
    won = now(pick(phone(), desk, winner), desk)
    assert "You won" in won
    assert "Walkover" in won
    desk.ids += desk.do(paste_entrants, "Kaj & Gun", here=False)
    assert "Tell the desk that you are here" in now(pick(phone(), desk, 5), desk)
    desk.do(mark_here, desk.ids[5:], here=True)
    assert "You join in the next round" in now(pick(phone(), desk, 5), desk)


def test_the_final_and_the_end_are_told(phone, desk):
    for number in (1, 2):
        desk.begin(number)
        desk.finish(number)
    desk.begin(3)
    first, _second, third, *_rest = (line.entrant for line in desk.live.standings)
    finalist, out = pick(phone(), desk, first), pick(phone(), desk, third)
    assert now(finalist, desk).startswith("Final 30:00 not started Table 1")
    assert "You have played your last game" in now(out, desk)
    desk.finish(3)
    assert now(out, desk).startswith(f"Final results North {third} & South {third}: place 3 of 5")
    assert text_of(out.get(event_path(desk)), ".primary") == "Results and recap"


@pytest.mark.parametrize("view", ["standings", "games"])
def test_a_hand_or_a_slip_is_news_only_to_its_own_table(phone, venue, desk, view):
    desk.begin(1)
    page = f"{event_path(desk)}?show={view}"
    own, other = (poll(pick(phone(), desk, desk.table(1, at).entrants[0]), page) for at in (1, 2))
    venue.play(desk.table(1).game_id, pidro(0, 7, 9))
    assert text_of(own(), "#score") == "9 – 5"
    assert other().status_code == 204
    desk.do(enter_slip, 1, 1, (63, 20))
    assert text_of(own(), "#headline") == "You won"
    assert other().status_code == 204
    desk.do(start_clock, 1)
    assert soup(other()).select("[data-seconds-left]")


def test_a_corrected_result_of_an_old_round_reaches_every_phone(phone, desk):
    desk.begin(1)
    desk.finish(1)
    desk.begin(2)
    ask = poll(phone(), event_path(desk))
    desk.do(enter_slip, 1, 1, (1, 63))
    assert "+62" in words(ask())


def test_in_a_big_event_a_phone_gets_the_top_and_its_own_neighbours(phone, venue):
    desk = Desk(venue, pairs=30)
    desk.begin(1)
    desk.finish(1)
    browser = pick(phone(), desk, desk.live.standings[19].entrant)
    places = [int(each.text) for each in soup(browser.get(event_path(desk))).select(".place")]
    assert places == [*range(1, 9), *range(18, 23)]
    names = soup(browser.get(f"{event_path(desk)}/me")).select(".entrants b")
    assert [each.text for each in names] == [f"North {n} & South {n}" for n in range(30)]


def test_a_league_shows_its_dates_and_fixtures(phone, venue):
    days = [date(2031, 1, day) for day in (4, 11, 18)]
    desk = Desk(venue, pairs=4, system="round_robin", dates=days)
    browser = pick(phone(), desk, 0)
    own = soup(browser.get(event_path(desk) + "?show=games")).select("#games > li")
    assert [each.small.text.split(" · ")[1] for each in own] == [
        f"{day.day} Jan 2031" for day in days
    ]
    assert len({each.select(".entrant b")[1].text for each in own}) == 3
    assert text_of(browser.get(event_path(desk)), "#fixture").startswith("Round 1 · 4 Jan 2031")
    tonight = browser.get(f"/c/{venue.club_id}/")
    assert text_of(tonight, "#tables .card").endswith("next on 4 Jan 2031")
    assert text_of(tonight, ".primary") == "New game"
    second = event_path(desk) + "?show=tables&round=2"
    promised = text_of(browser.get(second), "#tables")
    assert text_of(browser.get(second), "#rounds summary").endswith("11 January 2031")
    desk.begin(1)
    desk.finish(1)
    desk.begin(2)
    assert text_of(browser.get(second), "#tables") == promised


@pytest.mark.parametrize("query", ["round=-1&show=tables", "round=x&card=9", "show=games&card=x"])
def test_an_odd_address_still_shows_the_event(phone, desk, query):
    assert phone().get(f"{event_path(desk)}?{query}").status_code == 200


def test_a_deleted_event_is_not_found(phone, desk):
    ask = poll(browser := phone(), event_path(desk))
    desk.do(delete_event)
    assert (browser.get(event_path(desk)).status_code, ask().status_code) == (404, 404)


def test_tonight_shows_the_event_in_place_of_its_tables(phone, venue, desk):
    tonight, browser = f"/c/{venue.club_id}/", phone()
    ask = poll(browser, tonight, "#tables")
    desk.begin(1)
    assert text_of(ask(), "#tables .card") == "Cup Round 1 of 2 live Follow the tournament"
    page = pick(browser, desk, desk.table(1, 2).entrants[0]).get(tonight)
    assert [each.text for each in soup(page).select("#tables .primary")] == ["Go to table 2"]
    assert [each["href"] for each in soup(page).select("#tables .card")] == [event_path(desk)]
    ask = poll(browser, tonight, "#tables")
    desk.do(delete_event)
    assert len(soup(ask()).select("#tables .card")) == 2


def test_tonight_does_not_offer_an_events_table_again(phone, venue, desk):
    desk.begin(1)
    desk.finish(1)
    assert not soup(phone().get(f"/c/{venue.club_id}/")).select("#again")
