"""Phones that send too much, too little or too slowly."""

import socket
import threading
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlencode

import pytest
from flask import request

from companion.web.app import MAX_FORM_BYTES
from companion.web.asgi import bodies, lanes
from tests.gateway import SOON_SECONDS, running, until
from tests.wire import WirePhone, hearts_fields

FORM = "application/x-www-form-urlencoded"


@pytest.fixture
def game(venue):
    return venue.start()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(bodies, "STALL_SECONDS", 0.6)


def begin_post(phone, path, headers, body=b""):
    phone.connection.putrequest("POST", path)
    cookie = "; ".join(phone.cookies.values())
    for name, value in {"Cookie": cookie, "Content-Type": FORM, **headers}.items():
        phone.connection.putheader(name, value)
    phone.connection.endheaders(body)
    phone.asked = path
    return phone


def hand_form(phone, game):
    action, hidden = phone.open(f"/g/{game}").form("#entry")
    return action, urlencode(hidden | hearts_fields(1, 4, 6, 2, queen=0)).encode()


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


def test_a_body_over_its_routes_limit_is_refused_before_it_is_sent(phone, venue, game):
    upload = f"/c/{venue.club_id}/import/file"
    for path, length, limit in ((f"/g/{game}/hands", 200_000, "128"), (upload, 10**9, "65600")):
        refusal = begin_post(phone("host"), path, {"Content-Length": length}).answer()
        assert refusal.status == 413
        assert f"at most {limit} KB" in refusal.text


def test_a_phone_that_sends_it_all_anyway_gets_the_refusal_and_can_go_on(phone, game):
    player = phone()
    assert player.send(f"/g/{game}/hands", {"note": "x" * 3_000_000}).status == 413
    assert player.send("/healthz").status == 200


def test_a_long_body_reaches_a_route_that_takes_one(phone, venue):
    host, page = phone("host"), f"/c/{venue.club_id}/import"
    action, hidden = host.open(page).form("form[action$=paste]")
    text = "Aino\tEero\tLiisa\tOnni\n" + "\n" * MAX_FORM_BYTES
    assert host.send(action, hidden | {"text": text}).status == 303


def test_a_form_may_come_in_chunks_but_not_without_end(phone, venue, game):
    player, chunked = phone(), {"Transfer-Encoding": "chunked"}
    action, body = hand_form(player, game)
    whole = chunk(body[:9]) + chunk(body[9:]) + chunk(b"")
    assert begin_post(player, action, chunked, whole).answer().status == 303
    assert venue.sheet(game).hands == 1
    endless = chunk(b"x" * (MAX_FORM_BYTES + 1))
    assert begin_post(player, action, chunked, endless).answer().status == 411


def test_stalled_bodies_hold_up_no_save(phone, venue, game):
    for _ in range(lanes.THREADS + 1):
        begin_post(phone(), f"/g/{game}/hands", {"Content-Length": 500}, b"key=")
        begin_post(phone("host"), f"/c/{venue.club_id}/import/paste", {"Content-Length": 500_000})
    player = phone()
    player.connection.sock.settimeout(bodies.STALL_SECONDS - 5)
    action, body = hand_form(player, game)
    assert begin_post(player, action, {"Content-Length": len(body)}, body).answer().status == 303


@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_form_that_stops_short_saves_nothing(server, phone, venue, game, request, hangs_up):
    player = phone()
    action, body = hand_form(player, game)
    request.getfixturevalue("impatient")
    begin_post(player, action, {"Content-Length": len(body) + 9}, body)
    if hangs_up:
        player.close()
    else:
        assert player.answer().status == 408
    until(lambda: not server.connections and not server.server.server_state.tasks)
    assert venue.sheet(game).hands == 0


def test_a_stalled_upload_is_dropped(impatient, server, phone, venue):
    path = f"/c/{venue.club_id}/import/paste"
    host = begin_post(phone("host"), path, {"Content-Length": 500_000}, b"text=Aino")
    assert host.answer().status == 400
    until(lambda: not server.connections)


@pytest.mark.parametrize("sent", [b"", b"GET /healthz HTTP/1.1\r\nHost: cards"])
def test_a_request_that_never_comes_is_dropped(impatient, server, sent):
    with socket.create_connection(("127.0.0.1", server.port), SOON_SECONDS) as line:
        line.sendall(sent)
        with suppress(ConnectionResetError):
            assert line.recv(1) == b""
        until(lambda: not server.connections)


def test_a_reply_that_is_never_read_is_dropped_and_frees_its_thread(impatient, app, server, phone):
    ended = []

    def download():
        yield from [b"x" * 1_000_000] * 60
        ended.append(True)

    app.view_functions["site.health"] = download
    phone(None).ask("/healthz")
    until(lambda: ended and not server.connections)


def test_a_wait_is_no_stall(impatient, phone, game):
    assert phone().wait_on(game, seconds=2).answer().status == 204


def test_endless_headers_are_refused(server):
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(b"GET /healthz HTTP/1.1\r\nCookie: " + b"x" * 66_000)
        assert line.recv(12) == b"HTTP/1.1 400"


def test_only_the_app_decides_which_proxy_headers_to_trust(app, phone):
    app.view_functions["site.health"] = lambda: [
        request.scheme,
        request.remote_addr,
        request.headers["X-Forwarded-Host"],
    ]
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
    forwarded |= {"X-Forwarded-Host": "cards.test", "X_Forwarded_Host": "other.test"}
    reply = phone(None).send("/healthz", headers=forwarded)
    assert reply.text.strip() == '["http","127.0.0.1","cards.test"]'


def test_a_phone_beyond_the_limit_waits_its_turn(app, database):
    with running(app, database, most=2) as server, ExitStack() as stack:
        phones = [stack.enter_context(closing(WirePhone(server.port))) for _ in range(3)]
        for phone in phones:
            phone.ask("/healthz")
        assert [phone.answer().status for phone in phones[:2]] == [200, 200]
        assert server.connections == 2
        phones[0].close()
        assert phones[2].answer().status == 200


def test_a_phone_that_drops_out_as_it_connects_leaves_the_port_open(server, phone, monkeypatch):
    accept, failures = socket.socket.accept, [OSError(64, "The network name is gone")]

    def failing_once(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    monkeypatch.setattr(socket.socket, "accept", failing_once)
    assert phone(None).send("/healthz").status == 200
    assert not failures


def test_slow_downloads_hold_up_no_save(app, phone, game):
    player, begun, done = phone(), [], threading.Event()
    action, body = hand_form(player, game)
    app.view_functions["site.health"] = lambda: begun.append(1) or str(done.wait())
    try:
        for _ in range(lanes.THREADS):
            phone(None).ask("/healthz")
        until(lambda: len(begun) == lanes.THREADS)
        saved = begin_post(player, action, {"Content-Length": len(body)}, body).answer()
    finally:
        done.set()
    assert saved.status == 303
