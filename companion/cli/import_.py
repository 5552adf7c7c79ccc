"""`companion import`."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from companion.cli.data import data_option, opened
from companion.cli.reading import Meter, read_path, show, spreadsheet_options
from companion.cli.sheet_text import fault_text, flag_text
from companion.club.links import Role, link_path
from companion.exchange.importing.files import Contents
from companion.exchange.importing.storing import import_as_club
from companion.exchange.sheet_json import game_json
from companion.exchange.spreadsheets import Hints
from companion.limits import Refusal

MANY_GAMES = 500


@contextmanager
def _not_seeking_cycles() -> Iterator[None]:
    """A file's millions of objects are all needed to the end, so the search would find nothing."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print the links and games as JSON.")
@spreadsheet_options
@_not_seeking_cycles()
def command(file: Path, data: Path | None, as_json: bool, hints: Hints) -> None:
    """Make a new club from a game record, an export or a spreadsheet.

    Flagged hands come along as written. A game that breaks a rule stops the import, with exit
    status 1, and a file that can't be read with 2. Either way nothing is stored.
    """
    meter = Meter()
    contents = read_path(file, hints, meter)
    if contents.faults:
        for index, fault in contents.faults:
            show(fault_text(index, fault), err=True)
        if as_json:
            errors = [game_json(fault)["error"] | {"game": n} for n, fault in contents.faults]
            click.echo(json.dumps({"error": errors[0], "errors": errors}))
        raise click.ClickException("Nothing was imported.")
    _warn(contents)
    with opened(data) as installation:
        count = len(contents.games)
        meter.say(f"Storing {count} games", anyway=count >= MANY_GAMES)
        try:
            progress = meter.counting("Statistics"), meter.counting("Storing")
            done = import_as_club(installation.database, contents, file.name, *progress)
        except Refusal as refusal:
            show(str(refusal), err=True)
            raise click.ClickException("Nothing was imported.") from None
    links = {role.key: link_path(done.club, role) for role in sorted(Role, reverse=True)}
    if as_json:
        games = [f"/g/{game_id}" for game_id in done.game_ids]
        click.echo(json.dumps({"club": done.club.id, "links": links, "games": games}))
        return
    show("\n".join(contents.how))
    show(f"Imported {count} {'game' if count == 1 else 'games'} into a new club.")
    show("Open one of its links after the address that `companion serve` prints:")
    for role, path in links.items():
        show(f"  {role:<7}{path}")


def _warn(contents: Contents) -> None:
    for warning in contents.warnings:
        show(f"Warning: {warning}", err=True)
    for index, game in enumerate(contents.legal, 1):
        for note in game.notes:
            show(f"Game {index}: {note}", err=True)
        for line, players in zip(game.sheet.lines, game.seatings, strict=True):
            if line.flag:
                text = flag_text(line.flag, game.names_of(players))
                show(f"Game {index}, hand {line.number} is flagged: {text}", err=True)
        if game.late and not contents.is_spreadsheet:
            show(f"Game {index} goes on after it ended. Those rows are not counted.", err=True)
