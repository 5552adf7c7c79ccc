import pytest

from companion.exchange.spreadsheets import Hints, Place, Question
from companion.exchange.spreadsheets.games import games_in
from companion.exchange.spreadsheets.games.evidence import Evidence
from companion.exchange.spreadsheets.layout.tables import Draft, Entry, Mark, Table
from companion.exchange.spreadsheets.remarks import Remarks
from companion.exchange.spreadsheets.rule_fit import RulesToTry
from tests.exchange.spreadsheets.files import NAMES, POINTS, TOTALS, hands

PIDRO = [(-9, 7), (3, 11), (14, 0), (8, 6)]
SIDES = ("Vi", "De")


def table(*games, headings=NAMES, says=None, totals=None):
    drafts = [
        Draft(Place(), headings, [Entry(Place(row=n), hand) for n, hand in enumerate(game, 1)])
        for game in games
    ]
    if totals:
        drafts[-1].entries.append(Entry(Place(row=99), totals, Mark.TOTAL))
    return Table(Place(row=1), "across", drafts, says)


def settle(*tables, **hints):
    to_try, remarks = RulesToTry(Hints(**hints)), Remarks()
    found, _numbers = games_in([Evidence(table, to_try) for table in tables], to_try, remarks)
    return [tally.game(players, None) for tally, players, _date in found], list(remarks.warnings)


@pytest.mark.parametrize("says", [None, "points", "totals"])
@pytest.mark.parametrize("written", [POINTS, TOTALS])
def test_the_reading_that_makes_the_hands_legal_wins_whatever_the_headings_say(written, says):
    (game,), warnings = settle(table(written, says=says))
    assert (game.kind, game.players, hands(game), warnings) == ("hearts", NAMES, POINTS, [])


def test_one_table_keeps_one_convention_though_a_game_in_it_reads_better_the_other_way():
    (_, odd), _ = settle(table(TOTALS, POINTS[:2]))
    assert hands(odd) == [(3, 17, 0, 6), (-2, -16, 22, -4)]


def test_a_blank_among_running_totals_is_no_change():
    (game,), _ = settle(table([*TOTALS[:2], (None, 44, 48, 34)]))
    assert hands(game) == POINTS[:3]


EITHER_WAY = [(-8, 8), (2, 12)]


def test_numbers_that_read_both_ways_raise_a_question_that_a_hint_answers():
    with pytest.raises(Question) as asked:
        settle(table(EITHER_WAY, headings=SIDES))
    assert asked.value.hint == "numbers"
    (game,), _ = settle(table(EITHER_WAY, headings=SIDES), numbers="totals")
    assert hands(game) == [(-8, 8), (10, 4)]


@pytest.mark.parametrize(
    ("sign", "second"),
    [
        ({"says": "totals"}, (10, 4)),
        ({"totals": (2, 12)}, (10, 4)),
        ({"totals": (-6, 20)}, (2, 12)),
    ],
)
def test_a_heading_or_a_row_of_totals_settles_what_the_rules_cannot(sign, second):
    (game,), _ = settle(table(EITHER_WAY, headings=SIDES, **sign))
    assert hands(game)[1] == second


def test_a_short_game_follows_the_rest_of_its_worksheet():
    (_, short), _ = settle(table(PIDRO, headings=SIDES), table([(13, 1), (1, 12)], headings=SIDES))
    assert (short.kind, hands(short)) == ("pidro", [(13, 1), (1, 12)])


def test_two_columns_are_pidro_or_hearts_as_the_hands_show():
    pidro, hearts = table(PIDRO, headings=SIDES), table([(20, 6), (3, 23)], headings=NAMES[:2])
    games, _ = settle(pidro, hearts)
    assert [(game.kind, game.players) for game in games] == [
        ("pidro", (None,) * 4),
        ("hearts", NAMES[:2]),
    ]


def test_hands_that_suit_neither_game_better_raise_a_question():
    with pytest.raises(Question) as asked:
        settle(table([(9, 8)], headings=SIDES))
    assert asked.value.hint == "game"


def test_partners_sit_opposite():
    (game,), _ = settle(table(PIDRO, headings=("Aino & Liisa", "Eero & Onni")))
    assert game.players == NAMES


def test_a_row_of_totals_is_checked_with_or_without_its_label():
    for sheet in (table(POINTS, totals=(19, 48, 55, 35)), table([*POINTS, (19, 48, 55, 35)])):
        (game,), (warning,) = settle(sheet)
        assert hands(game) == POINTS
        assert "are 19 / 48 / 55 / 35, but its hands add up to 19 / 48 / 55 / 34" in warning


def test_hands_after_the_end_are_kept_with_a_warning():
    (game,), (warning,) = settle(table(POINTS * 2 + POINTS[:1]))
    assert len(game.rows) == 9
    assert warning.startswith("Row 8: The game is already over")


def test_a_house_rule_that_would_fit_is_suggested_but_not_assumed():
    sheet = table([(-7, 17, 0, 6), (1, 1, 12, 2), (15, -6, 7, 0)])
    (game,), (warning,) = settle(sheet)
    assert game.options == {}
    assert "J♦" in warning
    (game,), warnings = settle(sheet, options={"diamond": "jack"})
    assert (game.options, warnings) == ({"diamond": "jack"}, [])


def test_running_totals_that_all_fall_after_the_end_start_a_game_though_it_opens_with_a_slip():
    won = [*TOTALS, (19, 74, 81, 60), (19, 100, 107, 86)]
    (_, second), warnings = settle(table([*won, (3, 15, 0, 6), (4, 16, 22, 8)]))
    assert hands(second) == [(3, 15, 0, 6), (1, 1, 22, 2)]
    assert warnings == ["Row 7: A new game is taken to start here, with no heading."]


def test_running_totals_may_come_back_to_zeros():
    (game,), _ = settle(
        table([(-7, 7), (3, 11), (8, -8), (0, 0), (9, 5)], headings=SIDES), numbers="totals"
    )
    assert hands(game)[3:] == [(-8, 8), (9, 5)]


def test_zeros_amid_the_points_are_a_hand_to_flag_but_not_above_or_below_them():
    zeros = (0, 0, 0, 0)
    (game,), _ = settle(table([zeros, *POINTS[:2], zeros, *POINTS[2:], zeros]))
    assert hands(game) == [*POINTS[:2], zeros, *POINTS[2:]]
