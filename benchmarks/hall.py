"""A hall at play: four phones at each table, all asking for news as the page does."""

import math
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from http.client import HTTPException

from benchmarks.rig import expect
from benchmarks.seat import FROM_SCRIPT, POLL_PAUSE, WAIT_SECONDS, Seat
from companion.cli.listening import allow_open_files
from companion.web.core.assets import fingerprint
from tests.drivers import Venue, hearts

SAVES_A_SECOND = 6
# Asking goes on this long after the last save. A hand not seen by then never was.
GRACE_SECONDS = 4
_HANDS_BEFORE = [hearts(3, 3, 3, 4, queen=hand % 4) for hand in range(4)]


def seat_a_hall(database, tables):
    """A club of its own, with a game of Hearts under way at each table."""
    venue = Venue(database)
    seatings = ([f"Player {table}{seat}" for seat in "abcd"] for table in range(tables))
    venue.games = [venue.start(players=players, rows=_HANDS_BEFORE) for players in seatings]
    return venue


_LETTERS_A_SECOND = 50_000


class Hall:
    """Unless its phones are `waiting`, they poll. `pages` are the club's, each open on one more."""

    def __init__(self, server, venue, seconds, *, waiting=True, pages=()):
        allow_open_files()
        self.errors, self._sent, self._seen = [], {}, {}
        self._waiting, self._chance = waiting, random.Random(1)
        tables = [[_join(server, venue, game) for _ in range(4)] for game in venue.games]
        # A phone saves on a second connection, as its first is taken by the wait.
        scorers = [table[0].beside(server.phone()) for table in tables]
        self._scoring = {table[0] for table in tables}
        self._arriving = len(tables) / 50
        self._began = time.monotonic() + self._arriving + 2
        self._ends = self._began + seconds
        jobs = [(self._watch, seat) for table in tables for seat in table]
        jobs += [(self._view, _enter(server, venue), f"/c/{venue.club_id}/{at}") for at in pages]
        times = [self._chance.uniform(0, seconds) for _ in range(seconds * SAVES_A_SECOND)]
        times.sort()
        jobs += [(self._score, seat, times[at :: len(tables)]) for at, seat in enumerate(scorers)]
        with ThreadPoolExecutor(len(jobs)) as pool:
            for job in [pool.submit(*job) for job in jobs]:
                job.result()
        while server.phones:
            server.phones.pop().close()
        self.phones = 4 * len(tables)

    @property
    def delays(self):
        """From each hand's sending until each other phone at its table has it."""
        return sorted(
            next((at - sent for shown, at in news if shown >= version), math.inf)
            for seat, news in self._seen.items()
            if seat not in self._scoring
            for version, sent in self._sent.get(seat.live, [])
        )

    @property
    def p95(self):
        delays = self.delays or [math.inf]
        return delays[math.ceil(len(delays) * 0.95) - 1]

    def _score(self, seat, times):
        for due in times:
            time.sleep(max(0, self._began + due - time.monotonic()))
            began = time.monotonic()
            if self._try(seat.phone, seat.save):
                self._sent.setdefault(seat.live, []).append((seat.state["version"], began))
            seat.phone.close()

    def _watch(self, seat):
        news = self._seen[seat] = []
        # Phones have come at different times, so their waits don't run out together.
        wait = self._chance.randint(1, WAIT_SECONDS)
        time.sleep(self._chance.uniform(0, self._arriving))
        while (left := self._left()) > 0:
            asked, seconds = time.monotonic(), min(wait, left) * self._waiting
            if self._try(seat.phone, seat.poll, seconds):
                news.append((seat.state["version"], time.monotonic()))
            else:
                time.sleep(max(0, asked + POLL_PAUSE / 1000 - time.monotonic()))
            wait = WAIT_SECONDS

    def _view(self, phone, path):
        """As static/core/live-part.js does."""
        headers = FROM_SCRIPT | {"Companion-Release": fingerprint()}

        def look(shown):
            part = unescape(re.search('hx-get="([^"]*)" hx-trigger="look"', shown.text)[1])
            prefer = {"Prefer": f"wait={max(0, min(WAIT_SECONDS, self._left()))}"}
            reply = phone.send(part, None, headers | prefer)
            return shown if reply.status == 204 else expect(200, reply)

        shown = phone.open(path)
        while self._left() > 0:
            time.sleep(max(1, len(shown.text) / _LETTERS_A_SECOND))
            shown = self._try(phone, look, shown) or shown

    def _left(self):
        return math.ceil(self._ends + GRACE_SECONDS - time.monotonic())

    def _try(self, phone, request, *arguments):
        try:
            return request(*arguments)
        except (OSError, HTTPException, AssertionError) as error:
            self.errors.append(error)
            phone.close()
            return None


def _enter(server, venue):
    phone = server.phone()
    expect(303, phone.send(venue.links["player"]))
    return phone


def _join(server, venue, game):
    phone = _enter(server, venue)
    seat = Seat.at(phone, game)
    phone.close()
    return seat
