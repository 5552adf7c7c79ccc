import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.exchange.event_json import event_json
from companion.exchange.importing.files import read_file

PAIRS = [["Helmi", "Märta"], ["Björn", "Väinö"], ["Ulla", "Sten"]]
SLIP = {"entrants": [0, 1], "totals": [64, 20]}
GAME = {
    "game": "pidro",
    "players": ["Björn", "Helmi", "Väinö", "Märta"],
    "rows": [{"bidder": 1, "bid": 8, "taken": 10}],
}


def cup(table=SLIP, byes=(2,), **fields):
    return {
        "name": "Spring Cup",
        "game": "pidro",
        "system": "swiss",
        "length": 2,
        "seed": 3,
        "entrants": [{"players": players} for players in PAIRS],
        "rounds": [{"tables": [table], "byes": byes}],
    } | fields


def record(*events):
    return json.dumps({"format": 1, "games": [GAME], "events": events}).encode()


def checked(event):
    return event_json(read_file(record(event)).events[0])


@pytest.mark.parametrize(
    ("event", "field"),
    [
        (7, ""),
        (cup(game="whist"), ".game"),
        (cup(rules={"target": 1}), ".rules"),
        (cup(system="ladder"), ".system"),
        (cup(system="rotation"), ".system"),
        (cup(length=True), ".length"),
        (cup(dates=["0001-01-01"]), ".dates[0]"),
        (cup(final={"size": 3}), ".final.size"),
        (cup(final={"size": 2, "rounds": [{"tables": []}]}), ".final.rounds[0].tables"),
        (cup(rounds=[{"tables": []}] * 3), ".rounds"),
        (cup(entrants=[{"players": [f"A{n}", f"B{n}"]} for n in range(257)]), ".entrants"),
        (cup(entrants=[{"players": ["Ulla"]}]), ".entrants[0].players"),
        (cup(entrants=[{"players": ["Ulla", "ULLA"]}]), ".entrants[0].players"),
        (cup(entrants=[{"players": PAIRS[0], "joined": 3, "left": 2}]), ".entrants[0].left"),
        (cup(entrants=[{"players": PAIRS[0], "joined": 2}]), ".rounds[0].tables[0].entrants"),
        (cup(byes=[1]), ".rounds[0].byes"),
        (cup(byes=[3]), ".rounds[0].byes"),
        (cup({"entrants": [0, 1]}), ".rounds[0].tables[0]"),
        (cup(SLIP | {"entrants": [0]}), ".rounds[0].tables[0].entrants"),
        (cup(SLIP | {"totals": [62]}), ".rounds[0].tables[0].totals"),
        (cup(SLIP | {"totals": [62, "3"]}), ".rounds[0].tables[0].totals[1]"),
        (cup(SLIP | {"totals": [62, 62]}), ".rounds[0].tables[0].winner"),
        (cup(SLIP | {"winner": 2}), ".rounds[0].tables[0].winner"),
        (cup({"entrants": [0, 1], "game": 1}), ".rounds[0].tables[0].game"),
    ],
)
def test_a_fault_names_its_field(event, field):
    assert checked(event)["error"]["message"].startswith(f"events[0]{field}: ")


def test_a_game_counts_for_those_who_sat_there_once_it_is_cut_short():
    table = {"entrants": [0, 1], "game": 0}
    waiting, ended = checked(cup(table)), checked(cup(table | {"cut_short": True}))
    assert (waiting["next"], {line["played"] for line in waiting["standings"]}) == (None, {0})
    figures = [(line["entrant"], line["wins"], line["points"]) for line in ended["standings"]]
    assert (figures, ended["next"]["byes"]) == ([(0, 1, 10), (2, 1, 0), (1, 0, 4)], (1,))


def test_an_unknown_field_is_reported():
    (warning,) = read_file(record(cup(SLIP | {"winer": 1}))).warnings
    assert warning.startswith("events[0].rounds[0].tables[0]: “winer”")


def test_check_prints_each_event_and_fails_for_a_bad_one(tmp_path):
    (tmp_path / "cup.json").write_bytes(record(cup(), cup(length=0)))
    result = CliRunner().invoke(main, ["check", str(tmp_path / "cup.json")])
    text = " ".join(result.stdout.split())
    assert result.exit_code == 1
    assert "1 Helmi & Märta 1 64 1 0 44 Better difference: 44 to 0" in text
    assert "Table 1: Helmi & Märta against Ulla & Sten Bye: Björn & Väinö" in text
    assert "! Event 2: events[1].length: " in text
