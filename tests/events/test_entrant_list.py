import pytest

from companion.events.entrant_list import BadList, Listed, read_entrants
from companion.events.event import System
from companion.limits import Refusal
from companion.wording.language import speaking


@pytest.mark.parametrize(
    ("text", "team"),
    [
        *((f"Anna-Maija{between}Jan K.", "") for between in ["&", ", ", ";", "\t", " / ", " - "]),
        *((f"Anna-Maija {word} Jan K.", "") for word in ["ja", "och", "and", "+", "OCH"]),
        *((f"{mark}Anna-Maija & Jan K.", "") for mark in ["1. ", "12) ", "3\t", "• ", "-", "4 - "]),
        ("\n \r\n1,Anna-Maija,Jan K.,\n2.\n---\n", ""),
        ("Pelaaja 1\tPelaaja 2\nAnna-Maija\tJan K.", ""),
        ("1. Malax 1: Anna-Maija, Jan K.", "Malax 1"),
        ("Hugg & Slag: Anna-Maija & Jan K.", "Hugg & Slag"),
        ("Anna-Maija & Jan K. (Malax 1)", "Malax 1"),
        ("Malax – Anna-Maija & Jan K.", "Malax"),
        ("Malax - Anna-Maija, Jan K.", "Malax"),
        ("Anna-Maija ja Jan K., Malax", "Malax"),
        ("Malax\tAnna-Maija & Jan K.", "Malax"),
        ("7\tMalax\tAnna-Maija\tJan K.", "Malax"),
        ("Anna-Maija\tJan K.\tMalax 1", "Malax 1"),
        ("Nr;Spelare 1;Spelare 2;Lag\n1;Anna-Maija;Jan K.;Malax", "Malax"),
    ],
)
def test_a_pair_is_read_however_it_is_written(text, team):
    assert read_entrants(text, System.MONRAD) == [Listed(("Anna-Maija", "Jan K."), team)]


def test_single_players_keep_their_whole_names():
    listed = read_entrants("1. Ja Rule\n2. Sten (the elder)\n\n* Par Lind", System.ROTATION)
    assert [each.players for each in listed] == [("Ja Rule",), ("Sten (the elder)",), ("Par Lind",)]


def test_every_bad_line_is_named():
    text = f"Aino & Liisa\n\nEero\nKaj, Gun, Åke\nOnni & AINO\n{'x' * 41} & Bo\nUlla & Sten"
    with pytest.raises(BadList) as caught:
        read_entrants(text, System.MONRAD, entered=["Sten"])
    assert list(caught.value.faults) == [3, 4, 5, 6, 7]
    assert "Line 5, “Onni & AINO”: AINO is entered twice." in str(caught.value)


@pytest.mark.parametrize(("language", "start"), [("fi", "Rivi 1"), ("sv", "Rad 1")])
def test_a_fault_is_told_in_the_readers_language(language, start):
    with speaking(language), pytest.raises(BadList, match=f"^{start}"):
        read_entrants("Aino & Liisa", System.ROTATION)


def test_512_players_fit_and_no_more():
    text = "\n".join(f"Player {n}" for n in range(512))
    assert len(read_entrants(text, System.ROTATION)) == 512
    with pytest.raises(Refusal, match="at most 256 pairs or 512 players"):
        read_entrants(text, System.ROTATION, entered=["Aino"])
