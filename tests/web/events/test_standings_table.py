from bs4 import BeautifulSoup
from flask import get_template_attribute

from companion.events.running.slips import enter_slip
from tests.events.desk import Desk


def drawn(app, desk):
    with app.test_request_context():
        macro = get_template_attribute("events/standings_table.html", "standings")
        return BeautifulSoup(macro(desk.live), "html.parser")


def test_the_standings_say_why_each_is_above_the_next(app, venue):
    desk = Desk(venue, pairs=4)
    desk.begin(1)
    desk.do(enter_slip, 1, 1, (63, 20))
    desk.do(enter_slip, 1, 2, (63, 41))
    table = drawn(app, desk)
    assert [each.text for each in table.select(".reason")] == [
        "Better difference: 43 to 22",
        "More wins: 1 to 0",
        "Better difference: −22 to −43",
    ]
    assert [each.text for each in table.select(".decides")] == ["+43", "−22"]


def test_before_any_result_nobody_has_a_place(app, venue):
    table = drawn(app, Desk(venue, players=8))
    assert len(table.select("tbody")) == 8
    assert table.select(".place, .reason, td") == []
