"""What a game adds to the statistics that every game has."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import Struct

from companion.engine.rows import Points
from companion.engine.sheet import Line
from companion.wording.names import Names


class Count(Struct, frozen=True):
    """What one hand adds to a counter of whoever sat in `seat`."""

    seat: int
    name: str
    amount: int = 1


@dataclass(frozen=True)
class Feat:
    """A club record for the highest `figure` in the summary of one player's game."""

    title: str
    figure: Callable[[Any], int]
    least: int = 1


class Deed(NamedTuple):
    """What a side did in a hand. `strength` is its figure, and then whatever breaks a tie."""

    side: int
    strength: tuple[int, ...] = ()


@dataclass(frozen=True)
class Spotlight:
    """A kind of hand for a night's recap, which tells of the one of most strength.

    One with a `mark` needs no strength: it is told every time, and marked in the game's story.
    `icon` names a file in `static/vendor/lucide/`.
    """

    title: str
    icon: str
    find: Callable[[Line], Deed | None]
    tell: Callable[[Line, Names, int], str]
    mark: str = ""


@dataclass(frozen=True)
class Tallies:
    """`count` takes the ruleset, a hand's line and the totals before it.

    `summary` turns a player's counters into what the `feats` and the game's `player.html` read.

    Hands are compared between games that agree on the options in `worth`, and totals between those
    that also agree on `length`. With no `worth`, games must agree on every option. Links to records
    name the options in this order.
    """

    count: Callable[[Any, Line, Points], Iterable[Count]] = lambda ruleset, line, before: ()
    summary: Callable[[Counter[str]], Any] = lambda counts: counts
    feats: Mapping[str, Feat] = field(default_factory=dict)
    spotlights: Mapping[str, Spotlight] = field(default_factory=dict)
    worth: tuple[str, ...] | None = None
    length: tuple[str, ...] = ()
