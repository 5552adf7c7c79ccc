import threading
from datetime import timedelta

import pytest
from flask import request, session

from companion.club import screen
from companion.club.attendance import mark_present
from companion.club.links import Role, replace_link
from companion.club.nights import tonight
from companion.events.running.clock import start_clock
from companion.events.running.codes import table_codes
from companion.events.running.slips import enter_slip
from companion.store.backups import back_up
from companion.store.database import open_club, open_game
from companion.store.restoring import restore
from companion.web.asgi import holding, lanes
from tests.drivers import hearts, pidro
from tests.events.desk import Desk
from tests.gateway import SOON_SECONDS, until
from tests.wire import hearts_fields

HAND = hearts(3, 5, 2, 3, queen=1)
WAIT = {"Prefer": "wait=50"}


@pytest.fixture
def game(venue):
    return venue.start()


def watch(phone, page, part):
    phone.ask(phone.open(page).soup.select_one(part)["hx-get"], headers=WAIT)
    return phone


def count_asks(app, endpoint, before=lambda: None):
    asks, view = [], app.view_functions[endpoint]

    def counted(**arguments):
        asks.append(request.path)
        before()
        return view(**arguments)

    app.view_functions[endpoint] = counted
    return asks


def test_a_hand_answers_its_own_table_and_asks_nothing_for_the_next(
    app, server, phone, venue, game
):
    other = venue.start("pidro", ("Pekka", "Sirkka", "Tuula", "Veikko"))
    ours, next_door = [phone().wait_on(game) for _ in range(3)], phone().wait_on(other)
    until(lambda: server.waiting == 4)
    asks = count_asks(app, "table.live")
    venue.play(game, HAND)
    for reply in (each.answer() for each in ours):
        assert (reply.status, reply.headers["Game-Version"]) == (200, "2")
        assert [total.text for total in reply.soup.select("#scores b")] == ["3", "18", "2", "3"]
    assert asks == [f"/g/{game}/live"] * 3
    server.server.should_exit = True
    assert next_door.answer().status == 204


@pytest.mark.parametrize("prefer", ["wait=1", "respond-async, WAIT = 1", "wait=0", "wait=soon"])
def test_a_wait_runs_out_with_a_204_that_gives_nothing_away(phone, venue, game, prefer):
    reply = phone("watch").send(f"/g/{game}/live?version=1", headers={"Prefer": prefer})
    assert reply.status == 204
    assert "access/" not in str(reply.headers)


def test_a_server_that_cannot_wait_gives_nothing_away(app, venue, game):
    browser = app.test_client()
    browser.get(venue.links["watch"])
    reply = browser.get(f"/g/{game}/live?version=1", headers=WAIT)
    assert reply.status_code == 204
    assert "access/" not in str(reply.headers)


def test_a_held_answer_brings_no_old_cookie(app, phone, game):
    view = app.view_functions["table.live"]
    app.view_functions["table.live"] = lambda **arguments: session.update(a=1) or view(**arguments)
    reply = phone().send(f"/g/{game}/live?version=1", headers={"Prefer": "wait=1"})
    assert "Set-Cookie" not in reply.headers


def test_strangers_and_phones_that_are_behind_are_answered_at_once(phone, game):
    assert phone(None).send(f"/g/{game}/live?version=1", headers=WAIT).status == 403
    assert phone().send(f"/g/{'0' * 16}/live?version=1", headers=WAIT).status == 404
    assert phone().send(f"/g/{game}/live?version=0", headers=WAIT).status == 200
    assert phone().send("/healthz", headers=WAIT).text == "ok"


def test_a_hand_between_the_view_and_the_wait_is_not_lost(app, phone, venue, game, monkeypatch):
    view = app.view_functions["table.live"]

    def overtaken(**arguments):
        reply = view(**arguments)
        if reply.status_code == 204:
            venue.play(game, HAND)
        return reply

    app.view_functions["table.live"] = overtaken
    assert phone().wait_on(game).answer().headers["Game-Version"] == "2"


def test_a_replaced_link_ends_the_waits_of_its_holders_alone(server, phone, venue, game):
    watcher, player = phone("watch").wait_on(game), phone().wait_on(game)
    at_tonight = watch(phone("watch"), f"/c/{venue.club_id}/", "#tables")
    until(lambda: server.waiting == 3)
    with venue.database.writing() as db:
        replace_link(open_club(db, venue.club_id), Role.WATCH, None)
    assert (watcher.answer().status, at_tonight.answer().status) == (403, 403)
    venue.play(game, HAND)
    assert player.answer().status == 200


def test_a_restore_ends_a_wait_on_the_same_version(server, phone, installation, game, tmp_path):
    back_up(installation.database, tmp_path / "backup")
    waiting = phone()
    waiting.ask(f"/g/{game}/live?version=1&era=", headers=WAIT)
    until(lambda: server.waiting == 1)
    restore(tmp_path / "backup", installation.folder)
    reply = waiting.answer()
    assert (reply.status, reply.headers["Game-Version"]) == (200, "1")


@pytest.mark.parametrize(("page", "part"), [("", "#tables"), ("screen", "#screen")])
def test_a_clubs_pages_wait_for_news_of_their_own(app, server, phone, venue, game, page, part):
    viewer = watch(phone(), f"/c/{venue.club_id}/{page}", part)
    until(lambda: server.waiting == 1)
    asks = count_asks(app, "screen.news" if page else "tonight.tables")
    with venue.database.writing() as db:
        open_club(db, venue.club_id)
    until(lambda: asks and server.waiting == 1)
    venue.play(game, HAND)
    assert "18" in viewer.answer().soup.select_one(f"#game-{game}").text


def test_tonight_hears_who_has_come(server, phone, venue, game):
    viewer = watch(phone(), f"/c/{venue.club_id}/", "#tables")
    until(lambda: server.waiting == 1)
    with venue.database.writing() as db:
        club = open_club(db, venue.club_id)
        mark_present(tonight(db, club), open_game(db, game).seats[:3])
    assert len(viewer.answer().soup.select("#ticks [checked]")) == 3


def test_the_big_screen_waits_no_longer_than_it_is_good_for(phone, venue, monkeypatch):
    monkeypatch.setattr(screen, "_GOOD_FOR", timedelta(seconds=1))
    viewer = watch(phone(), f"/c/{venue.club_id}/screen", "#screen")
    viewer.connection.sock.settimeout(SOON_SECONDS)
    viewer.answer()
    assert viewer.send(viewer.asked, headers=WAIT).status == 200


def test_a_waiting_phone_holds_no_thread_and_no_connection(server, phone, database, game):
    phone().wait_on(game)
    until(lambda: server.waiting == 1)
    threads, crowd = threading.active_count(), [phone().wait_on(game) for _ in range(20)]
    until(lambda: server.waiting == 21)
    assert threading.active_count() <= threads
    until(lambda: database.engine.pool.checkedout() == 0)
    for each in crowd:
        each.close()
    until(lambda: server.waiting == 1)


def test_a_crowd_woken_at_once_holds_up_neither_a_save_nor_another_table(
    app, server, phone, venue, game, monkeypatch
):
    monkeypatch.setattr(holding, "REST_SECONDS", 0)
    crowd = [watch(phone(), f"/c/{venue.club_id}/", "#tables") for _ in range(2 * lanes.THREADS)]
    scorer, slow = phone(), threading.Event()
    until(lambda: server.waiting == len(crowd))
    asks = count_asks(app, "tonight.tables", lambda: slow.wait(2 * SOON_SECONDS))
    venue.play(game, HAND)
    until(lambda: asks)
    at_the_table = phone().wait_on(game)
    action, hidden = scorer.open(f"/g/{game}").form("#entry")
    assert scorer.send(action, hidden | hearts_fields(1, 4, 6, 2, queen=0)).status == 303
    assert at_the_table.answer().status == 200
    assert len(asks) == 1
    slow.set()
    assert {each.answer().status for each in crowd} == {200}


def test_a_page_from_an_earlier_release_is_not_kept_waiting(phone, venue, game):
    first = phone().send(f"/g/{game}/live?version=1", headers={"HX-Request": "true"})
    assert (first.status, first.headers["HX-Refresh"]) == (204, "true")
    earlier = {"HX-Request": "true", "Companion-Release": "earlier"}
    assert phone().send(f"/g/{game}/live?version=1", headers=earlier).status == 204
    assert phone().send(f"/c/{venue.club_id}/tables", headers=earlier | WAIT).status == 404


def test_in_a_big_event_neither_a_hand_nor_a_slip_wakes_another_tables_phone(
    app, server, phone, venue
):
    desk = Desk(venue, pairs=34, minutes=30)
    desk.begin(1)
    path, phones = f"/c/{venue.club_id}/events/{desk.id}", []
    for number in (1, 2, 3):
        phones.append(guest := phone(None))
        guest.send(f"/t/{desk.do(table_codes)[number]}")
        watch(guest, path, "#following")
    until(lambda: server.waiting == 3)
    asks = count_asks(app, "follow.news")
    venue.play(desk.table(1).game_id, pidro(0, 7, 9))
    assert phones[0].answer().soup.select_one("#score").text == "9 – 5"
    desk.do(enter_slip, 1, 2, (63, 20))
    assert phones[1].answer().soup.select_one("#score").text == "63 – 20"
    assert len(asks) == 2
    desk.do(start_clock, 1)
    assert phones[2].answer().soup.select("[data-seconds-left]")
