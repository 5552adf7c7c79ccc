"""`companion export`."""

import datetime as dt
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click
from sqlalchemy.orm import Session

from companion.cli.data import data_option, in_one_line, using, warn_of_damage
from companion.cli.reading import printable, show
from companion.club.directory import clubs_by_use
from companion.club.nights import find_night
from companion.club.titles import club_title
from companion.exchange.exporting.formats import MEDIA_TYPES, SEPARATORS, export_pieces
from companion.exchange.exporting.scope import Scope, find_scope
from companion.store.folder import data_folder
from companion.store.models import Club
from companion.store.reading import as_it_is, up_to_date
from companion.wording.language import LANGUAGES, speaking


@click.command("export")
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@data_option
@click.option("--club", metavar="NAME", help="Its name or id. Needed if there are several.")
@click.option("--night", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="One night only.")
@click.option("--game", metavar="ID", help="One game only: its id, or its address.")
@click.option(
    "--format",
    "form",
    type=click.Choice(list(MEDIA_TYPES), case_sensitive=False),
    help="By default, what FILE's ending says, or else json.",
)
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES)),
    default="en",
    show_default=True,
    help="The language of a spreadsheet's headings.",
)
@click.option(
    "--separator",
    type=click.Choice(list(SEPARATORS)),
    help="For CSV. By default, the one that Excel expects in that language.",
)
def command(
    file: Path | None,
    data: Path | None,
    club: str | None,
    night: dt.datetime | None,
    game: str | None,
    form: str | None,
    language: str,
    separator: str | None,
) -> None:
    """Write a club, a night or a game to FILE, or to standard output.

    JSON is complete, and `companion import` makes the same club from it.
    """
    file = None if file == Path("-") else file
    form = form or _format_of(file)
    if night and game:
        raise click.UsageError("Give --night or --game, not both.")
    if form == "xlsx" and file is None and sys.stdout.isatty():
        raise click.UsageError("A workbook can't be shown here. Name a FILE to write it to.")
    with (
        in_one_line(),
        as_it_is(data_folder(data)) as stored,
        using(stored),
        up_to_date(stored) as database,
        database.session() as db,
    ):
        scope = _scope(db, club, night.date() if night else None, game)
        with speaking(language):
            pieces = export_pieces(db, scope, form, separator)
            if file:
                _write(file, pieces)
            else:
                for piece in pieces:
                    click.echo(_escaped(piece) if form == "json" else piece, nl=False)
    warn_of_damage(stored)
    if file:
        show(f"Wrote {file}.", err=True)


def _write(file: Path, pieces: Iterator[bytes]) -> None:
    try:
        with file.open("wb") as opened:
            try:
                opened.writelines(pieces)
            except BaseException:
                # Half a CSV would look like a whole one.
                with suppress(OSError):
                    opened.truncate(0)
                raise
    except OSError as error:
        raise _failure(f"{file} can't be written: {error.strerror}.") from None


def _escaped(record: bytes) -> bytes:
    """The same JSON in ASCII, as PowerShell 5 reads output in the console's code page."""
    return re.sub(rb"[\x80-\xff]+", lambda run: json.dumps(run[0].decode())[1:-1].encode(), record)


def _format_of(file: Path | None) -> str:
    ending = file.suffix[1:].lower() if file else ""
    if ending and ending not in MEDIA_TYPES:
        raise click.UsageError("Name a .json, .csv or .xlsx FILE, or give --format.")
    return ending or "json"


def _scope(db: Session, name: str | None, day: dt.date | None, game: str | None) -> Scope:
    clubs = [club for club, _last_used in clubs_by_use(db)]
    if not clubs:
        raise _failure("There are no clubs here yet.")
    named = [
        club
        for club in clubs
        if name is None or name.casefold() in (club.id, club_title(db, club).casefold())
    ]
    if game:
        game_id = game.rpartition("/g/")[2].partition("/")[0]
        for club in named if game_id.isascii() and game_id.isalnum() else ():
            if scope := find_scope(db, club, game_id=game_id):
                return scope
        raise _failure(f"There is no game {game}.")
    if len(named) != 1:
        raise _failure(f"Choose one of the clubs with --club:\n{_listed(db, named or clubs)}")
    night = find_night(db, named[0], day) if day else None
    if day and not night:
        raise _failure(f"The club has no night on {day}.")
    return Scope(named[0], night)


def _listed(db: Session, clubs: list[Club]) -> str:
    return "\n".join(f"  {club.id}  {club_title(db, club)}" for club in clubs)


def _failure(message: str) -> click.ClickException:
    return click.ClickException(printable(message, sys.stderr))
