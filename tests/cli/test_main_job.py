"""The real command, from names to winner. CI runs this again on an installed wheel."""

import os
import subprocess

import pytest

from tests.server_process import COMPANION, ServerProcess
from tests.wire import hearts_fields

INSTALLED = os.environ.get("COMPANION_TEST_INSTALLED")
COMMAND = [INSTALLED] if INSTALLED else COMPANION


@pytest.fixture
def server(tmp_path, blank_folder):
    """An installed command is left to find the user's data folder by itself."""
    data = [] if INSTALLED else ["--data", blank_folder]
    environment = {**os.environ, "XDG_DATA_HOME": str(tmp_path / "home")}
    command = [*COMMAND, "serve", "--port", "{port}", *data]
    with ServerProcess(command, tmp_path / "log", cwd=tmp_path, env=environment) as running:
        running.folder = tmp_path / "home" / "companion" if INSTALLED else blank_folder
        yield running
    assert running.process.returncode == 0
    assert "Traceback" not in running.output


def play(phone, page, *hands):
    for hand in hands:
        action, hidden = page.form("#entry")
        page = phone.open(action, {**hidden, **hand})
    return phone.sheet(page.path)


def test_both_games_are_scored_from_names_to_winner(server):
    phone = server.phone()
    hearts = play(phone, phone.start_game("hearts"), *[hearts_fields(0, 3, 3, 7, queen=3)] * 5)
    assert (hearts["totals"], hearts["winners"]) == ([0, 15, 15, 100], [0])

    phone = server.phone()
    pidro = play(phone, phone.start_game("pidro"), *[{"bidder": 1, "bid": 8, "taken": 13}] * 5)
    assert (pidro["totals"], pidro["winners"]) == ([5, 65], [1])

    assert f"Data folder: {server.folder}" in server.output
    assert (server.folder / "secret-key").is_file()


def test_the_static_files_translations_and_rules_come_along(server):
    phone = server.phone()
    page = phone.start_game("hearts")
    assets = [tag.get("src") or tag["href"] for tag in page.soup.select("script[src], link[href]")]
    assert {phone.send(path).status for path in assets} == {200}

    for path in (page.path, "/rules"):
        texts = {phone.open(f"{path}?lang={code}").soup.get_text() for code in ("en", "fi", "sv")}
        assert len(texts) == 3, f"{path} isn't translated"


def test_the_pocket_edition_is_written(tmp_path):
    subprocess.run([*COMMAND, "pocket", "site"], cwd=tmp_path, capture_output=True, check=True)
    assert {"index.html", "score.js", "worker.js"} <= set(os.listdir(tmp_path / "site"))


def test_help_describes_every_command():
    shown = subprocess.run([*COMMAND, "--help"], capture_output=True, text=True, check=True).stdout
    listed = dict(line.split(maxsplit=1) for line in shown.partition("Commands:\n")[2].splitlines())
    assert {"serve", "check", "import", "clubs", "backup", "restore"} <= set(listed)
    assert [name for name, summary in listed.items() if summary.endswith("...")] == []
