"""The pocket edition, from a host that has only its files."""

import io
import json
import shutil

import pytest
from playwright.sync_api import expect

from companion.web.core.assets import fingerprint
from tests.browser.certificate import https
from tests.browser.offline.night import Night, games_in
from tests.browser.pad import OTHER, PLAIN
from tests.browser.screens import assert_accessible, assert_fits
from tests.browser.seating import type_names
from tests.browser.stoppable import FOLDER, file_host
from tests.browser.waits import settle
from tests.drivers import FOUR, hearts, pidro
from tests.web.imports.steps import accept

HAND = hearts(1, 4, 6, 2, queen=0)
MADE = ("bidder 0", "bid 7", "taken 14")


@pytest.fixture
def tls():
    return https()


@pytest.fixture
def published(pocket_edition, tmp_path):
    return shutil.copytree(pocket_edition, tmp_path / "site")


@pytest.fixture
def site(published):
    return file_host(published)


@pytest.fixture
def night(open_phone):
    opened = Night(open_phone(FOLDER))
    opened.get_installed()
    return opened


def begin(night, game="Hearts"):
    night.go("New game")
    night.page.get_by_text(game, exact=True).tap()
    if night.page.get_by_role("button", name="Aino", exact=True).count():
        night.go(*FOUR)
    else:
        type_names(night.page, *FOUR)
    night.go("Start the game")


def record(*rows, **more):
    game = {"game": "hearts", "players": list(FOUR), "date": "2026-06-20", "rows": list(rows)}
    return {"format": 1, "games": [game | more]}


def test_a_night_with_the_host_gone_is_sent_to_a_club(night, server, venue, phone):
    def send(file):
        form = player.form(f"/c/{venue.club_id}/import/phone", "#upload")
        upload = {"file": (io.BytesIO(file.read_bytes()), "a.json")}
        return form.submit(upload, follow_redirects=True)

    server.stop()
    night.page.reload()
    night.reads("Keep score on this phone")
    assert_accessible(night.page)
    begin(night, "Pidro")
    night.tap(*MADE * 5)
    night.reads("Winners: Aino & Liisa")
    expect(night.page.locator(".ending svg[role=img]")).to_be_visible()
    night.go("Tonight")
    begin(night)
    night.tap(*PLAIN, "count 2")
    night.reload()
    night.tap(*OTHER[1:])
    assert_fits(night.page)
    night.open_hand(1)
    assert_accessible(night.page)
    night.tap("take QS1", "save")
    night.shows(3, 20, 12, 17)
    night.go("Tonight")
    assert_accessible(night.page)

    player, file = phone(), night.saved_file("Send to a club")
    accept(player, send(file))
    played = [("pidro", list(FOUR), [70, 0]), ("hearts", list(FOUR), [3, 20, 12, 17])]
    assert games_in(venue) == played
    assert "nothing new" in send(file).text.lower()
    night.page.get_by_text("Keep score", exact=True).tap()
    night.tap(*PLAIN)
    night.go("Tonight")
    accept(player, send(night.saved_file("Send to a club")))
    assert games_in(venue) == [played[0], ("hearts", list(FOUR), [17, 24, 18, 19])]


def test_a_miscount_is_not_saved(night):
    begin(night)
    night.tap("count 1", "count 4", "count 6", "save")
    expect(night.page.locator("#miscount")).to_contain_text("Q♠")
    night.shows(0, 0, 0, 0)


def test_a_new_version_takes_over_without_losing_a_game(night, published, server):
    begin(night)
    night.tap(*PLAIN, "count 2")
    old, new = fingerprint(), "0123abcd"
    (published / "static" / old).rename(published / "static" / new)
    for name in ("index.html", "worker.js"):
        (published / name).write_text((published / name).read_text().replace(old, new))
    night.page.evaluate("navigator.serviceWorker.ready.then((worker) => void worker.update())")
    only_new = f"caches.keys().then((names) => names.every((name) => name.endsWith('{new}')))"
    settle(night.page, lambda: night.page.evaluate(only_new))
    server.stop()
    night.go("Rules", "Back to the game")
    night.reload()
    assert new in night.page.locator("script[type=module]").get_attribute("src")
    night.tap(*OTHER[1:])
    night.shows(16, 7, 12, 17)


def test_a_file_opened_twice_adds_nothing_and_a_longer_one_carries_on(night):
    for rows, said in (([HAND], "1 game was"), ([HAND], "nothing new"), ([HAND] * 2, "1 game was")):
        night.open_file(record(*rows))
        night.reads(said)
    night.page.locator("a[id^=game-]").tap()
    night.shows(28, 8, 12, 4)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ({"games": "none"}, "That is not a game record."),
        (record(HAND, hearts(1, 4, 6, 1, queen=0)), "Game 1, row 2: "),
        (record(pidro(0, 7, 9)), "Game 1, row 1: "),
        (record(HAND, date="20.6."), "“20.6.” is not a date"),
        (record(HAND, date="2026-02-31"), "“2026-02-31” is not a date"),
        (record(HAND, rules={"colour": "red"}), "colour"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(night, file, cause):
    night.open_file(file)
    expect(night.page.get_by_role("alert")).to_contain_text(cause)
    expect(night.page.locator("a[id^=game-]")).to_have_count(0)


def test_every_language_is_there_offline(night, server):
    server.stop()
    for language, words in (("Suomi", "Uusi peli"), ("Svenska", "Nytt spel")):
        night.go(language)
        night.reads(words)
    night.go("Regler")
    night.page.fill("#q", "spaderdamen")
    expect(night.page.locator("#found .entries li").first).to_contain_text("Q♠")
    night.reads("Domaren och exemplen behöver en server.")


def test_a_blank_sheet_has_its_dealers_and_passes(night):
    night.go("Print a score sheet")
    expect(night.page.locator("tbody tr").nth(1)).to_contain_text("2 B → right")


def test_what_is_opened_is_saved_as_it_was(night):
    rows = [{"adjust": [9, 0, 0, 1], "hands": 2, "note": "Paper"}, HAND | {"dealer": 3}]
    opened = record(*rows, rules={"target": 50}, id="a" * 16, dealer=1)
    night.open_file(opened)
    night.reads("1 game was added")
    assert json.loads(night.saved_file().read_text()) == opened


@pytest.mark.parametrize(
    ("means", "first", "second"),
    [
        ("Same player, new name", "Aina", "Aina"),
        ("It was someone else all along", "Aino", "Aina"),
        ("Someone takes over from now on", "Aino", "Aino"),
    ],
)
def test_a_name_is_put_right(night, means, first, second):
    night.open_file(record(HAND))
    night.reads("1 game was added")
    begin(night)
    night.tap(*PLAIN)
    night.go("More", "Players and seats")
    night.page.locator("[for=open-0]").tap()
    night.page.get_by_text(means).locator("visible=true").tap()
    for name in ("eero", "Aina"):
        night.page.fill("#name-0", name)
        night.go("Save")
    night.tap(*OTHER)
    night.reads("Aina")
    night.go("Tonight")
    games = json.loads(night.saved_file().read_text())["games"]
    assert [game["players"][0] for game in games] == [first, second]
    assert ("players" in games[1]["rows"][1]) == (second == "Aino")


def test_a_deleted_game_is_restored_or_thrown_away_for_good(night):
    night.page.on("dialog", lambda question: question.accept())
    begin(night)
    night.tap(*PLAIN)
    night.go("More", "Delete the game", "Restore")
    night.shows(14, 4, 6, 2)
    night.go("More", "Delete the game", "Tonight")
    night.page.get_by_text("Deleted games").tap()
    night.go("Throw them away")
    assert not night.page.evaluate("Object.keys(localStorage).join().includes('game:')")


def test_deleting_a_hand_leaves_all_the_others(night):
    night.page.on("dialog", lambda question: question.accept())
    night.open_file(record(HAND, hearts(2, 3, 6, 2, queen=3), hearts(1, 4, 6, 2, queen=1)))
    night.page.locator("a[id^=game-]").tap()
    night.open_hand(1)
    night.go("Delete")
    night.shows(3, 20, 12, 17)


def test_two_games_with_one_id_are_both_kept_once(night):
    twins = record(HAND, id="a" * 16)
    twins["games"] += record(hearts(2, 3, 6, 2, queen=3), id="a" * 16)["games"]
    for said in ("2 games were added", "nothing new"):
        night.open_file(twins)
        night.reads(said)
    expect(night.page.locator("a[id^=game-]")).to_have_count(2)
