"""Hearts' options, and what they make each card worth."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from functools import cached_property

from companion.engine.cards import HEARTS, Card
from companion.engine.options import Option, choice
from companion.engine.ruleset import Sides, seat_sides

_ONE_EACH = dict.fromkeys(HEARTS, 1)

VALUES: dict[str, dict[Card, int]] = {
    "standard": _ONE_EACH | {"QS": 13},
    "high_hearts": _ONE_EACH | {"TH": 2, "JH": 2, "QH": 2, "KH": 2, "AH": 3, "QS": 13},
    "three_spades": _ONE_EACH | {"QS": 8, "KS": 6, "AS": 4},
    "no_queen": _ONE_EACH,
    "spot": {card: face for face, card in enumerate(HEARTS, 2)} | {"QS": 60},
}
DIAMONDS: dict[str, dict[Card, int]] = {
    "none": {},
    "jack": {"JD": -10},
    "ten": {"TD": -10},
    "ten_penalty": {"TD": 10},
}
# The ways in which each moon rule lets a moon be settled.
SETTLEMENTS: dict[str, tuple[str, ...]] = {
    "add": ("add",),
    "rescue": ("rescue",),
    "subtract": ("subtract",),
    "choice": ("add", "subtract"),
    "none": (),
}

OPTIONS = (
    choice("values", "hearts.points", *VALUES),
    choice("diamond", "hearts.diamond", *DIAMONDS),
    choice("moon_needs_bonus", "hearts.diamond", True, False),
    choice("moon", "hearts.moon", *SETTLEMENTS, changes_mid_game=True),
    Option("moon_points", "hearts.moon", None, span=(1, 1000), changes_mid_game=True),
    choice("sun", "hearts.moon", False, True, changes_mid_game=True),
    Option(
        "target",
        "hearts.end",
        100,
        span=(10, 10000),
        changes_mid_game=True,
        suggestions=(("values", "spot", 500),),
    ),
    Option("max_hands", "hearts.end", None, span=(1, 200), changes_mid_game=True),
    choice("on_target", "hearts.end", "ends", "halves", "zero", changes_mid_game=True),
    choice("tie", "hearts.winner", "shared", "play_on", changes_mid_game=True),
    choice("partners", "hearts.partners", False, True),
    choice("passing", "hearts.passing", "rotate", "none", "left", "right", "across"),
    choice("opening", "hearts.opening", "lowest_club", "left_of_dealer"),
    choice("draw", "hearts.draw", "winner_first", "at_once"),
    choice("queen_breaks", "hearts.breaking", False, True),
    choice("first_trick_points", "hearts.first-trick", False, True),
)


@dataclass(frozen=True)
class HeartsRules:
    players: int
    values: str
    diamond: str
    moon_needs_bonus: bool
    moon: str
    moon_points: int | None
    sun: bool
    target: int
    max_hands: int | None
    on_target: str
    tie: str
    partners: bool
    passing: str
    opening: str
    draw: str
    queen_breaks: bool
    first_trick_points: bool

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """The rules are part of the key to every hand that is remembered."""
        return hash(astuple(self))

    @cached_property
    def sides(self) -> Sides:
        return seat_sides(self.players, pairs=self.partners)

    @cached_property
    def worth(self) -> Mapping[Card, int]:
        """Every card that scores."""
        return VALUES[self.values] | DIAMONDS[self.diamond]

    @cached_property
    def named_cards(self) -> Mapping[Card, int]:
        """The scoring cards whose taker a hand names: all but the one-point hearts."""
        return {card: worth for card, worth in self.worth.items() if worth != 1}

    @cached_property
    def named_hearts(self) -> frozenset[Card]:
        return frozenset(self.named_cards).intersection(HEARTS)

    @cached_property
    def penalty_cards(self) -> frozenset[Card]:
        return frozenset(card for card, worth in self.worth.items() if worth > 0)

    @cached_property
    def bonus_card(self) -> Card | None:
        return next((card for card, worth in self.worth.items() if worth < 0), None)

    @cached_property
    def penalty_total(self) -> int:
        return sum(self.worth[card] for card in self.penalty_cards)

    @cached_property
    def hand_total(self) -> int:
        """What an ordinary hand's scores add up to."""
        return sum(self.worth.values())

    @property
    def moon_worth(self) -> int:
        return self.moon_points or self.penalty_total

    @cached_property
    def drop_to(self) -> int | None:
        """Where a side goes from exactly the target, if that doesn't end the game."""
        return {"halves": self.target // 2, "zero": 0}.get(self.on_target)

    @cached_property
    def settlements(self) -> tuple[str, ...]:
        """Empty where nobody can shoot the moon."""
        return () if self.partners else SETTLEMENTS[self.moon]

    @property
    def loose_bonus(self) -> Card | None:
        """The bonus card, where a moon doesn't need it and it scores on top of one."""
        return None if self.moon_needs_bonus else self.bonus_card
