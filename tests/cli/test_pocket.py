import gzip
import json
import re
import subprocess
from random import Random

import pytest
from click.testing import CliRunner

from companion.cli import pocket
from companion.games.registry import GAMES
from tests.drivers import FOUR, hearts
from tests.games.hearts import test_phone_scorer as hearts_hands
from tests.games.phone_scorer import NODE, any_game
from tests.games.pidro import test_phone_scorer as pidro_hands

SCORE = """
    import { readFileSync } from "node:fs";
    const { score } = await import(process.argv[1]);
    console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf-8")).map(score)));
"""


def scored(folder, games):
    command = [NODE, "--input-type=module", "--eval", SCORE, (folder / "score.js").as_uri()]
    done = subprocess.run(command, input=json.dumps(games), text=True, capture_output=True)
    return json.loads(done.stdout)


def write(folder):
    return CliRunner().invoke(pocket.command, [str(folder)])


def test_the_whole_site_weighs_under_300_kb_compressed(pocket_edition):
    files = [path for path in pocket_edition.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes())) for path in files) < 300_000


def test_all_that_it_links_or_keeps_is_in_its_own_folder(pocket_edition):
    linked = re.findall('(?:href|src)="([^"]*)"', (pocket_edition / "index.html").read_text())
    kept = json.loads(re.search("{.*}", (pocket_edition / "worker.js").read_text())[0])["files"]
    manifest = json.loads((pocket_edition / "manifest.webmanifest").read_text())
    assert {*linked, *(icon["src"] for icon in manifest["icons"])} <= set(kept)
    assert [path for path in kept if not (pocket_edition / path).is_file() or path[0] == "/"] == []


@pytest.mark.parametrize(("kind", "hands"), [("hearts", hearts_hands), ("pidro", pidro_hands)])
def test_its_scorer_gives_the_engines_sheets(pocket_edition, kind, hands):
    random = Random(4)
    played = [any_game(random, GAMES[kind].rules, hands.any_hand) for _ in range(100)]
    games = [
        {"game": kind, "players": [None] * game["players"], "rules": game["options"]}
        | {"dealer": game["dealer"], "rows": game["rows"]}
        for game, _sheet in played
    ]
    for (_game, sheet), answer in zip(played, scored(pocket_edition, games), strict=True):
        assert [row["totals"] for row in answer["rows"]] == [[*n.totals] for n in sheet.lines]
        assert answer["winners"] == list(sheet.outcome.winners if sheet.over else ())


def test_its_scorer_names_the_row_and_the_rule_that_a_game_breaks(pocket_edition):
    rows = [hearts(1, 4, 6, 2, queen=0), hearts(1, 4, 6, 1, queen=0)]
    [answer] = scored(pocket_edition, [{"game": "hearts", "players": FOUR, "rows": rows}])
    assert (answer["error"]["row"], answer["error"]["rule"]) == (2, "hearts.points")


def test_it_writes_over_itself_but_not_over_another_site(tmp_path):
    assert write(tmp_path).exit_code == write(tmp_path).exit_code == 0
    (tmp_path / "index.html").write_text("Our family")
    assert "belongs to another site" in write(tmp_path).output
    assert (tmp_path / "index.html").read_text() == "Our family"


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    refused = write(tmp_path / "file" / "site")
    assert refused.exit_code == 1
    assert "Can't write" in refused.output
