"""A phone on a real socket: one kept-alive connection, its cookies, and the bytes it was sent."""

import gzip
import http.client
import json
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from bs4 import BeautifulSoup

from tests.drivers import FOUR


@dataclass
class Reply:
    path: str
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @cached_property
    def text(self):
        zipped = self.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()

    @cached_property
    def soup(self):
        return BeautifulSoup(self.text, "html.parser")

    def form(self, selector):
        """Its action, and its hidden fields."""
        form = self.soup.select_one(selector)
        hidden = form.select("input[type=hidden]")
        return form["action"], {field["name"]: field.get("value", "") for field in hidden}


class WirePhone:
    def __init__(self, port, headers=()):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = {
            "Accept-Encoding": "gzip",
            "Accept-Language": "en-GB,en;q=0.9",
            **dict(headers),
        }
        self.cookies = {}

    def send(self, path, fields=None, headers=()):
        """A GET, or with fields a POST. Redirects are not followed."""
        self.ask(path, fields, headers)
        return self.answer()

    def ask(self, path, fields=None, headers=()):
        self.asked, sent = path, {**self.headers, **dict(headers)}
        if self.cookies:
            sent["Cookie"] = "; ".join(self.cookies.values())
        if fields is None:
            self.connection.request("GET", path, headers=sent)
        else:
            sent["Content-Type"] = "application/x-www-form-urlencoded"
            self.connection.request("POST", path, urlencode(fields).encode(), sent)

    def answer(self):
        response = self.connection.getresponse()
        for header in response.headers.get_all("Set-Cookie", []):
            cookie = header.partition(";")[0]
            self.cookies[cookie.partition("=")[0]] = cookie
        return Reply(self.asked, response.status, response.headers, response.read())

    def wait_on(self, game_id, seconds=50):
        """Asks for the game's next version, and leaves the `answer` to come."""
        path = f"/g/{game_id}/live"
        version = self.send(path).headers["Game-Version"]
        self.ask(f"{path}?version={version}", headers={"Prefer": f"wait={seconds}"})
        return self

    def open(self, path, fields=None, headers=()):
        reply = self.send(path, fields, headers)
        while reply.status in (302, 303):
            reply = self.send(reply.headers["Location"], None, headers)
        assert reply.status == 200, f"{reply.path} answered {reply.status}"
        return reply

    def start_game(self, game, setup="/new", names=FOUR):
        """Returns the table screen."""
        action, hidden = self.open(f"{setup}?game={game}").form("#setup")
        seats = {f"seat-{seat}": name for seat, name in enumerate(names)}
        return self.open(action, {**hidden, "game": game, "players": 4, "dealer": 0, **seats})

    def sheet(self, game_path):
        return json.loads(self.open(game_path, headers={"Accept": "application/json"}).text)

    def close(self):
        self.connection.close()


def hearts_fields(*counts, queen):
    return {"QS": queen, **{f"hearts-{seat}": count for seat, count in enumerate(counts)}}
