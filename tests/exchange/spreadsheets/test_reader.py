"""The three steps together: what is kept, what is left out, and what is said about it."""

import datetime as dt

import pytest

from companion.exchange.spreadsheets import Question
from tests.exchange.spreadsheets.files import (
    NAMES,
    POINTS,
    TOTALS,
    as_xlsx,
    hands,
    lines,
    read,
    refusal,
)

HEADER = lines([NAMES])
GAME = HEADER + lines(POINTS)
NUMBERED = "Hand," + HEADER + lines(POINTS, "{n},")
HOPELESS = [(10, 21, 14, 7), (15, 40, 30, 19), (22, 60, 41, 33), (30, 85, 52, 41)]


def test_a_game_without_one_possible_hand_is_kept_among_its_like():
    reading = read(as_xlsx({"March": [NAMES, *HOPELESS], "April": [NAMES, *TOTALS]}))
    assert hands(reading.games[0])[:2] == [(10, 21, 14, 7), (5, 19, 16, 12)]
    assert "“March”, row 1: Hardly a hand here is possible" in reading.warnings[0]


def test_a_game_with_slips_in_most_hands_is_read_as_written():
    written = [(3, 17, 0, 7), (1, 1, 20, 2), (26, 0, 0, 0), (15, 4, 7, 0)]
    assert hands(read(HEADER + lines(written)).games[0]) == written


@pytest.mark.parametrize(
    "summary",
    [
        HEADER + "54,101,24,29\n104,61,34,35",
        "Wins\n" + HEADER + "3,1,0,2",
        "," + HEADER + "2023,3,1,0,2\n2024,1,0,0,2",
        "Player,Games,Wins\nAino,4,1\nEero,4,2\nLiisa,4,1\nOnni,4,0",
        "To go,81,52,45,66",
    ],
)
def test_a_summary_under_a_game_is_left_out_with_a_warning(summary):
    reading = read(NUMBERED + "\n" + summary)
    assert [hands(game) for game in reading.games] == [POINTS]
    assert "left out" in reading.warnings[0]


def test_a_column_of_other_numbers_is_left_out_with_a_warning():
    reading = read(lines([(*NAMES, "Coffees")]) + lines(POINTS, after=",2"))
    assert hands(reading.games[0]) == POINTS
    assert reading.warnings == ("Column E: These numbers are not read as anybody's scores.",)


def test_totals_above_the_hands_are_checked_too():
    reading = read("Hand," + HEADER + "Total,19,48,55,30\n" + lines(POINTS, "{n},"))
    assert reading.warnings[0].startswith("Row 2: The sheet's totals are 19 / 48 / 55 / 30")


def test_a_grand_total_is_neither_a_game_nor_a_disagreement():
    text = "Game,Hand," + HEADER + lines(POINTS, "1,{n},") + lines(POINTS, "2,{n},")
    reading = read(text + "Total,20,38,96,110,68")
    assert ([hands(game) for game in reading.games], reading.warnings) == ([POINTS] * 2, ())


def test_games_that_only_their_totals_part_are_two():
    game = lines(POINTS, ",") + "Total,19,48,55,34\n"
    assert [hands(game) for game in read("," + HEADER + game * 2).games] == [POINTS] * 2


def test_a_club_with_a_column_for_everyone_seats_those_who_played():
    text = "Game,Aino,Eero,Liisa,Onni,Pia\n" + lines(POINTS, "1,", ",NA") + lines(POINTS, "2,,")
    assert [game.players for game in read(text).games] == [NAMES, (*NAMES[1:], "Pia")]


def test_a_note_does_not_hide_a_slip_unless_it_is_a_ruling():
    text = lines([(*NAMES, "Notes"), *POINTS, (7, 7, 6, 6, "fun"), (26, 0, 0, 0, "revoke")])
    assert [line.row.note for line in read(text).games[0].rows[-2:]] == ["", "revoke"]


def test_a_date_that_reads_both_ways_is_asked_about_unless_something_settles_it():
    text = "3/4/2024\n" + GAME
    assert isinstance(refusal(text), Question)
    assert read(text, dates="month_first").games[0].date == dt.date(2024, 3, 4)
    assert read(text + "\n3/14/2024\n" + GAME).games[0].date == dt.date(2024, 3, 4)
    assert "day or the month first" in read(text, needs_dates=False).warnings[0]


def test_the_day_a_file_was_exported_is_not_the_day_of_its_game():
    assert read("Exported 2024-03-14\n" + GAME).games[0].date is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fruit,colour\nplum,blue", "Row 1: No scores were found under “fruit, colour”"),
        ("Month,Rent,Food\n1,800,300\n2,800,320", "Row 2: These numbers are not hands"),
        ("Name,Maths,Art,Music\nAino,9,8,7\nEero,6,7,10\nLiisa,8,8,9", "are not hands"),
        (GAME + "\n| 9 | 3+Q | 1 |", "Row 7: “| 9 | 3+Q | 1 |” looks like scores"),
        (GAME + "3,4,six,13", "Cell C6: “six” is not a score"),
        (GAME + "3,4,6.5,13", "Cell C6: “6.5” is not a score"),
        (GAME + "3/22,4/5,6/6,13/4", "Cell A6: “3/22” has two numbers"),
        ("Aino,Aino,Liisa,Onni\n" + lines(POINTS), "Row 1: The name Aino is here twice"),
        ("A,B,C,D,E,F,G\n13,1,2,3,4,2,1", "2 to 6 players, not 7"),
        ("game,hand,player,score\n1,1,Aino,6\n1,1,Eero,20\n1,1,Aino,5", "Row 4: Aino already"),
    ],
)
def test_a_refusal_names_the_cause_and_the_place(text, message):
    assert message in str(refusal(text))


def test_an_unknown_house_rule_is_refused():
    assert "colour" in str(refusal(GAME, options={"colour": "red"}))


def test_a_numbered_slip_that_happens_to_equal_the_totals_is_a_hand():
    written = [*POINTS[:2], TOTALS[1], POINTS[3]]
    assert hands(read("Hand," + HEADER + lines(written, "{n},")).games[0]) == written


def test_a_first_hand_of_zeros_is_left_out_with_a_warning():
    reading = read("Hand," + lines([NAMES]) + lines([(0, 0, 0, 0), *POINTS], "{n},"))
    assert reading.warnings == ("Row 2: These numbers are not a hand, and were left out.",)


def test_spaces_within_cells_are_not_taken_for_the_separator():
    text = lines([NAMES, *([f"{score} ({score})" for score in hand] for hand in POINTS)])
    assert "Cell A2: “3 (3)” has two numbers" in str(refusal(text))


def test_partners_are_found_among_those_who_played():
    text = lines([(*NAMES, "Pia", "Bo"), *[(3, 17, 0, 6), (1, 1, 22, 2)] * 4])
    (game,) = read(text, options={"partners": "true"}).games
    assert (game.players, hands(game)[:2]) == (NAMES, [(3, 23), (23, 3)])
