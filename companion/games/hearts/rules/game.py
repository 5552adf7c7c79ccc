"""Hearts behind the `Ruleset` protocol."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from companion.engine.cards import HEARTS
from companion.engine.declarations import Declaration
from companion.engine.options import Option, Value, defaults_of, with_defaults
from companion.engine.rows import Entry, Points
from companion.engine.ruleset import Outcome, Scored, Sides
from companion.engine.violation import Reason, Violation
from companion.games.hearts.rules import final_totals, scoring, seating, written
from companion.games.hearts.rules.hand import HeartsHand, read_hand
from companion.games.hearts.rules.options import DIAMONDS, OPTIONS, SETTLEMENTS, VALUES, HeartsRules


@dataclass(frozen=True)
class Hearts:
    rules: HeartsRules

    name: ClassVar[str] = "hearts"
    known_options: ClassVar[tuple[Option, ...]] = OPTIONS
    table_sizes: ClassVar[range] = range(min(seating.DEALS), max(seating.DEALS) + 1)
    lowest_wins: ClassVar[bool] = True
    declaration: ClassVar[Declaration | None] = None
    tables: ClassVar[Mapping[str, Any]] = {
        "defaults": defaults_of(OPTIONS),
        "hearts": len(HEARTS),
        "values": VALUES,
        "diamonds": DIAMONDS,
        "settlements": SETTLEMENTS,
        "rotations": {players: deal.rotation for players, deal in seating.DEALS.items()},
    }

    @classmethod
    def set_up(cls, players: int, options: Mapping[str, object]) -> Self:
        if players not in cls.table_sizes:
            raise Violation("hearts.deck", "hearts_table_size", count=players)
        values: dict[str, Any] = with_defaults(OPTIONS, options)
        rules = HeartsRules(players, **values)
        if not seating.has_opposites(players):
            if rules.partners:
                raise Violation("hearts.partners", "pairs_table_size", count=players)
            if rules.passing == "across":
                raise Violation("hearts.passing", "across_table_size", count=players)
        return cls(rules)

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def options(self) -> dict[str, Value]:
        return {option.name: getattr(self.rules, option.name) for option in OPTIONS}

    @property
    def idle_options(self) -> frozenset[str]:
        rules = self.rules
        matters = {
            "moon": not rules.partners,
            "moon_points": rules.settlements,
            "sun": rules.settlements,
            "moon_needs_bonus": rules.settlements and rules.bonus_card,
            "partners": seating.has_opposites(rules.players),
            "draw": seating.stock(rules.players),
            "opening": seating.DEALS[rules.players].lowest_club,
        }
        return frozenset(name for name, does in matters.items() if not does)

    @property
    def sides(self) -> Sides:
        return self.rules.sides

    @property
    def target(self) -> int:
        return self.rules.target

    @property
    def max_hands(self) -> int | None:
        return self.rules.max_hands

    def for_hands(self, hands: int) -> Self:
        """The target is raised, by hundreds, where it could end the game sooner.

        >>> [Hearts.set_up(4, {}).for_hands(hands).target for hands in (4, 8)]
        [100, 200]
        """
        counted = self.set_up(self.players, self.options | {"max_hands": hands})
        most = (hands - 1) * final_totals.worst_hand(self.rules)
        if most < self.target:
            return counted
        return self.set_up(self.players, counted.options | {"target": most // 100 * 100 + 100})

    def read_hand(self, record: Mapping[str, object]) -> HeartsHand:
        return read_hand(record)

    def score(self, hand: Entry, totals: Points, dealer: int) -> Scored:
        assert isinstance(hand, HeartsHand)
        return scoring.score(self.rules, hand, totals)

    def judge_written(self, points: Points, totals: Points) -> tuple[Reason, ...]:
        return written.judge(self.rules, points, totals)

    def work_out(self, points: Points, totals: Points) -> Entry:
        return written.work_out(self.rules, points, totals)

    def add_up(self, totals: Points, scores: Points) -> Scored:
        return scoring.add_up(self.rules, totals, scores)

    def outcome(self, totals: Points, hands: int, last: Entry) -> Outcome | None:
        return scoring.outcome(self.rules, totals, hands)

    def doubt_final(self, totals: Points) -> Reason | None:
        return final_totals.doubt(self.rules, totals)

    def doubt_after(self, totals: Points, hands: int) -> Reason | None:
        return final_totals.doubt_after(self.rules, totals, hands)

    def passing(self, hands: int) -> str:
        return seating.pass_direction(self.rules, hands)
