import datetime as dt

import pytest

from companion.exchange.spreadsheets.cells.dates import date_in, under_heading
from companion.exchange.spreadsheets.cells.headings import (
    Role,
    hand_number,
    heading_of,
    pair_in,
    role_of,
)
from companion.exchange.spreadsheets.cells.values import is_empty, number_in


@pytest.mark.parametrize(
    "text", ["6", "6.0", "6,0", "6,00", "+6", "６", "'6", "6 p", "6*", "6 (Q)"]
)
def test_a_number_has_many_spellings(text):
    assert number_in(text) == 6


@pytest.mark.parametrize("text", ["-8", "−8", "–8", "—8", "- 8", "−8,0", "(8)", "8-"])
def test_any_minus_sign_will_do(text):
    assert number_in(text) == -8


@pytest.mark.parametrize(
    "text", ["6.5", "1,000", "13+1=15", "4-17", "inf", "#REF!", "about 4", "O"]
)
def test_what_is_no_plain_whole_number_is_not_rounded_or_guessed(text):
    assert number_in(text) is None
    assert not is_empty(text)


@pytest.mark.parametrize("text", ["", "-", "–", "—", "--", "NA", "n/a"])
def test_a_blank_or_a_dash_is_no_points(text):
    assert is_empty(text)


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-14",
        "14.3.2024",
        "14.03.24",
        "14/3 2024",
        "3/14/2024 20:15",
        "14-Mar-24",
        "March 14th, 2024",
        "14. maaliskuuta 2024",
        "Pidro den 14 mars 2024",
        "20240314",
    ],
)
def test_a_date_has_many_spellings(text):
    written = date_in(text)
    assert {written.day_first, written.month_first} - {None} == {dt.date(2024, 3, 14)}


def test_a_date_with_slashes_may_read_both_ways_and_one_with_dots_only_day_first():
    assert date_in("3/4/2024")[1:] == (dt.date(2024, 4, 3), dt.date(2024, 3, 4))
    assert date_in("3.4.2024")[1:] == (dt.date(2024, 4, 3), dt.date(2024, 4, 3))


def test_a_day_as_a_spreadsheet_counts_it_is_a_date_only_under_such_a_heading():
    assert under_heading("45365") == "2024-03-14"
    assert date_in("45365") is None


@pytest.mark.parametrize(
    ("role", "headings"),
    [
        (Role.HAND, "#;Round;hand_id;JAKO;Jakonumero;Giv nr;omgång"),
        (Role.GAME, "Game;gameid;Pelin nro;SPELNR;Year"),
        (Role.PLAYER, "Name;playerName;Pelaajan nimi;SPELARE"),
        (Role.POINTS, "Score;points_per_hand;Jakopisteet;Poängen"),
        (Role.TOTAL, "total_score;Running total;YHT.;Summa;Totalt"),
        (Role.NAME, "Aino;Per;Dag;Ilta;Keith Moon"),
    ],
)
def test_headings_are_known_in_three_languages_and_any_case(role, headings):
    assert {role_of(heading) for heading in headings.split(";")} == {role}


def test_a_heading_may_say_whose_points_it_holds():
    assert heading_of("Aino's total") == (Role.TOTAL, "Aino")


@pytest.mark.parametrize("text", ["3", "3.", "#3", "R3", "Jako 3", "3rd deal", "After hand 3"])
def test_a_hand_is_numbered_in_many_ways(text):
    assert hand_number(text) == 3


@pytest.mark.parametrize(
    "text", ["Aino & Liisa", "Aino ja Liisa", "Aino/Liisa", "Me (Aino & Liisa)", "Vi: Aino+Liisa"]
)
def test_a_heading_may_name_a_pair(text):
    assert pair_in(text) == ("Aino", "Liisa")


def test_a_double_name_is_no_pair():
    assert pair_in("Anna-Liisa") is None
