import datetime as dt

import pytest

from tests.exchange.spreadsheets.files import NAMES, POINTS, lines, read, refusal


def titled(*titles):
    return "".join(f"{title}\n{lines([NAMES, *POINTS])}\n" for title in titles)


def dates(*titles, **hints):
    return [game.date and str(game.date) for game in read(titled(*titles), **hints).games]


@pytest.mark.parametrize(
    ("title", "date"),
    [
        ("Juhannus 2024", "2024-06-21"),
        ("Midsommar -23", "2023-06-23"),
        ("Christmas '22", "2022-12-25"),
        ("25.12.-24", "2024-12-25"),
        ("20.6.", "2024-06-20"),
        ("la 20.6", "2024-06-20"),
        ("June 20th", "2024-06-20"),
        ("3.1.", "2025-01-03"),
        ("Peli 2", "2024-03-14"),
        ("Seuraavana päivänä", "2024-03-15"),
        ("A week later", "2024-03-21"),
        ("Day after Christmas 2024", "2024-12-26"),
        ("Nästa dag 16.3.", "2024-03-16"),
        ("Nästa gång 30.8.2024", "2024-03-14"),
        ("12. päivänä heinäkuuta 2024", "2024-07-12"),
        ("12.7.68", "1968-07-12"),
    ],
)
def test_a_title_dates_its_game_with_the_year_of_the_one_above(title, date):
    assert dates("14.3.2024", title) == ["2024-03-14", date]


def test_a_missing_year_may_stand_below_or_in_a_heading():
    assert dates("20.12.", "14.1.2024") == ["2023-12-20", "2024-01-14"]
    assert dates("Kausi 2023\n\n14.10.", "3.2.") == ["2023-10-14", "2024-02-03"]


def test_a_year_that_nothing_tells_is_asked_for():
    assert refusal(titled("20.6."), asks=True).hint == "year"
    assert dates("20.6.", year=2019) == ["2019-06-20"]
    assert dates("20.6.", year=0, asks=True) == [None]


@pytest.mark.parametrize("day", ["1.1.", "20.6.", "31.12."])
def test_the_latest_year_offered_is_the_last_in_which_the_day_has_come(day):
    year = int(refusal(titled(day), asks=True).choices[0].value)
    date = read(titled(day), year=year).games[0].date
    assert date <= dt.date.today() < date.replace(year=year + 1)


@pytest.mark.parametrize("title", ["Kesä 2024", "Påsk", "31.2.2024", "Su", "Aamulla", "Vko 32"])
def test_a_date_that_names_no_day_is_not_that_of_the_game_above(title):
    reading = read(titled("14.3.2024", title))
    assert reading.games[1].date is None
    assert f"Row 8: “{title}” is not a full date, and was left out." in reading.warnings


def test_yesterdays_scores_are_not_of_the_day_that_they_were_sent():
    assert dates("16.11.2024\nEilisen pisteet") == [None]


def test_two_dates_above_a_game_are_doubted():
    assert "two dates" in read(titled("12.7.2024\nUkki (s. 10.7.1944)")).warnings[0]
    assert dates("Hertta 12.7.2024\nMuokattu 3.1.2025") == ["2024-07-12"]


@pytest.mark.parametrize(
    "game",
    [
        lines([NAMES, *POINTS]) + "Pelattu {}\n\n",
        lines([NAMES, *POINTS]) + "19,48,55,34,{}\n\n",
        lines(POINTS).rstrip() + ",{}\n",
    ],
)
def test_dates_may_follow_their_games(game):
    header = "" if "Aino" in game else lines([(*NAMES, "Datum")])
    reading = read(header + game.format("8.5.2021") + game.format("22.5.2021"))
    assert [(each.date.day, len(each.rows)) for each in reading.games] == [(8, 4), (22, 4)]


def test_a_date_in_the_future_is_questioned():
    reading = read(titled(f"14.3.{dt.date.today().year + 2}"))
    assert reading.games[0].date is None
    assert "is in the future" in reading.warnings[0]
