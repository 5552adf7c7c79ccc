"""What the spreadsheet reader is told, and what it answers."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion.engine.options import Value
from companion.engine.rows import Entry, Row
from companion.wording.language import _

Numbers = Literal["points", "totals", "finals"]
DateOrder = Literal["day_first", "month_first"]
Players = tuple[str | None, ...]


@dataclass(frozen=True)
class Hints:
    """What a spreadsheet can't say. `options` are spelt as on the command line.

    In a file with both games, an option goes to the game that has it. `year` is for dates that
    lack one, and 0 if it isn't known. `restarts` is what begins where hand numbers start again.
    `roles` says what a column holds, or that it or a row is `out`. `starts` says whether a game
    starts at a hand, `days` dates a game, and `cells` retypes what is written at a place.

    Without `needs_dates`, a date that reads both ways gives a warning instead of a question. So
    does a missing year, unless it `asks`.
    """

    game: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    numbers: Numbers | None = None
    dates: DateOrder | None = None
    needs_dates: bool = field(default=True, compare=False)
    asks: bool = field(default=False, compare=False)
    year: int | None = None
    restarts: Literal["round", "game"] | None = None
    roles: Mapping["Place", str] = field(default_factory=dict)
    starts: Mapping["Place", bool] = field(default_factory=dict)
    days: Mapping["GameKey", dt.date] = field(default_factory=dict)
    cells: Mapping[tuple["Place", str], str] = field(default_factory=dict)


class Place(NamedTuple):
    """A cell, a row, a column or a whole worksheet, counted from 1. Text has no `worksheet`."""

    worksheet: str = ""
    row: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        if self.row and self.column:
            spot = _("cell %(cell)s") % {"cell": f"{column_letters(self.column)}{self.row}"}
        elif self.row:
            spot = _("row %(row)d") % {"row": self.row}
        elif self.column:
            spot = _("column %(column)s") % {"column": column_letters(self.column)}
        else:
            return _("worksheet “%(sheet)s”") % {"sheet": self.worksheet} if self.worksheet else ""
        if not self.worksheet:
            return spot
        return _("worksheet “%(sheet)s”, %(spot)s") % {"sheet": self.worksheet, "spot": spot}

    def says(self, message: str) -> str:
        """The message, led by this place."""
        spot = str(self)
        return f"{spot[0].upper()}{spot[1:]}: {message}" if spot else message


# Where a game begins, and how many others begin there before it.
GameKey = tuple[Place, int]


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, rest = divmod(column - 1, 26)
        letters = chr(ord("A") + rest) + letters
    return letters


@dataclass(frozen=True)
class ReadRow:
    """A written hand, or a row that is no hand. `players` is set where the seats change.

    `played` is the hand that scores the written points, where the spreadsheet tells it in full.
    """

    row: Row
    place: Place
    players: Players | None = None
    played: Entry | None = None


@dataclass(frozen=True)
class ReadGame:
    """`players` go by seat, with None for a guest. `options` holds only those that were chosen."""

    kind: str
    players: Players
    date: dt.date | None
    options: Mapping[str, Value]
    rows: tuple[ReadRow, ...]
    place: Place


@dataclass(frozen=True)
class Reading:
    """`how` and `warnings` are whole sentences. `numbers` is None where the tables differ."""

    games: tuple[ReadGame, ...]
    how: tuple[str, ...]
    warnings: tuple[str, ...]
    numbers: Numbers | None


class Unreadable(Exception):
    """`str()` gives the place and the cause. A file that `has_cells` can be put right by hints."""

    has_cells = False

    def __init__(self, cause: str, place: Place | None = None) -> None:
        super().__init__(place.says(cause) if place else cause)
        self.cause = cause
        self.place = place


class Choice(NamedTuple):
    value: str
    label: str


class Question(Unreadable):
    """Setting the field of `Hints` named by `hint` to the value of a choice would settle it."""

    def __init__(
        self,
        cause: str,
        place: Place | None,
        hint: Literal["game", "numbers", "dates", "year", "restarts"],
        choices: tuple[Choice, ...],
    ) -> None:
        super().__init__(cause, place)
        self.hint = hint
        self.choices = choices
