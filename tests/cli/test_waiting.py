"""Phones waiting on real servers, each a process of its own."""

import os
import select
import signal
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.store import watching
from companion.store.database import open_game
from companion.store.folder import CHECKOUT
from companion.store.installation import open_installation
from companion.store.topics import GAME
from tests.conftest import POSTGRESQL
from tests.drivers import Venue, hearts
from tests.gateway import SOON_SECONDS, until
from tests.server_process import ServerProcess, serving
from tests.wire import hearts_fields

HAND = hearts(3, 5, 2, 3, queen=1)
UVICORN = [sys.executable, "-m", "uvicorn", "companion.asgi:app", "--port", "{port}"]
GUNICORN = [sys.executable, "-m", "gunicorn", "companion.wsgi:app", "--no-control-socket"]
# They would hang up on a phone that is silent for a few seconds, and these don't connect again.
UVICORN += ["--timeout-keep-alive", "130"]
GUNICORN += ["--keep-alive", "130"]


def hosted(command, installation, log):
    environment = os.environ | {"COMPANION_DATA": str(installation.folder)}
    return ServerProcess(command, log, env=environment)


def is_unanswered(phone):
    return not select.select([phone.connection.sock], [], [], 0.3)[0]


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl+C to the whole console")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_stopping_answers_the_waiting_phones_and_waits_for_nobody(
    installation, venue, tmp_path, name
):
    game = venue.start()
    with serving(installation.folder, tmp_path / "log") as server:
        phones = [server.phone(venue.links["watch"]).wait_on(game) for _ in range(5)]
        stalled = server.phone(venue.links["host"]).connection
        stalled.request(
            "POST",
            f"/c/{venue.club_id}/import/file",
            headers={
                "Content-Length": "500000",
                "Content-Type": "application/x-www-form-urlencoded",
            },
        )
        assert is_unanswered(phones[0])
        before = server.output
        server.process.send_signal(getattr(signal, name))
        assert server.process.wait(20) == 0
        assert [phone.answer().status for phone in phones] == [204] * 5
        assert server.output == before


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl+C to the whole console")
def test_ctrl_c_does_not_wait_for_a_long_job(installation, tmp_path):
    script = (
        "import time; from companion.web.core import site; from companion.cli import main\n"
        "site.render_template = lambda *_, **__: print('begun', flush=True) or time.sleep(600)\n"
        "main()"
    )
    serve = ["serve", "--port", "{port}", "--data", installation.folder]
    with ServerProcess([sys.executable, "-c", script, *serve], tmp_path / "log") as server:
        server.phone().ask("/language")
        until(lambda: "begun" in server.output)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
        assert "Traceback" not in server.output


def test_a_hosted_site_hears_of_other_servers_and_of_commands(installation, venue, tmp_path):
    game, data = venue.start(), ["--data", str(installation.folder)]
    with (
        hosted([*UVICORN, "--workers", "2"], installation, tmp_path / "log") as site,
        serving(installation.folder, tmp_path / "other") as other,
    ):
        phones = [site.phone(venue.links["watch"]).wait_on(game) for _ in range(4)]
        assert is_unanswered(phones[0])
        scorer = other.phone(venue.links["player"])
        action, hidden = scorer.open(f"/g/{game}").form("#entry")
        scorer.open(action, hidden | hearts_fields(1, 4, 6, 2, queen=0))
        assert [phone.answer().headers["Game-Version"] for phone in phones] == ["2"] * 4

        CliRunner().invoke(main, ["backup", str(tmp_path / "backup"), *data])
        phones[0].ask(f"/g/{game}/live?version=2&era=", headers={"Prefer": "wait=50"})
        assert is_unanswered(phones[0])
        assert CliRunner().invoke(main, ["restore", str(tmp_path / "backup"), *data]).exit_code == 0
        assert phones[0].answer().status == 200

        assert is_unanswered(phones[1].wait_on(game))
        site.process.terminate()
        site.process.wait(20)
        assert phones[1].answer().status == 204
    assert "/join/[token]" in site.output
    assert venue.links["watch"] not in site.output
    assert "Traceback" not in site.output


def test_gunicorn_answers_at_once(installation, venue, tmp_path):
    pytest.importorskip("gunicorn")
    game, command = venue.start(), [*GUNICORN, "--bind", "127.0.0.1:{port}", "--threads", "2"]
    with hosted(command, installation, tmp_path / "log") as site:
        phone = site.phone(venue.links["watch"]).wait_on(game)
        phone.connection.sock.settimeout(SOON_SECONDS)
        reply = phone.answer()
    assert reply.status == 204
    assert "access/" not in str(reply.headers)


@pytest.fixture
def restart_postgresql(monkeypatch):
    """A server of its own, as other tests are using theirs."""
    if not POSTGRESQL:
        pytest.skip("about PostgreSQL alone")
    obey = (
        'echo "$COMPANION_TEST_POSTGRESQL"; '
        'while read -r _; do sh -c "$COMPANION_TEST_RESTART_POSTGRESQL"; echo $?; done'
    )
    command = [CHECKOUT / ".ci/with-postgresql", "sh", "-c", obey]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as own:
        monkeypatch.setenv("COMPANION_DATABASE_URL", own.stdout.readline().strip())

        def restart():
            print(file=own.stdin, flush=True)
            assert own.stdout.readline() == "0\n"

        yield restart


def test_waits_outlast_a_restart_of_postgresql(restart_postgresql, tmp_path, monkeypatch):
    """The watcher of this process is left with only its listening to go by."""
    monkeypatch.setattr(watching, "LOOK_EVERY_SECONDS", 10 * SOON_SECONDS)
    with (
        closing(open_installation(tmp_path / "data").database) as database,
        closing(open_installation(tmp_path / "data").database) as elsewhere,
        serving(tmp_path / "data", tmp_path / "log") as server,
    ):
        venue, watcher = Venue(elsewhere), watching.Watcher(database)
        game = venue.start()
        phone = server.phone(venue.links["watch"]).wait_on(game)
        assert is_unanswered(phone)
        watcher.start()
        until(lambda: watcher.writes)
        restart_postgresql()
        for _ in range(2):
            woken, writes = threading.Event(), watcher.writes
            with database.session() as db:
                stamp = GAME.stamp(open_game(db, game))
            with watcher.watching([stamp], writes, woken.set):
                venue.play(game, HAND)
                assert woken.wait(SOON_SECONDS)
            assert phone.answer().status == 200
            phone.wait_on(game)
        watcher.stop()
        assert "Traceback" not in server.output
