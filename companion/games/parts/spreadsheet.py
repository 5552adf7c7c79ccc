"""How a game is recognised in people's spreadsheets, and written in Companion's own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.engine.rows import Record

# In English, Finnish and Swedish.
Heading = tuple[str, str, str]
Cells = Mapping[str, int | str | None]
# A number for each side, or None for a blank.
Values = tuple[int | None, ...]


class Detail(NamedTuple):
    """Something written beside a hand's scores: whose it is and its number, as far as it says."""

    side: int | None = None
    number: int | None = None


# Any game's details: a side named for no known reason, a lone number in brackets, a line of words,
# and such a line with nothing but a sign on it.
NAMED, BRACKETED, TALK, ALONE = "named", "bracketed", "talk", "alone"

Jotted = tuple[Values, Mapping[str, Detail]]


class Unclear(Exception):
    """A hand's details don't settle its scores. `str()` says why."""


@dataclass(frozen=True)
class Spreadsheet:
    """Only a game that is `called` something, by that pattern in a title, is ever guessed.

    `details` lists the words, with _ for a space, for each thing that people note about a hand.
    They head columns, and those of the `signs` also stand beside a score. `settle` takes the
    ruleset and a game's hands, and yields their scores.
    `scoring_options` are tried when hands don't fit, and `pairs_option` when headings name pairs.
    `blunders` are the game's own kinds of violation that no slip of the pen explains.

    An export has the game's own `columns` before the note. `write` takes the ruleset and a played
    hand, and gives each side's cells in them, and under `taken` what its cards were worth. `read`
    makes the hand's record again from the row that has any of the game's own cells.
    """

    called: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    signs: tuple[str, ...] = ()
    settle: Callable[[Any, Sequence[Jotted]], Iterable[Values]] = lambda ruleset, hands: ()
    scoring_options: tuple[str, ...] = ()
    pairs_option: str = ""
    blunders: tuple[str, ...] = ()
    columns: Mapping[str, Heading] = field(default_factory=dict)
    write: Callable[[Any, Any], Sequence[Cells]] = lambda ruleset, hand: ()
    read: Callable[[Cells], Record] = dict
