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
        *((f"Anna-Maija{between}Jan K.", "") for between in [" Ja ", " Och ", "–", " | ", "   "]),
        *((f"{mark}Anna-Maija & Jan K.", "") for mark in ["\ufeff1. ", "(1) ", "a) ", "☐ "]),
        *((f"{title}\nAnna-Maija & Jan K.", "") for title in ["Parit", "Deltagare", "Lauantai:"]),
        ('"Anna-Maija","Jan K."', ""),
        ("Player One\tPlayer Two\n1\tAnna-Maija\tJan K.", ""),
        ("Pari\tPelaaja A\tPelaaja B\n1\tAnna-Maija\tJan K.", ""),
        ("Pelaaja1\tPelaaja2\tSeura\tMaksettu\nAnna-Maija\tJan K.\tMalax\tx", "Malax"),
        ("Name,Player 1,Player 2\nMalax,Anna-Maija,Jan K.", "Malax"),
        ('Lag,Spelare\n"Malax, norra",Anna-Maija & Jan K.', "Malax, norra"),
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


@pytest.mark.parametrize(
    "text",
    [
        "Osallistujat\nAino Virta\nEero\nLiisa",
        "Etunimi\tSukunimi\tSeura\nAino\tVirta\tMalax\nEero\t\tMalax\nLiisa",
        "Aino Virta, Eero ja Liisa",
    ],
)
def test_single_players_are_read_under_headings_or_from_one_line(text):
    listed = read_entrants(text, System.ROTATION)
    assert [each.players for each in listed] == [("Aino Virta",), ("Eero",), ("Liisa",)]


@pytest.mark.parametrize(
    ("text", "system"), [("Player 1\nPlayer 2", System.ROTATION), ("Par, Gun\nA, B", System.MONRAD)]
)
def test_a_first_line_of_names_is_no_heading(text, system):
    assert len(read_entrants(text, system)) == 2


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("Aino V\tLiisa N\tMalax\nEero\tOnni\t", ()),
        ("Aino V\tLiisa N\tMalax", ("aino v", "Liisa N")),
        ("Aino V\tLiisa N\tMalax\nEero K\tOnni K\tVörå\nKaj B\tGun B\tSolf", ()),
    ],
)
def test_a_last_column_that_looks_unlike_people_is_the_teams(text, members):
    first = read_entrants(text, System.MONRAD, members=members)[0]
    assert first == Listed(("Aino V", "Liisa N"), "Malax")


def test_a_list_of_pairs_for_single_players_is_told_once_what_to_change():
    with pytest.raises(Refusal, match=r"^These are pairs"):
        read_entrants("Aino & Liisa\nEero & Onni", System.ROTATION)
