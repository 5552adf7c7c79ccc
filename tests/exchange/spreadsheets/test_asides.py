"""Words among the hands."""

import pytest

from tests.exchange.spreadsheets.files import NAMES, POINTS, hands, read, refusal

HEADER = "Aino Eero Liisa Onni\n"


def around(talk):
    return f"{HEADER}3 17 0 6\n1 1 22 2\n{talk}\n0 26 26 26\n15 4 7 0\n"


@pytest.mark.parametrize(
    "talk",
    [
        "Voi Eero minkä teit",
        "Eero johtaa, Onni viimeisenä",
        "Hyvä Liisa, hyvä Onni",
        "nolla kolme kymmenen kolmetoista",
        "Eerolle kymmenen sakkopistettä",
        "oops, spilt it",
    ],
)
def test_a_remark_names_no_players_and_is_reported(talk):
    reading = read(around(talk))
    assert [(game.players, hands(game)) for game in reading.games] == [(NAMES, POINTS)]
    assert reading.warnings[0].startswith(f"Row 4: The remark “{talk[:20]}")


def test_remarks_are_reported_together():
    (warning,) = read(around("kahvia").replace("7 0", "7 0 (sauna)") + "Hyvää yötä").warnings
    assert warning.startswith("Row 4: 3 remarks, from “kahvia” on, are not read.")


@pytest.mark.parametrize("talk", ["Aino voitti", "Aino shot the moon!", "\nMökillä"])
def test_a_winner_a_moon_or_a_title_is_no_remark(talk):
    assert read(around("") + talk).warnings == ()


@pytest.mark.parametrize("talk", ["Heja Ulla", "\nTack Bo"])
def test_two_words_do_not_cut_a_game_of_pairs(talk):
    assert [len(game.rows) for game in read(f"Vi De\n9 5\n{talk}\n4 10").games] == [2]


def test_a_remark_under_two_names_does_not_replace_them():
    assert read("Aino Eero\nEero jakaa\n24 2\n16 10").games[0].players == NAMES[:2]


@pytest.mark.parametrize(
    "change",
    [
        "*1 1 21 3",
        "22 1 1 2*",
        "Sori, piti olla\n22 1 1 2",
        "22 1 1 2 (korjattu)",
        "rättelse: 22 1 1 2",
        "4 4 5 13 (ei lasketa)",
        "ignore that last one",
    ],
)
def test_a_hand_that_is_corrected_or_cancelled_stops_the_reading(change):
    refused = refusal(around(change))
    assert (refused.place.row, "may correct or cancel a hand" in refused.cause) == (4, True)


def test_a_column_of_notes_may_cancel_a_hand_or_tell_that_it_was_mended():
    text = "Aino;Eero;Liisa;Onni;Huom\n3;17;0;6;\n1;1;22;2;"
    assert "Row 3: “mitätöity” may correct or cancel" in str(refusal(text + "mitätöity"))
    assert hands(read(text + "korjattu").games[0]) == POINTS[:2]


def test_a_substitute_needs_a_line_of_names():
    title = "\nPeli 2 (Pia Onnin tilalla)"
    assert "Row 5: “Peli 2 (Pia Onnin tilalla)” tells of a new" in str(refusal(around(title)))
    assert read(around(f"{title}\nAino Eero Liisa Pia")).games[1].players[3] == "Pia"


def test_starting_again_starts_a_game():
    assert len(read(around("Vi började om")).games) == 2
