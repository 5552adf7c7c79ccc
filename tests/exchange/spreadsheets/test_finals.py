import pytest

from companion.engine.rows import Adjustment
from tests.exchange.spreadsheets.files import NAMES, POINTS, lines, read, refusal

FINALS = [(105, 37, 78, 92), (54, 101, 24, 29)]
NAMED = "{}.5.2024: Aino {}, Eero {}, Liisa {}, Onni {}\n"
LISTS = {
    "across": "Pvm," + lines([NAMES]) + lines(FINALS, "{n}.5.2024,"),
    "down": "Namn,1.5.2024,2.5.2024\n" + lines(zip(NAMES, *FINALS, strict=True)),
    "down, with no corner": ",1.5.2024,2.5.2024\n" + lines(zip(NAMES, *FINALS, strict=True)),
    "with the minutes played": lines([("Pvm", *NAMES, "Kesto")])
    + lines(FINALS, "{n}.5.2024,", ",45"),
    "typed, with the game": "".join(
        NAMED.format(n, *totals).replace(":", " Hertta") for n, totals in enumerate(FINALS, 1)
    ),
    "typed": "".join(NAMED.format(n, *totals) for n, totals in enumerate(FINALS, 1)),
    "a column for every member": "Date,Pia," + lines([NAMES]) + lines(FINALS, "{n}.5.2024,,"),
}


@pytest.mark.parametrize("layout", LISTS)
def test_each_line_of_final_scores_is_a_game(layout):
    reading = read(LISTS[layout])
    found = [(g.players, g.date.day, [line.row.entry for line in g.rows]) for g in reading.games]
    assert found == [(NAMES, day, [Adjustment(totals)]) for day, totals in enumerate(FINALS, 1)]
    assert reading.warnings == ()


@pytest.mark.parametrize(
    "text",
    [
        "Juhannus 2024: Aino & Liisa 64 - 40 Eero & Onni",
        "10.3.2024 Aino & Liisa vann över Eero & Onni 64–40",
        "Datum;Lag 1;Lag 2;Poäng 1;Poäng 2\n2019-06-21;Aino & Liisa;Eero & Onni;64;40\n"
        "2019-06-22;Aino & Liisa;Eero & Onni;31;62",
    ],
)
def test_final_scores_of_two_pairs_are_pidro(text):
    game = read(text).games[0]
    assert (game.kind, game.players, game.rows[0].row.entry.points) == ("pidro", NAMES, (64, 40))


def test_scores_that_end_no_game_are_asked_about():
    text = lines([NAMES, (52, 10, 20, 22), (5, 55, 30, 14)])
    assert "finals" in [choice.value for choice in refusal(text).choices]
    assert "unfinished" in read(text, numbers="finals").warnings[0]
    assert len(read(text, options={"target": "50"}).games) == 2


def test_a_line_that_lacks_a_score_stays_in_the_list_with_a_warning():
    reading = read(LISTS["across"].replace("105", ""))
    assert len(reading.games) == 2
    assert reading.warnings == ("Row 2: These scores end no game, so it comes in unfinished.",)


def test_beside_games_with_hands_an_undated_list_is_their_summary():
    reading = read(lines([NAMES, *POINTS]) + "\n" + lines([NAMES, *FINALS]))
    assert len(reading.games) == 1
    assert "taken for a summary" in reading.warnings[0]
