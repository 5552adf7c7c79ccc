"""A sheet that comes again is read as the host said last time."""

import datetime as dt

import pytest

from companion.store.models import Night
from tests.drivers import soup, words
from tests.exchange.spreadsheets.files import NAMES, POINTS, as_xlsx, lines
from tests.web.imports.steps import accept, answer, stored

LATER = [(13, 4, 4, 5), (1, 2, 3, 20), (6, 14, 6, 0), (2, 2, 19, 3)]
ROWS = [
    ("Aino", "Ero", "Liisa", "Onni", "Kahvi"),
    *((*hand, cups) for cups, hand in enumerate((*POINTS, *LATER))),
]
RECALLED = "changes that you made to it last time"


@pytest.fixture
def imported(sheet, say, follow, host):
    """With a name retyped, a column left out, a second game from row 6, and a date for each."""
    retyped = {f"cells-{n}": cell for n, cell in enumerate((*NAMES, "Kahvi", ""))}
    page = say(say(sheet(lines(ROWS)), "1", retyped), "E", {"role": "out"})
    page = say(say(page, "6", {"starts": "1"}), "Game 1", {"date": "2024-06-21"})
    accept(host, follow(say(page, "Game 2", {"date": "2024-06-22"}), "To the preview"))


@pytest.mark.parametrize(
    "again",
    [
        lines(ROWS),
        lines(ROWS).replace(",", ";").encode("utf-16"),
        as_xlsx({"Notes": [["Bring coffee"]], "Taul1": ROWS}),
        as_xlsx({"Taul1": [[], ["Our scores"], *((None, *row) for row in ROWS)]}),
        lines((row[-1], *row[:-1]) for row in ROWS),
    ],
    ids=["the same", "another text", "a workbook", "moved down and right", "a column moved"],
)
def test_the_same_games_saved_in_another_way_bring_nothing_new(imported, preview, again):
    page = words(preview(again))
    assert RECALLED in page
    assert "The club already has 2" in page


@pytest.mark.parametrize("save", [lines, lambda rows: as_xlsx({"Taul1": rows})])
@pytest.mark.parametrize(
    "rows",
    [
        [*ROWS[:2], (1, 22, 1, 2, 1), *ROWS[3:]],
        [*ROWS[:3], (0, 0, 6, 20, 9), *ROWS[3:]],
        [*ROWS[:5], (4, 13, 4, 5, 4), *ROWS[6:]],
    ],
    ids=["a hand corrected", "a hand put in", "the hand that starts a game corrected"],
)
def test_an_edit_in_the_middle_is_the_only_thing_asked_about(imported, preview, save, rows):
    page = preview(save(rows))
    assert "2 games found. The club already has 1" in words(page)
    assert [th.text for th in soup(page).select(".twin th[scope=row]")][1:] == ["Totals"]


def test_it_is_remembered_from_one_version_to_the_next(imported, preview, host, venue):
    accept(host, preview(as_xlsx({"Taul1": [[], *ROWS, (0, 0, 6, 20, 9)]})))
    assert "The club already has 2" in words(preview(lines([*ROWS, (0, 0, 6, 20, 9)])))
    assert stored(venue, Night.date) == [dt.date(2024, 6, 21), dt.date(2024, 6, 22)]


def test_other_scores_under_the_same_headings_are_another_sheet(imported, preview):
    page = preview(lines([ROWS[0], *((13 + n, 0, 13 - n, 0, 1) for n in range(8))]))
    assert RECALLED not in words(page)


def test_changes_that_were_taken_back_do_not_return(sheet, say, follow, host, preview):
    text = lines([NAMES, *POINTS, *LATER])
    accept(host, follow(say(sheet(text), "9", {"out": "1"}), "To the preview"))
    page = host.form(sheet(text), "#reset").submit({}, follow_redirects=True)
    accept(host, follow(page, "To the preview"))
    assert RECALLED not in words(preview(text))


def test_a_date_mended_in_the_sheet_is_read_from_there(sheet, say, follow, host, preview):
    text = "1.2.2020\n" + lines([NAMES, *POINTS, *LATER])
    accept(host, follow(say(sheet(text), "Game 1", {"date": "2024-06-21"}), "To the preview"))
    dated = as_xlsx({"Taul1": [[dt.date(2020, 2, 1)], NAMES, *POINTS, *LATER]})
    assert "Nothing new" in words(preview(dated))
    page = preview(text.replace("1.2.2020", "22.6.2024"))
    assert [mark.text[:2] for mark in soup(page).select(".twin mark")] == ["21", "22"]


def test_a_row_that_was_left_out_counts_once_it_is_put_right(sheet, say, follow, host, totals):
    text = lines([NAMES, *POINTS, (9, 9, 9, 9), *LATER])
    accept(host, follow(say(sheet(text), "6", {"out": "1"}), "To the preview"))
    assert soup(sheet("\n" + text)).select("#row-7 .out")
    assert not soup(sheet(text.replace("9,9,9,9", "9,2,2,13"))).select(".as-read .out")


def test_the_rules_that_were_chosen_are_remembered(preview, host):
    accept(host, answer(host, preview(lines([NAMES, *POINTS])), target="200"))
    page = preview(as_xlsx({"Taul1": [NAMES, *POINTS, *LATER]}))
    assert soup(page).select_one("[name=target]")["value"] == "200"
