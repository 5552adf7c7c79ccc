import pytest

from companion.exchange.spreadsheets import Hints
from companion.exchange.spreadsheets.grid.lines import Grid, lines_of
from companion.exchange.spreadsheets.layout import tables_in
from companion.exchange.spreadsheets.layout.tables import Mark
from companion.exchange.spreadsheets.rule_fit import RulesToTry
from tests.exchange.spreadsheets.files import NAMES, POINTS, TOTALS, lines

HEADER = lines([NAMES])
HANDS = lines(POINTS)
NUMBERED = lines(POINTS, "{n},")
DOWN = list(zip(NAMES, *POINTS, strict=True))
LONG = [(n, *score) for n, hand in enumerate(POINTS, 1) for score in zip(NAMES, hand, strict=True)]
BOTH = [
    [figure for pair in zip(*hand, strict=True) for figure in pair]
    for hand in zip(POINTS, TOTALS, strict=True)
]


def tables(text):
    rows = enumerate((line.split(",") for line in text.splitlines()), 1)
    return tables_in(Grid("", lines_of(rows)), RulesToTry(Hints()))


def games(text):
    return [(draft.headings, draft.hands) for table in tables(text) for draft in table.drafts]


ONE_GAME = {
    "plain": HEADER + HANDS,
    "titles": "Hearts,2024\nPlace:,Cottage\n\n" + HEADER + HANDS,
    "numbered": "Jako," + HEADER + NUMBERED,
    "numbered without a heading": "," + HEADER + NUMBERED,
    "numbered without a corner": HEADER + NUMBERED,
    "dealer and pass": "Dealer,Pass," + HEADER + lines(POINTS, "Aino,Left,"),
    "blank columns": (HEADER + HANDS).replace(",", ",,"),
    "a totals column": lines([(*NAMES, "Sum"), *((*hand, sum(hand)) for hand in POINTS)]),
    "points and totals": "Aino,,Eero,,Liisa,,Onni\n" + "Pts,Total," * 4 + "\n" + lines(BOTH),
    "hearts beside points": lines(
        [
            [f"{name} {word}" for name in NAMES for word in ("hearts", "points")],
            *([figure for score in hand for figure in (score % 13, score)] for hand in POINTS),
        ]
    ),
    "hearts beside points, under names": "Aino,,Eero,,Liisa,,Onni\n"
    + "Hearts,Points," * 4
    + "\n"
    + lines([figure for score in hand for figure in (score % 13, score)] for hand in POINTS),
    "names in columns": "N,E,S,W,N score,E score,S score,W score\n"
    + lines(POINTS, "Aino,Eero,Liisa,Onni,"),
    "newest first": "Hand," + HEADER + "\n".join(NUMBERED.split()[::-1]),
    "a header on each page": "#," + HEADER + NUMBERED.replace("\n3,", f"\n#,{HEADER}3,"),
    "down": "Player,1,2,3,4\n" + lines(DOWN),
    "down without a header": lines(DOWN),
    "down by the pass": ",Left,Right,Across,Hold\n" + lines(DOWN),
    "down with ranks": "Rank,Name,R1,R2,R3,R4\n" + lines(DOWN, "{n},"),
    "long": "Giv,Spelare,Poäng\n" + lines(LONG),
    "long by player": "hand,player,score\n" + lines(sorted(LONG, key=lambda row: row[1])),
    "long in other words": "Runde,Spieler,Punkte\n" + lines(LONG),
    "long without a header": lines(LONG),
    "long with more columns": ",hand,player,score,queen,from\n" + lines(LONG, "{n},", ",0,Eero"),
}


@pytest.mark.parametrize("layout", ONE_GAME)
def test_a_game_is_found_in_any_layout(layout):
    assert games(ONE_GAME[layout]) == [(NAMES, POINTS)]


TWO_GAMES = {
    "a new header": HEADER + HANDS + "\n" + HEADER + HANDS,
    "a title": HEADER + "Game 1\n" + HANDS + "Game 2\n" + HANDS,
    "numbers that start again": "Hand," + HEADER + NUMBERED * 2,
    "a column of games": "Peli," + HEADER + lines(POINTS, "1,") + lines(POINTS, "2.0,"),
    "a column of days": "Pvm," + HEADER + lines(POINTS, "14.3.,") + lines(POINTS, "21.3.,"),
    "a column of moments": "Date,"
    + HEADER
    + lines(POINTS, "2024-03-02 20:0{n},")
    + lines(POINTS, "2024-03-09 20:0{n},"),
    "side by side": lines([(*row, "", *row) for row in (NAMES, *POINTS)]),
    "down": "Player,1,2,3,4\n" + lines(DOWN) * 2,
    "long": "year,game,hand,player,points\n" + lines(LONG, "2023,1,") + lines(LONG, "2024,1,"),
}


@pytest.mark.parametrize("sign", TWO_GAMES)
def test_a_new_game_starts_at(sign):
    assert games(TWO_GAMES[sign]) == [(NAMES, POINTS)] * 2


def test_other_names_in_the_columns_of_seats_start_a_game():
    text = "p1,p2,p1_score,p2_score\nAino,Eero,6,20\n,,13,13\nAino,Onni,1,25\n"
    assert games(text) == [(("Aino", "Eero"), [(6, 20), (13, 13)]), (("Aino", "Onni"), [(1, 25)])]


def test_a_game_of_one_hand_a_day_is_one_game():
    assert games("Date," + HEADER + lines(TOTALS, "{n}.3.2024,")) == [(NAMES, TOTALS)]


@pytest.mark.parametrize("names", [("Dag", "Ilta", "Per", "Moon"), ("Al Best", "Bo", "Day", "Jo")])
def test_players_may_be_called_like_headings(names):
    assert games("Round," + lines([names]) + NUMBERED) == [(names, POINTS)]
    assert games("Name,1,2,3,4\n" + lines(zip(names, *POINTS, strict=True))) == [(names, POINTS)]


def test_the_columns_of_per_and_dag_are_theirs():
    names = ("Per", "Dag", "Åsa", "Bo")
    header = [f"{name} {word}" for name in names for word in ("poäng", "totalt")]
    assert games(lines([header, *BOTH])) == [(names, POINTS)]
    assert games("Giv,Per & Dag,Åsa & Bo\n1,9,5") == [(("Per & Dag", "Åsa & Bo"), [(9, 5)])]


def test_the_last_players_down_stay_though_they_have_no_points_yet():
    first, _second = games("Name,1\nAino,7\nEero,19\nLiisa,-\nOnni\n\nName,1\nAino,1\nEero,25")
    assert first == (NAMES, [(7, 19, None, None)])


def test_hand_numbers_across_the_top_are_no_date():
    (table,) = tables(
        lines([("", *(f"{n}." for n in range(1, 13)))])
        + lines((name, *scores * 3) for name, *scores in DOWN)
    )
    assert table.drafts[0].date is None


def test_totals_and_adjustments_are_marked():
    (table,) = tables("Hand," + HEADER + NUMBERED + "Penalty,0,5,0,0\nYhteensä,19,53,55,34")
    assert [entry.mark for entry in table.drafts[0].entries[-2:]] == [Mark.ADJUSTMENT, Mark.TOTAL]


def test_a_player_is_not_left_out_because_the_slips_happen_to_add_up_without_them():
    written = [(0, 28, 26, 26), (21, 2, 4, 1), (2, 0, 19, 5)]
    assert games(HEADER + lines(written)) == [(NAMES, written)]
