"""A phone with the table screen open, sending what static/table/live.js sends."""

import json
import re
import secrets
from copy import copy

from benchmarks.rig import expect, timed
from companion.web.core.assets import bundled
from tests.drivers import FOUR
from tests.wire import hearts_fields


def _in_script(file, name):
    return int(re.search(rf"{name} = (\d+)", (bundled("static") / file).read_text("utf-8"))[1])


POLL_PAUSE = _in_script("table/live.js", "QUICK")
WAIT_SECONDS = _in_script("core/waiting.js", "WAIT")
FROM_SCRIPT = {"HX-Request": "true", "Companion-Release": "any"}
_SAVING = FROM_SCRIPT | {"Accept": "application/json"}


class Seat:
    def __init__(self, phone, page=None):
        self.phone = phone
        if page:
            self._read_page(page)

    @classmethod
    def at(cls, phone, game_id):
        """At a game of Hearts, with only its scoreboard: a thousand pages take long to read."""
        seat, page = cls(phone), f"/g/{game_id}"
        seat.kind, seat.live = "hearts", f"{page}/live"
        seat.urls = {"page": page, "hand": f"{page}/hands"}
        seat._read_state(expect(200, phone.send(seat.live, None, FROM_SCRIPT)))
        return seat

    def beside(self, connection):
        """The same phone, on another connection."""
        seat = copy(self)
        seat.phone, connection.cookies = connection, self.phone.cookies
        return seat

    def poll(self, wait=0):
        """Whether there was news."""
        path, prefer = f"{self.live}?version={self.state['version']}", {"Prefer": f"wait={wait}"}
        reply = self.phone.send(path, None, FROM_SCRIPT | prefer if wait else FROM_SCRIPT)
        if reply.status != 204:
            self._read_state(expect(200, reply))
        return reply.status != 204

    def save(self):
        """Saves the next hand, starting a rematch first if need be. Returns the save's time."""
        if self.state["closed"]:
            csrf = {"csrf_token": self.state["csrf"]}
            self._read_page(self.phone.open(f"{self.urls['page']}/rematch", csrf))
        ticket = {"key": secrets.token_hex(12), "version": self.state["version"]}
        fields = {
            **self._hand(),
            **ticket,
            "id": secrets.token_hex(8),
            "csrf_token": self.state["csrf"],
        }
        replies = []
        took = timed(lambda: replies.append(self.phone.send(self.urls["hand"], fields, _SAVING)))
        self._read_state(expect(200, replies[0]))
        assert self.state["version"] > ticket["version"], "the hand wasn't saved"
        return took

    def _hand(self):
        """Hearts lasts 15 hands and Pidro 9, which is on the long side for both."""
        seat = (self.state["sheet"]["hands"] + 1) % 4
        if self.kind == "hearts":
            return hearts_fields(*(3 + (each == seat) for each in range(4)), queen=seat)
        return {"bidder": seat, "bid": 6, "taken": 8}

    def _read_page(self, page):
        screen = page.soup.select_one("#table")
        self.kind = json.loads(screen["data-game"])["kind"]
        self.urls = json.loads(screen["data-table"])["urls"]
        self.live = self.urls["live"]
        self._read_state(page)

    def _read_state(self, reply):
        # A thousand phones share this process, so it can't afford to parse each reply's HTML.
        self.state = json.loads(re.search("data-state='([^']*)'", reply.text)[1])


def club_path(phone, server):
    """Lets the phone in as host."""
    return phone.open(server.links["host"]).path.rstrip("/")


def sit_down(server, kind="hearts", hands=0):
    phone = server.phone()
    # The same four would be led to the game that they have.
    table = secrets.token_hex(2)
    names = [f"{name} {table}" for name in FOUR]
    seat = Seat(phone, phone.start_game(kind, f"{club_path(phone, server)}/new", names))
    for _ in range(hands):
        seat.save()
    return seat
