"""For a longer run: COMPANION_TEST_GAMES=200 scripts/test tests/browser/simulation"""

import os

import pytest

from tests.browser.simulation.table import Table
from tests.browser.waits import HOLD_THE_KIT

GAMES = int(os.environ.get("COMPANION_TEST_GAMES", "6"))


@pytest.mark.parametrize("seed", range(GAMES))
def test_no_hand_is_lost_doubled_or_mixed_and_all_phones_end_alike(
    seed, chromium, origin, venue, record_property
):
    contexts, errors = [], []

    def open_page(path, script):
        contexts.append(chromium.new_context(base_url=origin, locale="en-GB"))
        contexts[-1].add_init_script(path=script)
        contexts[-1].add_init_script(HOLD_THE_KIT)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("dialog", lambda warning: warning.accept())
        page.goto(path)
        return page

    try:
        counts = Table(seed, venue, open_page).play()
    finally:
        for context in contexts:
            context.close()
    assert (errors, counts["hands"] > 0) == ([], True)
    record_property("counts", dict(counts))
