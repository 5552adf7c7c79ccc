"""Runs the sections, and prints a Markdown table. docs/reference/speed.md gives the method."""

import os
import platform
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import (
    big_club,
    busy_import,
    events,
    idle,
    load,
    moving,
    picture,
    server,
    sheets,
    weight,
    written,
)
from benchmarks.rig import FULL, QUICK, Rig
from companion.store.folder import CHECKOUT

SECTIONS = {
    "save": server.save,
    "poll": server.poll,
    "load": load.on_a_laptop,
    "hosted": load.hosted,
    "idle": idle.requests,
    "table": big_club.table_screen,
    "history": big_club.history,
    "correction": big_club.correction,
    "undated": big_club.undated,
    "import": moving.importing,
    "big-import": moving.importing_the_most,
    "big-export": moving.exporting,
    "busy-import": busy_import.longest_wait,
    "sheets": sheets.reading,
    "draw": events.draws,
    "event": events.loading,
    "picture": picture.drawing,
    "weight": weight.game_page,
    "start": server.start,
    "written": written.written_points,
}


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--quick", is_flag=True, help="Small and short: shows only that the benchmark runs.")
def main(sections, quick):
    """Measure each speed target beside its baseline. A miss is reported, and is no failure."""
    for name in [name for name in os.environ if name.startswith("COMPANION_")]:
        if name != "COMPANION_CHROMIUM":
            del os.environ[name]
    click.echo(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n"
    )
    click.echo("| measure | Companion | baseline | target | met |\n" + "| --- " * 5 + "|")
    # The system's temporary folder may be in memory, where a commit would cost nothing.
    with TemporaryDirectory(prefix=".bench-", dir=CHECKOUT) as scratch:
        rig = Rig(Path(scratch), QUICK if quick else FULL)
        for name in sections or SECTIONS:
            for figure in SECTIONS[name](rig):
                click.echo(figure.as_row())


main(prog_name="scripts/bench")
