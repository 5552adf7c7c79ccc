import io
import json
from datetime import timedelta

import pytest

from companion.events.running.clock import add_time, start_clock
from companion.events.running.rounds import reopen_round
from companion.events.running.slips import end_as_it_stands, enter_slip
from companion.store.columns import now
from companion.store.database import open_game
from companion.store.events import ClubEvent
from tests.drivers import Form, pidro, soup, words
from tests.events.desk import Desk
from tests.web.events.players import event_path, scan, text_of
from tests.web.imports.steps import accept
from tests.web.table.scoring import entry, row_paths, ticked, undo_fields

HAND = {"bidder": 1, "bid": 7, "taken": 9}
RULES = {"target": 80, "scope": "whole"}
CLOSED = "This round is closed. Ask the desk to change its result."
SCRIPT = {"HX-Request": "true", "Accept": "application/json"}


@pytest.fixture
def desk(venue):
    desk = Desk(venue, pairs=4, minutes=30)
    desk.begin(1)
    return desk


@pytest.fixture
def game(venue, desk):
    venue.play(game_id := desk.table(1).game_id, pidro(0, 7, 12))
    return game_id


def state(browser, game):
    return json.loads(soup(browser.get(f"/g/{game}")).select_one("#scores")["data-state"])


def close_by_time(desk):
    desk.do(end_as_it_stands, 1, 1)
    desk.finish(1)


def run_out(desk):
    desk.do(start_clock, 1)
    with desk.venue.database.writing() as db:
        db.get(ClubEvent, desk.id).rounds[0].ends_at = now() - timedelta(microseconds=1)


def test_the_game_says_where_it_is_played_and_leads_back_to_the_event(phone, venue, desk, game):
    page = phone().get(f"/g/{game}")
    assert text_of(page, "#place").startswith("Round 1 · Table 1 30:00 not started")
    assert soup(page).select_one(".back")["href"] == event_path(desk)
    venue.play(game, *[pidro(0, 7, 14)] * 4)
    page = phone().get(f"/g/{game}")
    assert soup(page).select_one(".primary#to-event")["href"] == event_path(desk)
    assert "Rematch" not in words(page)


def test_its_phones_hear_of_the_clock_a_slip_and_the_close_but_not_of_other_tables(
    phone, desk, game
):
    browser = phone()

    def is_news(step, *arguments):
        version = state(browser, game)["version"]
        desk.do(step, *arguments)
        return browser.get(f"/g/{game}/live?version={version}").status_code == 200

    assert is_news(start_clock, 1)
    assert not is_news(enter_slip, 1, 2, (63, 20))
    assert is_news(end_as_it_stands, 1, 1)
    assert state(browser, game)["rematch"] is None
    desk.close(1)
    assert state(browser, game)["rematch"] == event_path(desk)
    assert is_news(reopen_round, 1)


def test_when_time_runs_out_the_hand_is_finished_and_the_leader_wins(phone, desk, game):
    run_out(desk)
    browser = phone()
    assert soup(browser.get(f"/g/{game}")).select(".run-out + .time-up")
    page = entry(browser, game).submit(HAND, follow_redirects=True)
    winner = desk.live.titles[desk.table(1).entrants[0]]
    assert text_of(page, "#decided").startswith(f"Time is up {winner} 17")
    assert state(browser, game)["closed"]
    desk.do(add_time, 1, 5)
    assert not state(browser, game)["closed"]


def test_a_level_game_plays_one_more_hand(phone, desk, game):
    run_out(desk)
    page = entry(phone(), game).submit(HAND | {"taken": 12}, follow_redirects=True)
    assert soup(page).select(".run-out + .time-up")
    assert not soup(page).select("#decided")


def changes(browser, game):
    """Every way to change a game, each as a form that was opened while the round was."""
    path, (row,) = f"/g/{game}", row_paths(browser, game)
    seats = browser.form(f"{path}/seats", "form:has([name=seat])")
    undoing, hand = undo_fields(browser, game), entry(browser, game)
    mending = {
        "how": "delete",
        "row": undoing["row"],
        "revision": undoing["revision"],
        "id": "a" * 16,
    }
    details = browser.form(row, "#details")
    adjustment = browser.form(f"{path}/adjustment", "main form")
    asked = browser.form(f"{path}/change-rules", "main form[method=post]")
    preview = asked.submit(ticked(browser.get(f"{path}/change-rules"), "main") | RULES)
    rules = Form(browser.client, soup(preview).select_one("main form"), asked.action)
    moving = browser.form(f"{path}/move", "main form")
    return {
        "hand": lambda: hand.submit(HAND),
        "bid": lambda: browser.post(f"{path}/bid", hand.hidden | {"bidder": 1, "bid": 7}),
        "undo": lambda: browser.post(f"{path}/undo", undoing),
        "delete a hand": lambda: browser.post(f"{row}/delete", details.hidden),
        "adjustment": lambda: adjustment.submit({"adjust-0": 5, "adjust-1": 0, "note": "Peeked"}),
        "mend": lambda: browser.post(f"{path}/mend", hand.hidden | mending),
        "dealer": lambda: browser.post(f"{path}/dealer", {"dealer": 3}),
        "seats": lambda: seats.submit({"name": "Newcomer", "change": "take_over"}),
        "rules": rules.submit,
        "move": lambda: moving.submit({"date": "2020-02-02"}),
        "delete": lambda: browser.post(f"{path}/delete"),
    }


def version(venue, game):
    with venue.database.session() as db:
        return open_game(db, game).version


def test_a_closed_rounds_game_changes_in_no_way_but_at_the_desk(phone, venue, desk, game):
    tried = changes(phone(), game)
    close_by_time(desk)
    before = version(venue, game)
    assert [name for name, change in tried.items() if CLOSED not in words(change())] == []
    assert version(venue, game) == before
    assert entry(phone("host"), game).submit(HAND).status_code == 303
    assert desk.table(1).totals == (17, 11)


def test_a_locked_game_offers_no_corrections(phone, desk, game):
    close_by_time(desk)
    page = phone().get(f"/g/{game}")
    assert "Only the desk can change this result now." in words(page)
    assert not soup(page).select("a.line[href], #afterwards [data-undo]")
    assert not soup(phone().get(f"/g/{game}/menu")).select("main form")


@pytest.mark.parametrize("who", ["player", "guest"])
def test_a_waiting_hand_is_told_why_and_one_that_was_saved_is_still_confirmed(
    phone, venue, desk, game, who
):
    browser = phone(None if who == "guest" else who)
    scan(browser, desk, 1)
    saved = entry(browser, game)
    saved.submit(HAND)
    waiting = entry(browser, game)
    close_by_time(desk)
    desk.begin(2)
    assert saved.submit(HAND, headers=SCRIPT).status_code == 200
    refused = waiting.submit(HAND, headers=SCRIPT)
    assert (refused.status_code, words(refused)) == (422, CLOSED)
    assert refused.headers["Entry-Key"] == waiting.hidden["key"]
    assert venue.sheet(game).hands == 2


def test_a_hand_that_comes_after_the_slip_is_sent_to_the_desk(phone, desk, game):
    waiting = entry(phone(), game)
    desk.do(enter_slip, 1, 1, (63, 20))
    refused = waiting.submit(HAND)
    assert refused.status_code == 422
    assert "The desk has entered this table's result." in words(refused)


def test_taking_back_a_saved_hand_too_late_is_answered_so_that_the_phone_stops_asking(
    phone, venue, desk, game
):
    saved = entry(browser := phone(), game)
    saved.submit(HAND)
    close_by_time(desk)
    answer = browser.post(f"/g/{game}/withdraw", saved.hidden, headers=SCRIPT)
    assert (answer.status_code, answer.headers["Entry-Key"]) == (200, saved.hidden["key"])
    assert CLOSED in words(answer)
    assert venue.sheet(game).hands == 2


def test_a_players_file_does_not_carry_on_a_closed_rounds_game(phone, venue, desk, game):
    close_by_time(desk)
    browser = phone()
    names = browser.json(f"/g/{game}").json["players"]
    longer = {"id": game, "game": "pidro", "players": names, "rows": [pidro(0, 7, 12), HAND]}
    file = io.BytesIO(json.dumps({"format": 1, "games": [longer]}).encode())
    form = browser.form(f"/c/{venue.club_id}/import/phone", "#upload")
    preview = form.submit({"file": (file, "night.json")}, follow_redirects=True)
    chosen = {each["name"]: "longer" for each in soup(preview).select(".twin input")}
    assert CLOSED in words(accept(browser, preview, **chosen))
    assert venue.sheet(game).hands == 1
