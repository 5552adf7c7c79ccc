from dataclasses import replace
from fractions import Fraction

from companion.events.cross_table import Cell, cross_table
from companion.events.draw import is_over, next_round
from companion.events.standings import Ground, Lead, standings
from companion.events.words import lead_words, round_title
from companion.wording.language import speaking
from tests.events.playing import blank, with_round


def order(event):
    return [line.entrant for line in standings(event)]


def leads(event):
    return [line.lead for line in standings(event)]


def seating(event):
    return [table.entrants for table in next_round(event).tables]


def test_monrad_goes_by_wins_then_buchholz_then_difference():
    event = with_round(blank("swiss", 5, 2), {0: 62, 1: 50}, {2: 62, 3: 10}, byes=(4,))
    event = with_round(event, {0: 62, 2: 60}, {4: 20, 1: 62}, byes=(3,))
    assert order(event) == [0, 2, 1, 4, 3]
    assert leads(event) == [
        Lead(Ground.WINS, 2, 1),
        Lead(Ground.DIFFERENCE, 50, 30),
        Lead(Ground.BUCHHOLZ, 3, 1),
        Lead(Ground.DIFFERENCE, -42, -52),
        None,
    ]
    assert cross_table(event)[3].rounds == (Cell(1), Cell(2, 2, (3,), (20, 62)))


def test_a_round_robin_asks_who_beat_whom_and_a_bye_counts_for_nothing():
    event = with_round(blank("round_robin", 3, 3), {0: 62, 1: 61}, byes=(2,))
    event = with_round(event, {1: 62, 2: 0}, byes=(0,))
    assert leads(event) == [Lead(Ground.MUTUAL, 1, 0), Lead(Ground.WINS, 1, 0), None]


def test_in_a_rotation_those_who_played_under_half_come_after_the_rest():
    event = with_round(blank("rotation", 5, 3), {0: 10, 1: 10, 2: 40, 3: 44})
    event = with_round(event, {0: 20, 1: 30, 2: 24, 3: 30})
    event = with_round(event, {0: 40, 1: 30, 2: 34, 4: 0})
    assert order(event) == [0, 1, 2, 3, 4]
    first, second, _third, fourth, _last = leads(event)
    assert (first, fourth) == (Lead(Ground.WINS, 2, 1), Lead(Ground.PLAYED, 2, 1))
    assert second == Lead(Ground.AVERAGE, Fraction(70, 3), Fraction(98, 3))
    with speaking("fi"):
        assert lead_words(second) == "Parempi keskiarvo: 23,33 vastaan 32,67"


def test_a_round_that_is_only_drawn_gives_no_win_for_its_bye():
    event = blank("swiss", 3, 2)
    drawn = replace(event, rounds=(next_round(event),))
    assert {line.wins for line in standings(drawn)} == {0}


def test_eight_play_a_knock_out_with_a_bronze_game():
    slips = ({n: 62, 9 - n: 10 * n} for n in range(5))
    event = with_round(blank("swiss", 10, 1, final=8), *slips)
    assert seating(event) == [(0, 7), (3, 4), (1, 6), (2, 5)]
    event = with_round(
        event, {0: 0, 7: 62}, {3: 62, 4: 0}, {1: 62, 6: 0}, {2: 0, 5: 62}, final=True
    )
    assert seating(event) == [(7, 3), (1, 5)]
    event = with_round(event, {7: 62, 3: 0}, {1: 0, 5: 62}, final=True)
    assert (seating(event), is_over(event)) == ([(7, 5), (3, 1)], False)
    event = with_round(event, {7: 62, 5: 0}, {3: 62, 1: 0}, final=True)
    assert order(event) == [7, 5, 3, 1, 0, 2, 4, 6, 8, 9]
    assert (next_round(event), is_over(event), standings(event)[0].wins) == (None, True, 0)
    titles = [round_title(event, number) for number in range(1, 5)]
    assert titles == ["Round 1", "Quarter-finals", "Semi-finals", "Final"]


def test_a_final_leaves_out_those_who_have_gone_and_shrinks_to_fit():
    event = blank("swiss", 4, 1, changes={0: {"left": 1}}, final=4)
    assert seating(with_round(event, {0: 62, 3: 0}, {1: 62, 2: 30})) == [(1, 2)]


def test_the_top_four_of_a_rotation_play_one_table():
    event = with_round(blank("rotation", 5, 1, final=4), {0: 1, 1: 2, 2: 3, 3: 98}, byes=(4,))
    assert seating(event) == [(0, 1, 2, 3)]
    event = with_round(event, {0: 60, 1: 20, 2: 20, 3: 4}, final=True)
    assert (order(event), is_over(event)) == ([3, 1, 2, 0, 4], True)
