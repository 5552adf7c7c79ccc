"""What a game adds to a blank score sheet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Column:
    """Its `choices` are printed on every row, to be ringed. Without any, it is written in."""

    title: str
    choices: Sequence[str] = ()


@dataclass(frozen=True)
class Paper:
    """`columns` come before the scores, given a ruleset and the seats' letters.

    `reminders` are a few short sentences under a ruleset, of which the first checks a hand.
    """

    columns: Callable[[Any, Sequence[str]], list[Column]] = lambda ruleset, letters: []
    reminders: Callable[[Any], list[str]] = lambda ruleset: []
