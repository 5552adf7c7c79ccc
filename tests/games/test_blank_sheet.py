from dataclasses import astuple

import pytest
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from companion.engine.rows import Row, Written
from companion.engine.sheet import score_sheet
from companion.games.blank_sheet import blank_sheet
from companion.games.registry import GAMES, set_up
from companion.web.core.assets import bundled
from companion.wording.language import gettext, ngettext, pgettext, speaking

TABLES = [(kind, size) for kind, game in GAMES.items() for size in game.rules.table_sizes]


@pytest.mark.parametrize(("kind", "players"), TABLES)
def test_two_pages_deal_and_pass_as_a_scored_game_does(kind, players):
    ruleset = set_up(kind, players)
    sheet = score_sheet(ruleset)
    for row in blank_sheet(ruleset).rows + blank_sheet(ruleset, page=2).rows:
        assert astuple(row)[:3] == (sheet.hands + 1, "ABCDEF"[sheet.dealer], sheet.passing)
        sheet = sheet.add(Row(Written((0,) * len(ruleset.sides))))
    assert sheet.hands >= 32


def test_partners_share_a_column_and_a_seat_without_a_name_deals_by_its_letter():
    blank = blank_sheet(set_up("pidro"), ["Aino", "", "Anna-Liisa"])
    sides = [[astuple(seat) for seat in side] for side in blank.sides]
    assert sides == [[("A", "Aino"), ("C", "Anna-Liisa")], [("B", ""), ("D", "")]]
    assert [row.dealer for row in blank.rows[:5]] == ["Aino", "B", "A-Liisa", "D", "Aino"]
    assert [column.title for column in blank.columns] == ["Bidder", "Bid", "Trump"]


@pytest.mark.parametrize(
    ("options", "total"), [({}, 26), ({"diamond": "jack"}, 16), ({"values": "spot"}, 164)]
)
def test_the_check_follows_the_house_rules(options, total):
    blank = blank_sheet(set_up("hearts", 4, options))
    assert blank.reminders[0] == f"Every hand adds up to {total}."
    assert len(blank.house_rules) == len(options)


@pytest.mark.parametrize(
    ("kind", "options", "word"),
    [("hearts", {"partners": True}, "moon"), ("pidro", {"overcall": "nobody"}, "over 14")],
)
def test_a_rule_that_is_not_played_is_not_mentioned(kind, options, word):
    assert word in " ".join(blank_sheet(set_up(kind)).reminders)
    assert word not in " ".join(blank_sheet(set_up(kind, 4, options)).reminders)


@pytest.mark.parametrize(
    ("options", "page", "last"),
    [({"max_hands": 8}, 1, 8), ({"max_hands": 8, "tie": "play_on"}, 1, 16)]
    + [({"max_hands": 20}, page, last) for page, last in ((1, 16), (2, 20))],
)
def test_the_rows_end_where_the_game_must(options, page, last):
    assert blank_sheet(set_up("hearts", 4, options), page=page).rows[-1].number == last


def test_the_sheet_is_drawn_without_the_app():
    env = Environment(
        loader=FileSystemLoader(bundled("templates")),
        extensions=["jinja2.ext.i18n"],
        undefined=StrictUndefined,
        autoescape=True,
    )
    env.install_gettext_callables(gettext, ngettext, newstyle=True, pgettext=pgettext)
    with speaking("fi"):
        blank = blank_sheet(set_up("hearts"), ["<Aino>"])
        html = env.get_template("paper/sheet.html").module.sheet(blank)
    assert all(text in html for text in ("Hertta", "vastapää", "&lt;Aino&gt;", "summa on 26"))
