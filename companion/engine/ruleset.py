"""What a score sheet needs to know about a game. A new game implements this protocol."""

from collections.abc import Mapping
from typing import Any, ClassVar, Protocol, Self

from msgspec import Struct

from companion.engine.declarations import Declaration
from companion.engine.options import Option, Value
from companion.engine.rows import Entry, Points
from companion.engine.violation import Reason, Violation

Sides = tuple[tuple[int, ...], ...]


class Scored(Struct, frozen=True):
    """Points by side, and whatever about them needs explaining."""

    points: Points
    remarks: tuple[Reason, ...] = ()


class Outcome(Struct, frozen=True):
    """Why the game ended and who won, or, with no winners, why it goes on past its limit."""

    winners: tuple[int, ...]
    reason: Reason


class Ruleset(Protocol):
    """One game with its options and number of players settled.

    `tables` are the figures that the game's scorer on the phone is fed with, as JSON.
    """

    name: ClassVar[str]
    known_options: ClassVar[tuple[Option, ...]]
    table_sizes: ClassVar[range]
    lowest_wins: ClassVar[bool]
    declaration: ClassVar[Declaration | None]
    tables: ClassVar[Mapping[str, Any]]

    @classmethod
    def set_up(cls, players: int, options: Mapping[str, object]) -> Self:
        """Raises Violation for an impossible table or combination."""

    def __hash__(self) -> int: ...

    @property
    def players(self) -> int: ...

    @property
    def options(self) -> dict[str, Value]:
        """Every option, defaults included."""

    @property
    def idle_options(self) -> frozenset[str]:
        """The options that make no difference, given the others and the size of the table."""

    @property
    def sides(self) -> Sides:
        """The seats behind each total."""

    @property
    def target(self) -> int | None:
        """None in a game that only its number of hands ends."""

    @property
    def max_hands(self) -> int | None: ...

    def read_hand(self, record: Mapping[str, object]) -> Entry:
        """A played hand from its fields in the game record."""

    def score(self, hand: Entry, totals: Points, dealer: int) -> Scored:
        """Raises Violation for a played hand that can't have happened."""

    def judge_written(self, points: Points, totals: Points) -> tuple[Reason, ...]:
        """Remarks on written points. Raises Violation if no legal hand scores them."""

    def work_out(self, points: Points, totals: Points) -> Entry:
        """The one played hand that scores these points, or a written hand if several do."""

    def add_up(self, totals: Points, scores: Points) -> Scored:
        """The totals after a hand."""

    def outcome(self, totals: Points, hands: int, last: Entry) -> Outcome | None:
        """None while no limit is met."""

    def doubt_final(self, totals: Points) -> Reason | None:
        """Why play alone wouldn't end a game with these totals, if it wouldn't."""

    def doubt_after(self, totals: Points, hands: int) -> Reason | None:
        """Why so many hands wouldn't leave these totals, if they plainly wouldn't."""

    def passing(self, hands: int) -> str | None:
        """Which way cards go once `hands` are played; None in a game that never passes."""


def seat_sides(players: int, *, pairs: bool) -> Sides:
    """
    >>> seat_sides(4, pairs=True)
    ((0, 2), (1, 3))
    """
    if not pairs:
        return tuple((seat,) for seat in range(players))
    half = players // 2
    return tuple((seat, seat + half) for seat in range(half))


def changed(ruleset: Ruleset, options: Mapping[str, Value]) -> Ruleset:
    """Raises Violation for an option that can't change during a game."""
    after = ruleset.set_up(ruleset.players, {**ruleset.options, **options})
    for option in ruleset.known_options:
        differs = after.options[option.name] != ruleset.options[option.name]
        if differs and not option.changes_mid_game:
            raise Violation(option.rule, "option_fixed", option=option.name)
    return after


def house_options(ruleset: Ruleset, *, idle_too: bool = False) -> dict[str, Value]:
    """The options that differ from the standard game. A change of rules may wake an idle one."""
    chosen, idle = ruleset.options, () if idle_too else ruleset.idle_options
    return {
        option.name: chosen[option.name]
        for option in ruleset.known_options
        if chosen[option.name] != option.default and option.name not in idle
    }
