"""Plays a night in the demo club, and takes the manual's pictures on the way."""

import os
import re
import sys
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from companion.cli.demo_club import make_demo
from companion.club.links import Role, link_path
from companion.club.screen import WINNER_SHOWN_FOR
from companion.events.running.entrants import paste_entrants
from companion.store.database import open_game
from companion.store.installation import open_installation
from companion.web.app import create_app
from docs.pictures.frames import save_row
from tests.browser.chromium import NO_CHROMIUM, find_chromium, launch
from tests.browser.fonts import with_wide_fonts
from tests.browser.pad import key_on
from tests.browser.screens import HOST
from tests.browser.seating import tap
from tests.browser.serving import serving
from tests.drivers import Venue, hearts, pidro
from tests.events.desk import Desk
from tests.small_night import night_path

HERE = Path(__file__).parent
OTHERS = ("Märta", "Björn", "Helmi", "Väinö")
HEARTS = (
    hearts(1, 4, 5, 3, queen=1),
    hearts(4, 2, 6, 1, queen=3),
    hearts(3, 6, 2, 2, queen=0),
    hearts(2, 1, 4, 6, queen=2),
    hearts(13, 0, 0, 0, queen=0),
)
PAIRS = "Aino & Liisa\nEero & Onni\nMärta & Björn\nHelmi & Väinö\nSaga & Åke\nKaj & Gun"
PIDRO = (pidro(1, 7, 9), pidro(0, 8, 12), pidro(2, 9, 6), pidro(2, 10, 14), pidro(3, 6, 8))


class DemoClub(Venue):
    def __init__(self, database):
        self.database = database
        with database.writing() as db:
            demo = make_demo(db)
            self.club_id, self.live_game = demo.club.id, demo.game_ids[-1]
            self.links = {role.key: link_path(demo.club, role) for role in Role}

    def finish(self, game_id, hands):
        hands = cycle(hands)
        while not self.sheet(game_id).over:
            self.play(game_id, next(hands))
        # Long enough ago for the big screen to have moved on from its winner.
        with self.database.writing() as db:
            open_game(db, game_id).changed_at -= WINNER_SHOWN_FOR


def open_phone(browser, port, club, name, width=390, height=780):
    page = browser.new_page(
        base_url=f"http://{HOST}:{port}",
        viewport={"width": width, "height": height},
        device_scale_factor=2,
        has_touch=True,
        locale="en-GB",
        reduced_motion="reduce",
    )
    page.goto(club.links["host"])
    tap(page, name)
    page.locator("#me").wait_for(state="detached")
    return page


def shot(page, path=None, *keys):
    if path:
        page.goto(path)
    for key in keys:
        key_on(page, key).tap()
    # Keys rest for a second after a tap that changes them.
    page.wait_for_timeout(1500)
    return page.screenshot()


def take_pictures(club, phone):
    aino, eero, home = phone("Aino"), phone("Eero"), f"/c/{club.club_id}"
    eero.goto(f"{home}/new")
    tap(eero, *OTHERS[:3])
    save_row(HERE / "setup.png", 340, shot(eero))
    tap(eero, OTHERS[3])
    setup = shot(eero)

    club.finish(club.start("pidro", OTHERS), PIDRO)
    club.finish(club.live_game, HEARTS)
    podium, night = shot(aino, f"/g/{club.live_game}"), night_path(club, club.live_game)
    # Or her phone would follow her to the next game.
    aino.goto(night)
    club.finish(club.start(), HEARTS)
    recap = shot(aino, night)
    shared = aino.goto(f"{night}recap.png").body()
    save_row(HERE / "looking-back.png", 1100, recap, shared, shot(aino, f"{home}/standings"))

    first, second = club.start(rows=HEARTS[:3]), club.start("pidro", OTHERS, PIDRO[:4])
    bid = shot(phone("Björn"), f"/g/{second}", "bidder 1", "bid 8")
    tonight = shot(aino, home)
    pad = shot(aino, f"/g/{first}", "count 3", "count 5", "take QS2")
    save_row(HERE.parent / "screens.png", 1760, tonight, setup, pad, podium)
    save_row(HERE / "pads.png", 660, pad, bid)
    save_row(HERE / "big-screen.png", 880, shot(phone("Onni", 1280, 720), f"{home}/screen"))

    club.play(first, hearts(3, 4, 3, 3, queen=2))
    save_row(HERE / "two-phones.png", 340, shot(aino, None, "count 2", "save"))

    guide = (HERE.parent / "import-export.md").read_text("utf-8")
    eero.goto(f"{home}/import")
    eero.locator("#paste textarea").fill(re.search(r"```\n(.*?)```", guide, re.DOTALL)[1])
    tap(eero, "Preview the pasted scores")
    save_row(HERE / "import.png", 340, shot(eero))


def picture_a_tournament(club, phone):
    aino, events = phone("Aino"), f"/c/{club.club_id}/events"
    aino.goto(events)
    aino.get_by_role("link", name="The Village Cup").tap()
    podium, desk = shot(aino), Desk(club)
    desk.do(paste_entrants, PAIRS)
    desk.begin(1)
    desk.finish(1)
    desk.begin(2)
    club.play(desk.table(2).game_id, *PIDRO[:4])
    pages = [shot(aino, f"{events}/{desk.id}{page}") for page in ("/desk", "")]
    save_row(HERE / "tournament.png", 1100, *pages, podium)


def main():
    # The demo club belongs in the scratch folder, whatever database this shell names.
    os.environ.pop("COMPANION_DATABASE_URL", None)
    chromium = find_chromium() or sys.exit(NO_CHROMIUM)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        installation = open_installation(Path(scratch))
        club, app = DemoClub(installation.database), create_app(installation)
        app.config["PUBLIC_URL"] = "https://cards.example.org"
        browser = launch(playwright, chromium, with_wide_fonts(Path(scratch)))
        with closing(installation.database), serving(app) as port, closing(browser):
            for take in (take_pictures, picture_a_tournament):
                take(club, partial(open_phone, browser, port, club))


if __name__ == "__main__":
    main()
