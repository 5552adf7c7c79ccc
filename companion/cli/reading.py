"""What `check` and `import` share: the file, the flags that explain it, and safe output."""

import io
import sys
import time
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from companion.exchange.importing.files import Contents, read_file
from companion.exchange.record_file import MAX_BYTES
from companion.exchange.spreadsheets import Hints, Question, Unreadable
from companion.games.registry import GAMES

QUIET_SECONDS = 1.0
LONG_FILE_BYTES = 1024 * 1024

_FLAGS = {
    "game": "--game {}",
    "numbers": "--{}",
    "dates": "--dates {}",
    "restarts": "--restarts {}",
}
_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "♣": "C", "♦": "D", "♥": "H", "♠": "S", "×": "x", "·": "|"}
    | {"“": '"', "”": '"', "’": "'", "…": "..."}
)


class CannotRead(click.ClickException):
    exit_code = 2

    def format_message(self) -> str:
        return printable(self.message, sys.stderr)


class Meter:
    """Reports on standard error, about once a second, once a job has proved long."""

    def __init__(self) -> None:
        self._began = self._spoke = time.monotonic()

    def counting(self, text: str) -> Callable[[int, int], None]:
        def count(done: int, games: int) -> None:
            if time.monotonic() - self._spoke > QUIET_SECONDS:
                self.say(f"{text}: {done} of {games} games")

        return count

    def say(self, text: str, *, anyway: bool = False) -> None:
        if anyway or time.monotonic() - self._began > QUIET_SECONDS:
            self._spoke = time.monotonic()
            show(text, err=True)


def spreadsheet_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the flags that say what a spreadsheet can't, which reach the command as `hints`."""

    @click.option(
        "--game",
        type=click.Choice(list(GAMES), case_sensitive=False),
        help="The spreadsheet's game.",
    )
    @click.option(
        "--rule",
        "rules",
        multiple=True,
        metavar="NAME=VALUE",
        help="A house rule of the spreadsheet, such as target=50. May be repeated.",
    )
    @click.option("--totals", is_flag=True, help="The spreadsheet holds running totals.")
    @click.option("--points", is_flag=True, help="The spreadsheet holds each hand's points.")
    @click.option("--finals", is_flag=True, help="The spreadsheet holds games' final scores.")
    @click.option(
        "--restarts",
        type=click.Choice(["round", "game"]),
        help="What begins where the hands' numbers start again.",
    )
    @click.option("--year", type=click.IntRange(1900, 2099), help="For a date such as 20.6.")
    @click.option(
        "--dates",
        type=click.Choice(["day_first", "month_first"]),
        help="How to read a date such as 3/4/2026.",
    )
    @wraps(command)
    def with_hints(game: str | None, rules: list[str], **others: Any) -> None:
        given: list[Any] = [name for name in ("totals", "points", "finals") if others.pop(name)]
        if given[1:]:
            raise click.UsageError(f"Give --{given[0]} or --{given[1]}, not both.")
        said = {name: others.pop(name) for name in ("dates", "year", "restarts")}
        hints = Hints(game, dict(map(_rule, rules)), next(iter(given), None), **said)
        command(hints=hints, **others)

    return with_hints


def read_path(path: Path, hints: Hints, meter: Meter) -> Contents:
    try:
        with path.open("rb") as file:
            too_big = path.stat().st_size > MAX_BYTES
            data = b"" if too_big else file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CannotRead(f"{path} can't be read: {error.strerror}.") from None
    if too_big:
        raise CannotRead(f"{path}: A file may be at most {MAX_BYTES >> 20} MB.")
    meter.say(f"Reading {path}", anyway=len(data) >= LONG_FILE_BYTES)
    try:
        return read_file(data, hints, meter.counting("Checking"))
    except Question as question:
        flags = (_FLAGS[question.hint].format(choice.value) for choice in question.choices)
        raise CannotRead(f"{path}: {question} Say which with {' or '.join(flags)}.") from None
    except Unreadable as error:
        raise CannotRead(f"{path}: {error}") from None


def show(text: str = "", *, err: bool = False) -> None:
    click.echo(printable(text, sys.stderr if err else sys.stdout), err=err)


def printable(text: str, stream: io.TextIOBase | Any) -> str:
    """The text as this stream can carry it, with no control codes from a file among it."""
    encoding = getattr(stream, "encoding", None) or "utf-8"
    text = "".join(c if c.isprintable() or c == "\n" else " " for c in text)
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return text.translate(_PLAIN).encode(encoding, "replace").decode(encoding)
    return text


def _rule(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (equals and name.strip()):
        raise click.BadParameter("write NAME=VALUE, such as target=50.", param_hint="--rule")
    return name.strip().lower(), value
