import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.drivers import Phone
from tests.exchange.clubs import HANDS, SLIP, everything, exported, record, written
from tests.seasons import AUTUMN, SPRING, add_season


@pytest.fixture
def run(installation, tmp_path):
    def imported(data, *flags):
        (tmp_path / "file").write_bytes(data)
        arguments = ["import", str(tmp_path / "file"), "--data", str(installation.folder), *flags]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return imported


@pytest.mark.parametrize("date", [None, "2019-11-02"])
def test_an_imported_game_can_be_played_on_at_its_path(run, app, date):
    result = run(record(written(SLIP, date=date)), "--json")
    assert (result.exit_code, "adds up to 24" in result.stderr) == (0, True)
    club, phone = json.loads(result.stdout), Phone(app)
    phone.get(club["links"]["player"])
    hand = {"hearts-0": 13, "hearts-1": 0, "hearts-2": 0, "hearts-3": 0, "QS": 1}
    assert phone.form(club["games"][0], "#entry").submit(hand).status_code == 303
    assert phone.json(club["games"][0]).json["totals"] == [16, 18, 13, 3]


def test_every_import_makes_a_new_club(run):
    first, second = (json.loads(run(record(written(*HANDS)), "--json").stdout) for _ in range(2))
    assert first["links"]["host"] != second["links"]["host"]
    assert first["games"] != second["games"]


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [(record(written(*HANDS), written([1])), 1, "Game 2, row 1"), (b"{}", 2, "no game record")],
)
def test_a_bad_file_stores_nothing(run, database, data, status, cause):
    result = run(data)
    assert (result.exit_code, cause in result.stderr) == (status, True)
    assert not any(everything(database).values())


def test_a_big_file_is_announced_before_the_wait_for_it(run):
    assert run(record(written()) + b" " * 2**20).stderr.startswith("Reading ")


def test_a_long_import_reports_progress_apart_from_its_answer(run):
    result = run(record(*[written()] * 500), "--json")
    assert "Storing 500 games" in result.stderr
    assert len(json.loads(result.stdout)["games"]) == 500


def test_overlapping_seasons_are_named_and_none_is_left_out_in_silence(run, venue):
    add_season(venue, SPRING), add_season(venue, AUTUMN)
    file = json.loads(exported(venue.database, venue.club_id))
    file["club"]["seasons"][1]["first_day"] = SPRING.last_day.isoformat()
    result = run(json.dumps(file).encode())
    assert (result.exit_code, f"overlap another season: {SPRING.name}" in result.stderr) == (
        2,
        True,
    )
