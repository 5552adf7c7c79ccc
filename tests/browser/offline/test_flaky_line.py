"""One phone is never asked about its own hands, and never shows more or fewer than it was told."""

import os
from pathlib import Path

from tests.browser.offline.night import Night
from tests.drivers import hearts

SCRIPT = Path(__file__).with_name("flaky_line.js").read_text()
GAMES = int(os.environ.get("COMPANION_TEST_GAMES", "4"))


def test_every_hand_and_correction_goes_in_once(open_phone, venue):
    night = Night(open_phone(f"{venue.links['player']}?game={venue.start()}")).get_ready()
    night.page.goto("about:blank")
    for seed in range(1, GAMES + 1):
        game = venue.start(rows=[hearts(1, 4, 6, 2, queen=n) for n in range(2)], target=1000)
        night.page.goto(f"/g/{game}")
        # The phone keeps its copy of the game once the scripts have started.
        night.wait()
        # The set-up screen sends nothing by itself.
        night.page.goto(f"/phone?at=/c/{venue.club_id}/new")
        night.reads("Start the game")
        meant = night.page.evaluate(SCRIPT, {"id": game, "seed": seed * 7919, "turns": 30})
        assert [line.row.entry.as_record() for line in venue.sheet(game).lines] == meant
