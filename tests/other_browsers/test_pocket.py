"""The pocket edition from a plain file server, which is stopped after the first visit."""

from contextlib import closing

from tests.browser.pad import OTHER, PLAIN
from tests.browser.stoppable import FOLDER, Stoppable, file_host
from tests.drivers import FOUR
from tests.other_browsers.player import Player

MADE = ("bidder 0", "bid 7", "taken 14")
INSTALLED = "return Boolean(navigator.serviceWorker.controller)"


def begin(player, kind):
    player.click("#new-game")
    player.click(f"label:has([name=game][value={kind}])")
    for seat, name in enumerate(FOUR):
        player.driver.execute_script(
            "document.querySelector(arguments[0]).value = arguments[1]", f"[name=seat-{seat}]", name
        )
    player.click("#setup button.primary")


def test_two_games_and_a_correction_outlast_the_host_and_a_reload(driver, pocket_edition):
    with closing(Stoppable(file_host(pocket_edition))) as host:
        player = Player(driver, f"http://127.0.0.1:{host.port}")
        player.open(FOLDER)
        player.until(lambda: driver.execute_script(INSTALLED), "the worker")
    player.open(FOLDER)
    begin(player, "pidro")
    player.tap(*MADE * 5)
    player.sees(70, 0)
    player.find(".ending svg[role=img]")
    player.click(".back")
    begin(player, "hearts")
    player.tap(*PLAIN, "count 2")
    driver.refresh()
    player.tap(*OTHER[1:])
    player.click("#live a.line")
    player.tap("take QS1", "save")
    player.sees(3, 20, 12, 17)

    player.open(FOLDER)
    player.find("#sign")
    games = [each.text for each in driver.find_elements("css selector", "a[id^=game-]")]
    assert len(games) == 2
    assert "20" in games[0]
    assert "Aino & Liisa" in games[1]
    driver.get("about:blank")
