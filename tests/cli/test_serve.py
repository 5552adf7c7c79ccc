import io
import socket
import sqlite3
import sys
from contextlib import closing, nullcontext, redirect_stdout
from datetime import timedelta
from queue import SimpleQueue
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from companion.cli import listening, main, serve, welcome
from companion.web.home.owner import start_path
from tests.clocks import set_clock
from tests.drivers import Venue, hearts
from tests.networks import LAPTOP, fit_adapters


@pytest.fixture
def run(installation, monkeypatch):
    """Runs `serve` up to the moment of serving, on a made-up laptop and with no real socket."""

    def pretend(host, port):
        return nullcontext(SimpleNamespace(getsockname=lambda: (host, port)))

    fit_adapters(monkeypatch, LAPTOP)
    monkeypatch.setattr(serve, "listen", pretend)
    monkeypatch.setattr(serve, "run_server", lambda app, listener: None)
    data = ["--data", str(installation.folder)]
    return lambda *arguments, **runner: CliRunner(**runner).invoke(main, [*arguments, *data])


def drawn(url):
    return click.unstyle(welcome.terminal_qr(url))


def one_line(result):
    assert result.exit_code == 1
    (line,) = result.output.splitlines()
    return line


def test_the_terminal_leads_into_the_club_that_played_last(run, installation, venue):
    Venue(installation.database)
    venue.start()
    shown = run("serve", "--host", "0.0.0.0").output
    assert "running at http://192.168.1.23:8000" in shown
    assert drawn(f"http://192.168.1.23:8000{venue.links['player']}") in shown
    assert "join Aino, Eero and friends" in shown
    assert f"http://127.0.0.1:8000{start_path(installation)}" in shown
    assert f"Data folder: {installation.folder}" in shown
    assert "/join/" not in shown


def test_with_no_club_the_code_leads_to_the_front_page(run):
    assert drawn("http://192.168.1.23:8000/") in run("serve", "--host", "0.0.0.0").output


def test_a_later_host_wins_and_loopback_gets_no_code(run):
    shown = run("serve", "--host", "0.0.0.0", "--host", "127.0.0.1").output
    assert "Only this computer can reach it" in shown
    assert "█" not in shown


def test_a_laptop_on_no_network_is_told_so(run, monkeypatch):
    fit_adapters(monkeypatch, {"lo": "127.0.0.1"})
    assert "isn't on a network" in run("serve", "--host", "0.0.0.0").output


def test_a_terminal_without_block_characters_is_sent_to_the_start_page(run):
    result = run("serve", "--host", "0.0.0.0", charset="cp1252")
    assert result.exit_code == 0
    assert "can't draw a QR code" in result.output


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_start_page_opens_only_at_a_desktop_and_unless_declined(run, installation, monkeypatch):
    launched = SimpleQueue()
    monkeypatch.setattr(click, "launch", launched.put)
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    run("serve", "--port", "8001")
    with redirect_stdout(Terminal()):
        for options in (["--port", "8002", "--no-browser"], ["--port", "8003"]):
            main(["serve", *options, "--data", str(installation.folder)], standalone_mode=False)
    assert launched.get(timeout=30) == f"http://127.0.0.1:8003{start_path(installation)}"
    assert launched.empty()


@pytest.mark.parametrize(
    ("platform", "environment", "expected"),
    [
        ("linux", {"DISPLAY": ":0"}, True),
        ("linux", {"WAYLAND_DISPLAY": "wayland-0"}, True),
        ("linux", {}, False),
        ("win32", {}, True),
        ("darwin", {"SSH_CONNECTION": "yes"}, False),
    ],
)
def test_a_desktop_is_told_from_a_remote_shell(platform, environment, expected):
    assert welcome.at_a_desktop(platform, environment) is expected


@pytest.mark.sqlite
def test_serving_makes_the_days_copy(run, installation, venue):
    run("serve")
    assert len(list(installation.folder.glob("backups/daily-*.sqlite3"))) == 1


def test_a_busy_port_gets_one_line_and_leaves_the_data_alone(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        result = CliRunner().invoke(main, ["serve", "--port", port, "--data", str(tmp_path / "d")])
    assert f"Port {port} is in use" in one_line(result)
    assert not (tmp_path / "d").exists()


def test_a_folder_that_cant_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    result = CliRunner().invoke(main, ["serve", "--port", "0", "--data", f"{tmp_path}/file/data"])
    assert "Can't write to the data folder" in one_line(result)


@pytest.mark.sqlite
def test_a_database_from_a_newer_release_gets_one_line(run, installation):
    with closing(sqlite3.connect(installation.database.file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "A newer release of Companion" in one_line(run("serve"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("COMPANION_PUBLIC_URL", "cards.test"),
        ("COMPANION_PUBLIC_URL", "https://cards.test/club"),
        ("COMPANION_PROXIES", "²"),
        ("COMPANION_NEW_CLUBS", "clsoed"),
        ("COMPANION_SECRET_KEY", "secret"),
        ("COMPANION_DATABASE_URL", "mysql://aino:hunter2@localhost/cards"),
        ("COMPANION_DATABASE_URL", "hunter2"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(run, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    line = one_line(run("serve"))
    assert name in line
    assert "hunter2" not in line


def test_clubs_prints_every_link_of_every_club(run, installation, venue):
    other = Venue(installation.database)
    shown = run("clubs", "--port", "8123").output
    for link in (*venue.links.values(), *other.links.values()):
        assert f"http://192.168.1.23:8123{link}\n" in shown
    assert shown.index(other.links["host"]) < shown.index(venue.links["host"])


def test_a_closed_site_gets_its_clubs_from_the_command_line(run, monkeypatch):
    monkeypatch.setenv("COMPANION_PUBLIC_URL", "https://cards.test/")
    monkeypatch.setenv("COMPANION_NEW_CLUBS", "no")
    assert "no clubs" in run("clubs").output
    shown = run("clubs", "--new", "Torstaikerho").output
    assert shown.startswith("Torstaikerho")
    assert shown.count("https://cards.test/join/") == 3
    assert "too long" in run("clubs", "--new", "x" * 999).output


def test_the_version_is_shown():
    assert CliRunner().invoke(main, ["--version"]).output.startswith("Companion, version 1.")


def test_a_clock_that_is_behind_the_games_is_pointed_out(run, venue, monkeypatch):
    venue.start(rows=[hearts(3, 5, 2, 3, queen=1)])
    assert "set its clock" not in run("serve").output
    set_clock(monkeypatch, -timedelta(days=9000))
    assert "set its clock" in run("serve").output


def test_the_console_of_windows_is_told_to_draw_colours_first(run, monkeypatch):
    colorama = SimpleNamespace(just_fix_windows_console=lambda: click.echo("Colours on"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(welcome, "sys", SimpleNamespace(platform="win32", stdout=None))
    assert run("serve").output.startswith("Colours on\nCompanion is running")


@pytest.mark.parametrize(
    ("limits", "raised"),
    [((256, None), [10_240]), ((256, 512), [512]), ((20_000, None), []), ((None, None), [])],
)
def test_open_files_are_raised_within_the_hard_limit_and_never_lowered(monkeypatch, limits, raised):
    resource, asked = pytest.importorskip("resource"), []
    soft, hard = (limit or resource.RLIM_INFINITY for limit in limits)

    def refuse(_kind, pair):
        asked.append(pair)
        raise ValueError("current limit exceeds maximum limit")

    monkeypatch.setattr(resource, "getrlimit", lambda _kind: (soft, hard))
    monkeypatch.setattr(resource, "setrlimit", refuse)
    listening.allow_open_files()
    assert asked == [(limit, hard) for limit in raised]
