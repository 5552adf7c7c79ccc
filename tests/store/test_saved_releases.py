"""What every earlier release saved must open in this one, with the night of `saved_release`."""

import json
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import version

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from companion.cli import main
from companion.club.links import Role, link_path
from companion.club.seasons import seasons_of
from companion.store.installation import DATABASE_FILE
from companion.store.models import Club, Game, HouseRules, Night, RuleNote
from companion.store.schema import metadata
from companion.store.sheets import sheet_of
from tests.drivers import Phone, words
from tests.store.saved_release import RELEASES

SAVED = sorted(RELEASES.glob("*.sqlite3"))
WAYS_IN = [pytest.param("open", marks=pytest.mark.sqlite), "restore", "import"]


@pytest.fixture
def brought_in(blank_folder, way, saved):
    if way == "open":
        blank_folder.mkdir()
        shutil.copy(saved, blank_folder / DATABASE_FILE)
    else:
        file = saved.with_suffix(".json") if way == "import" else saved
        result = CliRunner().invoke(main, [way, str(file), "--data", str(blank_folder)])
        assert result.exit_code == 0, result.output


@pytest.mark.usefixtures("brought_in")
@pytest.mark.parametrize("way", WAYS_IN)
@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.stem)
def test_a_saved_club_is_all_there_and_plays_on(app, database, saved):
    with database.session() as db:
        club = db.scalars(select(Club)).one()
        in_order = select(Game).join(Night).order_by(Night.date, Game.position)
        imported, jack, won, live = db.scalars(in_order)
        assert sheet_of(imported).totals == (16, 9, 19, 8)
        assert (club.name, jack.night.notes) == ("Mökkikerho", "It snowed.")
        assert sheet_of(jack).totals == (19, 5, 33, 68)
        assert (jack.rows[0].corrected, len(jack.rows), len(jack.live_rows)) == (True, 5, 4)
        assert (sheet_of(won).totals, sheet_of(won).over) == ((65, 5), True)
        assert live.bid == {"bidder": 2, "bid": 10}
        assert db.scalars(select(HouseRules)).one().options["diamond"] == "jack"
        assert club.default_rules["hearts"]["diamond"] == "jack"
        assert db.scalars(select(RuleNote.text)).one() == "The shooter makes the coffee."
        seasons = [each.name for each in seasons_of(db, club.id)]
        assert seasons == ([] if saved.stem == "1.0.0" else ["Spring 2026"])

    phone = Phone(app)
    phone.get(link_path(club, Role.PLAYER))
    assert "Väinö" in words(phone.get(f"/c/{club.id}/standings?game=pidro"))
    assert "Liisa" in words(phone.get(f"/g/{jack.id}/log"))
    phone.form(f"/g/{live.id}", "#entry").submit({"bidder": 2, "bid": 10, "taken": 12})
    assert phone.json(f"/g/{live.id}").json["totals"] == [19, -7]


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.stem)
def test_a_saved_spreadsheet_gives_the_same_sheets(saved, ending):
    result = CliRunner().invoke(main, ["check", str(saved.with_suffix(ending)), "--json"])
    _, jack, won, live = json.loads(result.stdout)["games"]
    assert (result.exit_code, jack["date"], jack["totals"]) == (0, "2026-03-14", [19, 5, 33, 68])
    assert (won["totals"], won["winners"], live["totals"]) == ([65, 5], [0], [7, -9])
    assert won["players"] == ["Aino", "Åsa", "Liisa", "Väinö"]


def test_this_release_has_been_saved():
    saved = RELEASES / f"{version('companion')}.sqlite3"
    assert saved in SAVED, "run python -m tests.store.saved_release"
    assert (saved.with_suffix("") / DATABASE_FILE).exists()
    assert len(json.loads(saved.with_suffix(".json").read_bytes())["games"]) == 4
    with closing(sqlite3.connect(f"{saved.as_uri()}?immutable=1", uri=True)) as connection:
        for name in metadata.tables:
            assert connection.execute(f"SELECT 1 FROM {name}").fetchall(), f"{name} is empty"
