"""`companion check`."""

import json
from dataclasses import replace
from pathlib import Path

import click

from companion.cli.event_text import event_lines
from companion.cli.reading import Meter, read_path, show, spreadsheet_options
from companion.cli.sheet_text import fault_text, sheet_lines
from companion.exchange.event_json import event_json
from companion.exchange.importing.files import Contents
from companion.exchange.record import BadGame
from companion.exchange.sheet_json import game_json
from companion.exchange.spreadsheets import Hints


@click.command("check")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the sheets as JSON.")
@spreadsheet_options
def command(file: Path, as_json: bool, hints: Hints) -> None:
    """Score a game record or a spreadsheet, and store nothing.

    FILE is JSON, CSV, TSV, XLSX or ODS. Exits with 0 if every hand is legal, 1 if one is flagged
    or breaks a rule or an event is wrong, and 2 if the file can't be read.
    """
    contents = read_path(file, replace(hints, needs_dates=False), Meter())
    if as_json:
        games = [game_json(game) for game in contents.games]
        scored = {"games": games, "events": [event_json(event) for event in contents.events]}
        click.echo(json.dumps(scored | {"how": contents.how, "warnings": contents.warnings}))
        for warning in contents.warnings:
            show(f"Warning: {warning}", err=True)
    else:
        _show_sheets(contents)
    if contents.faults or contents.bad_events or any(game.flags for game in contents.legal):
        raise SystemExit(1)


def _show_sheets(contents: Contents) -> None:
    if contents.is_spreadsheet:
        show("\n".join(contents.how) + "\n")
    for index, game in enumerate(contents.games, 1):
        if isinstance(game, BadGame):
            show(f"! {fault_text(index, game)}\n")
        else:
            show("\n".join(sheet_lines(index, game)) + "\n")
    for index, event in enumerate(contents.events, 1):
        show("\n".join(event_lines(index, event)) + "\n")
    for warning in contents.warnings:
        show(f"Warning: {warning}")
    counts = {
        "Games": len(contents.games),
        "Flagged hands": sum(game.flags for game in contents.legal),
        "Games that break a rule": len(contents.faults),
    }
    show(" ".join(f"{label}: {count}." for label, count in counts.items()))
