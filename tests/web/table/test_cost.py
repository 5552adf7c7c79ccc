import re

import pytest

from companion.engine.sheet import Sheet
from tests.drivers import hearts
from tests.web.table.scoring import PLAIN, entry

SCRIPT = {"HX-Request": "true"}
EARLIER = [hearts(3, 3, 3, 4, queen=seat % 4) for seat in range(10)]


def gist(sql):
    table = re.search(r"(?:FROM|INTO|UPDATE) (\w+)", sql)
    return f"{sql.split()[0]} {table[1]}" if table else sql


@pytest.mark.sqlite
@pytest.mark.parametrize("hands", [1, 10])
def test_a_save_runs_these_statements_however_long_the_game(venue, phone, statements, hands):
    game = venue.start(rows=EARLIER[:hands])
    venue.start(players=("Helmi", "Märta", "Sven", "Ulla"), rows=EARLIER[:1])
    form = entry(phone(), game)
    statements.clear()
    assert form.submit({**PLAIN, "id": "0123456789abcdef"}, headers=SCRIPT).status_code == 200
    assert [gist(sql) for sql in statements] == [
        "BEGIN IMMEDIATE",
        *("SELECT games", "SELECT game_rows", "SELECT save_keys"),
        # Is the phone's id for the row free, and may this phone change the game?
        *("SELECT game_rows", "SELECT event_tables"),
        *("INSERT game_rows", "UPDATE games", "INSERT changes", "INSERT save_keys"),
        # For the scoreboard.
        *("SELECT players", "SELECT event_tables", "SELECT games"),
        "UPDATE clubs",
    ]


def test_a_hand_is_scored_once_for_its_save_and_all_who_look(venue, phone, monkeypatch):
    game, browser, scored, add = venue.start(rows=EARLIER), phone(), [], Sheet.add
    form = entry(browser, game)
    monkeypatch.setattr(Sheet, "add", lambda sheet, row: scored.append(row) or add(sheet, row))
    saved = form.submit(PLAIN, headers=SCRIPT)
    assert browser.get(f"/g/{game}/live").text.count('"entry"') == saved.text.count('"entry"') == 11
    assert len(scored) == 1
