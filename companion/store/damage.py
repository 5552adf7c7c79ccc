"""Damage to the database. It is marked in the data folder, and nothing is saved until it's gone."""

import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from json import JSONDecodeError
from pathlib import Path

from msgspec import DecodeError

from companion.store.folder import backups_in, holding
from companion.store.soundness import damage_in, newest_first, sound_ones
from companion.store.sqlite_file import damage_mark
from companion.store.unusable import Trouble, Unusable, trouble_of


class Damaged(Unusable):
    """The message says how to restore."""


@dataclass(frozen=True)
class Damage:
    """`backup` is the newest sound one, if there is any and it has been `looked` for."""

    file: Path
    cause: str
    backup: Path | None = None
    looked: bool = True

    @property
    def command(self) -> str:
        return command_line(self.file.parent, "restore", self.backup or "FILE")

    @property
    def salvage_command(self) -> str:
        return command_line(self.file.parent, "salvage")

    def __str__(self) -> str:
        if self.backup or not self.looked:
            which = "the newest sound" if self.backup else "a"
            cure = (
                "The salvage command keeps what can still be read. "
                f"To bring back {which} backup, run: {self.command}"
            )
        else:
            cure = (
                "There is no sound backup in the data folder. If you have one elsewhere, use the "
                f"restore command. To keep what can still be read, run: {self.salvage_command}"
            )
        return (
            f"{self.file} is damaged ({self.cause}), so nothing can be saved or backed up. "
            "To start afresh, stop Companion and move the data folder away, or name a new one "
            f"with --data. {cure}"
        )


def command_line(folder: Path, *words: str | Path) -> str:
    """For another terminal, where this one's virtual environment won't be active."""
    by_name = shutil.which("companion") and "VIRTUAL_ENV" not in os.environ
    python = [] if by_name else [sys.executable, "-m"]
    line = [*python, "companion", *map(str, words), "--data", str(folder)]
    return subprocess.list2cmdline(line) if os.name == "nt" else shlex.join(line)


def known_damage(file: Path | None) -> Damage | None:
    """Only reads the mark, so it costs next to nothing. `file` is None on PostgreSQL."""
    if file is None:
        return None
    try:
        noted = damage_mark(file).read_text("utf-8", errors="replace")
    except OSError:
        return None
    cause, whole, name = noted.partition("\n")
    backup = backups_in(file.parent) / name if name else None
    if whole and (backup is None or backup.exists()):
        return Damage(file, cause, backup)
    return Damage(file, cause or "a check failed", looked=False)


def note_damage(file: Path, cause: str) -> Damage:
    """A disk that takes no mark takes no hands either."""
    with suppress(OSError):
        damage_mark(file).touch()
    copies = newest_first(backups_in(file.parent).glob("*.sqlite3"))
    # What a restore replaced was not wanted, and what was salvaged may lack old games.
    copies.sort(key=lambda copy: copy.name.startswith(("before-restore", "salvaged")))
    backup = next(sound_ones(copies), None)
    with suppress(OSError), damage_mark(file).open("r+", encoding="utf-8") as mark:
        mark.write(f"{cause}\n{backup.name if backup else ''}")
        mark.truncate()
    return Damage(file, cause, backup)


def may_mean_damage(error: BaseException) -> bool:
    """It may as well come from another file, or from one that a restore has since replaced."""
    garbled = isinstance(error, DecodeError | JSONDecodeError | UnicodeDecodeError)
    return garbled or trouble_of(error) is Trouble.DAMAGE


def full_account(file: Path) -> Damage | None:
    """What the mark says, or if that is not all, what a check finds."""
    known = known_damage(file)
    return known if known and known.looked else examine(file)


@contextmanager
def naming_damage(file: Path | None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        with suppress(OSError, sqlite3.Error):
            if file and may_mean_damage(error) and (damage := full_account(file)):
                raise Damaged(str(damage)) from None
        raise


def examine(file: Path) -> Damage | None:
    """Reads the whole file, and marks or clears it."""
    with judging(file):
        if cause := damage_in(file):
            return note_damage(file, cause)
        with suppress(OSError):
            damage_mark(file).unlink()
        return None


@contextmanager
def judging(file: Path) -> Iterator[None]:
    """Keeps a check and a restore apart, or the old file's damage would be laid on the new one."""
    with ExitStack() as stack:
        # Where no lock can be made, no mark can.
        with suppress(Unusable):
            stack.enter_context(holding(file.parent, "damage-lock"))
        yield
