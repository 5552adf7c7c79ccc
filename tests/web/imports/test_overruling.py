import datetime as dt

from companion.store.models import Night, Player
from tests.drivers import soup, words
from tests.exchange.spreadsheets.files import NAMES, POINTS, TOTALS, as_xlsx, lines
from tests.web.imports.steps import accept, answer, stored

GAME = lines([NAMES, *POINTS])


def cells(page, kind):
    return [cell.get_text() for cell in soup(page).select(f".as-read .{kind}")]


def test_the_sheet_shows_which_numbers_are_scores_and_which_were_not_read(sheet):
    page = sheet("Hand,Aino,Eero,Coffees\n1,6,20,2\n2,13,13,3\n3,1,25,2")
    assert cells(page, "score") == ["6", "20", "13", "13", "1", "25"]
    assert cells(page, "unread") == ["2", "3", "2"]


def test_a_refused_sheet_can_be_put_right_by_retyping_its_cell(sheet, say, totals):
    page = sheet(GAME.replace("22", "lots"))
    assert cells(page, "fault") == ["lots"]
    retyped = {f"cells-{n}": cell for n, cell in enumerate((*POINTS[1], ""))}
    assert totals(say(page, "Correct the row", retyped)) == [TOTALS[-1]]


def test_a_typed_line_that_gave_the_names_can_be_left_out_without_them(sheet, say, follow):
    page = say(sheet("Aino 1, Eero 25\nAino 6, Eero 20\nAino 6, Eero 20"), "1", {"out": "1"})
    assert soup(follow(page, "To the preview")).select_one(".sums").get_text().split() == [
        *("Aino", "12", "Eero", "40")
    ]


def test_a_column_is_what_the_host_says(sheet, say, totals):
    page = sheet("Aino,Eero,Liisa,Extra\n6,10,9,1\n13,6,6,1\n")
    assert totals(page) == [(19, 16, 15, 2)]
    assert totals(say(page, "D", {"role": "out"})) == [(19, 16, 15)]


def test_a_column_that_was_passed_over_can_hold_scores(sheet, say, totals):
    page = sheet("Aino,Eero,Liisa,Best\n6,10,10,1\n13,7,6,0\n1,5,20,0")
    assert totals(say(page, "D", {"role": "name"})) == [(20, 22, 36, 1)]


def test_a_game_can_be_cut_in_two_and_joined_again(sheet, say, totals):
    page = say(sheet(GAME), "4", {"starts": "1"})
    assert totals(page) == [TOTALS[1], (15, 30, 33, 26)]
    assert totals(say(page, "Game 2", {"joins": "1"})) == [TOTALS[-1]]


def test_a_game_under_a_header_of_its_own_can_carry_on_the_one_above(sheet, say, totals):
    page = sheet(lines([NAMES, *POINTS[:2], [], NAMES, *POINTS[2:]]))
    assert totals(say(page, "Game 2", {"joins": "1"})) == [TOTALS[-1]]


def test_games_side_by_side_each_get_their_own_date(sheet, say, follow, host, venue):
    rows = [(*a, "", *b) for a, b in zip((NAMES, *POINTS), (NAMES, *POINTS[::-1]), strict=True)]
    page = sheet(as_xlsx({"Notes": [["Bring coffee"]], "14.3.2024": rows}))
    page = say(follow(page, "14.3.2024"), "Game 2", {"date": "2024-06-21"})
    accept(host, follow(page, "To the preview"))
    assert stored(venue, Night.date) == [dt.date(2024, 3, 14), dt.date(2024, 6, 21)]


def test_a_date_in_the_future_is_refused_and_kept_in_its_field(sheet, say):
    page = say(sheet(GAME), "Game 1", {"date": "2999-01-01"})
    assert (page.status_code, soup(page).select_one("#date")["value"]) == (422, "2999-01-01")


def test_every_change_can_be_taken_back(sheet, say, host, totals):
    page = say(sheet(GAME), "2", {"out": "1"})
    assert totals(host.form(page, "#reset").submit({}, follow_redirects=True)) == [TOTALS[-1]]


def test_a_long_sheet_comes_in_pages_and_opens_at_its_fault(sheet, follow):
    page = sheet((GAME + "\n") * 30 + GAME.replace("22", "lots"))
    assert cells(page, "fault") == ["lots"]
    assert soup(follow(page, "Earlier rows")).select("#row-1")


def test_a_name_can_be_spelt_anew(preview, host, venue):
    accept(host, answer(host, preview(GAME), spell="1"), **{"name:Onni": "Onni-Väinö"})
    assert stored(venue, Player.name) == ["Aino", "Eero", "Liisa", "Onni-Väinö"]


def test_a_missing_year_is_asked_for(preview, host, venue):
    page = preview("20.6.\n" + GAME)
    assert "Which year is “20.6.” in?" in words(page)
    assert soup(page).select_one("#other option[value='1987']")
    accept(host, answer(host, page, year="1987"))
    assert stored(venue, Night.date) == [dt.date(1987, 6, 20)]


def test_a_list_of_final_scores_comes_in_as_finished_games(preview):
    page = preview(lines([NAMES, (105, 37, 78, 92), (54, 101, 24, 29)]))
    assert [each.get_text().split()[0] for each in soup(page).select(".won")] == ["Eero", "Liisa"]
    assert "Every hand adds up" not in words(page)
