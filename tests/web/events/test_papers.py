import csv
import io
from datetime import date

import pytest

from companion.events.running import entrants, slips
from tests.drivers import Phone, soup
from tests.web.events.organiser import Organiser, texts, twice


@pytest.fixture
def organise(venue, phone):
    return lambda **settings: Organiser(venue, phone("host"), **settings)


def play(desk, rounds):
    for number in range(1, rounds + 1):
        desk.event.begin(number)
        desk.event.finish(number)
    return desk.event.live


def rows_of(desk, part, language="en"):
    reply = desk.host.get(
        f"{desk.home}/results.csv?part={part}", headers={"Accept-Language": language}
    )
    text = io.StringIO(reply.data.decode("utf-8-sig"))
    return list(csv.reader(text, delimiter="," if language == "en" else ";"))


@pytest.mark.parametrize("settings", [{}, {"pairs": 1}, {"pairs": 3, "system": "round_robin"}])
def test_every_paper_opens_before_the_draw(organise, settings):
    desk = organise(**settings)
    papers = [
        desk.page(f"/print?paper={each}") for each in ("draw", "cards", "slips", "cross", "x")
    ]
    assert [each.status_code for each in papers] == [200, 200, 200, 200, 404]


def test_a_big_draw_is_also_printed_by_name(organise):
    desk = organise(pairs=19)
    desk.event.begin(1)
    page, live = desk.page("/print?paper=draw"), desk.event.live
    assert (len(texts(page, ".seats tbody tr")), len(texts(page, ".by-name li"))) == (9, 19)
    assert f"{live.titles[live.tables[0][4].entrants[1]]} 5" in texts(page, ".by-name li")
    assert len(texts(desk.page("/print?paper=slips"), ".slip")) == 9


def test_a_leagues_printed_fixtures_are_the_rounds_that_get_drawn(organise):
    desk = organise(pairs=5, system="round_robin")
    printed = texts(desk.page("/print?paper=draw"), ".seats td")
    live = play(desk, 5)
    assert printed == [live.titles[e] for each in live.tables for t in each for e in t.entrants]


def test_a_cards_address_opens_its_table_until_the_code_is_replaced_once(app, organise):
    app.config["PUBLIC_URL"] = "http://localhost"
    desk = organise(pairs=5)
    first, second = texts(desk.page("/print?paper=cards"), ".table-card small")
    form = desk.form("#new-code", "/print?paper=cards&table=1")
    form.submit()
    renewed = texts(desk.page("/print?paper=cards"), ".table-card small")
    assert twice(form) == [303, 303]
    assert [Phone(app).get(url).status_code for url in (first, second, *renewed)] == [
        403,
        303,
        303,
        303,
    ]


def test_a_round_robins_cross_table_has_each_game_from_both_sides(organise):
    desk = organise(pairs=3, system="round_robin")
    play(desk, 3)
    rows = soup(desk.page("/print?paper=cross")).select(".cross tbody tr")
    grid = [[cell.text.strip() for cell in row.select("td")[1:4]] for row in rows]
    assert [grid[n][n] for n in range(3)] == ["×"] * 3
    assert {grid[0][1], grid[1][0]} == {grid[1][2], grid[2][1]} == {"63 11", "11 63"}


def test_the_newspaper_gets_the_final_and_every_place(organise):
    desk = organise(pairs=2, final=2, dates=(date(2026, 3, 14),))
    winner = play(desk, 1).standings[0].entrant
    desk.event.do(entrants.name_entrant, desk.event.ids[winner], "Malax 1")
    desk.event.begin(2)
    desk.event.do(slips.enter_slip, 2, 1, (62, -8))
    desk.event.close(2)
    other = f"North {1 - winner} & South {1 - winner}"
    assert soup(desk.host.get(f"{desk.home}/results")).select_one("#text").text == (
        "Cup, 14 March 2026\nPidro, Monrad, 2 pairs, 1 round.\n\n"
        f"Final: Malax 1 – {other} 62 – −8.\n\n"
        f"Results: 1) Malax 1 (North {winner} & South {winner}) 1 win, "
        f"2) {other} 0 wins.\n"
    )


def test_a_csv_has_numbers_for_figures_and_no_formula_for_a_name(organise):
    desk = organise(pairs=3)
    live = play(desk, 1)
    last = live.standings[-1].entrant
    desk.event.do(entrants.name_entrant, desk.event.ids[last], "=1+1")
    standings, games = rows_of(desk, "standings"), rows_of(desk, "games")
    assert dict(zip(standings[0], standings[-1], strict=True)) == {
        **{"Rank": "3", "Pair": "'=1+1", "Player 1": f"North {last}", "Player 2": f"South {last}"},
        **{"Wins": "0", "Buchholz": "1", "Difference": "-52", "Rounds": "1", "Points": "11"},
    }
    assert [row[-2:] for row in games[1:]] == [["63", "Winner"], ["11", ""], ["", "Bye"]]


def test_a_finnish_csv_has_finnish_decimals(organise):
    desk = organise(players=4)
    play(desk, 1)
    assert [row[2] for row in rows_of(desk, "standings", "fi")[1:]] == [
        "10,0",
        "20,0",
        "30,0",
        "44,0",
    ]
