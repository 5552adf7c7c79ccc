"""A night on a phone that may have no server."""

import json
from pathlib import Path

from playwright.sync_api import expect
from sqlalchemy import select

from companion.store import models
from companion.store.models import Game
from companion.store.names import faces_by_id
from companion.store.sheets import sheet_of
from tests.browser.clock import Clock
from tests.browser.pad import Pad

ROLES = ("button", "link")
FILL_STORAGE = """() => {
    for (let size = 1 << 20, n = 0; size >= 1; ) {
        try { localStorage.setItem(`filler${n++}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""


class Night(Pad):
    def __init__(self, page):
        self.page, self.clock = page, Clock(page)

    def until(self, script):
        for _ in range(10):
            self.clock.wind_until(lambda: self.page.evaluate(script))
        self.page.wait_for_function(f"() => {script}")

    def get_ready(self):
        """Until the phone has all that it needs to go on alone."""
        self.until("'standby' in document.documentElement.dataset")
        self.get_installed()
        return self

    def get_installed(self):
        self.until("!isSecureContext || Boolean(navigator.serviceWorker.controller)")

    def go(self, *labels):
        """Taps each of these links or buttons in turn."""
        for label in labels:
            roles = [self.page.get_by_role(role, name=label, exact=True) for role in ROLES]
            key = roles[0].or_(roles[1]).first
            key.wait_for()
            self.press(key)

    def open_hand(self, number):
        self.page.locator("#live a.line[href]").nth(number - 1).tap()
        self.page.wait_for_selector("#entry[data-ready]")

    def reads(self, text):
        words = self.page.get_by_text(text).locator("visible=true").first
        self.clock.wind_until(words.is_visible)
        expect(words).to_be_visible()

    def is_the_servers(self):
        """Neither drawn by the phone, nor the phone's own page that is still starting."""
        self.until(
            "document.readyState === 'complete'"
            " && !document.querySelector('[data-alone], script[src$=\"offline/main.js\"]')"
        )

    def is_handed_back(self):
        self.is_the_servers()
        self.until("!Object.keys(localStorage).some((name) => name.startsWith('outbox:'))")

    def saved_file(self, label="Save as a file"):
        with self.page.expect_download() as saving:
            self.go(label)
        return Path(saving.value.path())

    def open_file(self, record):
        file = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(record).encode()}
        self.page.locator("#record").set_input_files(file)


def games_in(venue):
    """Each with its players and its totals, in the order of play."""
    in_order = select(Game).join(Game.night).order_by(models.Night.date, Game.position)
    with venue.database.session() as db:
        return [
            (
                game.kind,
                [faces_by_id(db, game.seats)[seat].name for seat in game.seats],
                list(sheet_of(game).totals),
            )
            for game in db.scalars(in_order)
        ]
