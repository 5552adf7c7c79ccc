"""Pidro behind the `Ruleset` protocol."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from companion.engine.declarations import Declaration
from companion.engine.options import Option, Value, defaults_of, with_defaults
from companion.engine.rows import Entry, Points, Written
from companion.engine.ruleset import Outcome, Scored, Sides, seat_sides
from companion.engine.violation import Reason, Violation
from companion.games.pidro.rules import scoring
from companion.games.pidro.rules.hand import PidroHand, check_bid, read_bid, read_hand, taken_under
from companion.games.pidro.rules.options import (
    BIDS,
    HAND_POINTS,
    OPTIONS,
    OVERCALL_COST,
    PLAYERS,
    PidroRules,
)


@dataclass(frozen=True)
class Pidro:
    rules: PidroRules

    players: ClassVar[int] = PLAYERS
    sides: ClassVar[Sides] = seat_sides(PLAYERS, pairs=True)
    max_hands: ClassVar[None] = None
    name: ClassVar[str] = "pidro"
    known_options: ClassVar[tuple[Option, ...]] = OPTIONS
    table_sizes: ClassVar[range] = range(PLAYERS, PLAYERS + 1)
    lowest_wins: ClassVar[bool] = False
    declaration: ClassVar[Declaration | None] = Declaration(
        ("bidder", "bid", "overcall", "trump"),
        read_bid,
        lambda game, call, dealer: check_bid(game.rules, call, dealer),
        optional=("trump",),
        retold=taken_under,
    )
    tables: ClassVar[Mapping[str, Any]] = {
        "defaults": defaults_of(OPTIONS),
        "total": HAND_POINTS,
        "bids": list(BIDS),
        "overcallCost": OVERCALL_COST,
    }

    @classmethod
    def set_up(cls, players: int, options: Mapping[str, object]) -> Self:
        if players != PLAYERS:
            raise Violation("pidro.teams", "pidro_table_size", count=players)
        values: dict[str, Any] = with_defaults(OPTIONS, options)
        return cls(PidroRules(**values))

    @property
    def options(self) -> dict[str, Value]:
        return {option.name: getattr(self.rules, option.name) for option in OPTIONS}

    @property
    def idle_options(self) -> frozenset[str]:
        return frozenset({"overcall_made"} if self.rules.overcall == "nobody" else ())

    @property
    def target(self) -> int:
        return self.rules.target

    def read_hand(self, record: Mapping[str, object]) -> PidroHand:
        return read_hand(record)

    def score(self, hand: Entry, totals: Points, dealer: int) -> Scored:
        assert isinstance(hand, PidroHand)
        check_bid(self.rules, hand.call, dealer)
        return scoring.score(self.rules, hand)

    def judge_written(self, points: Points, totals: Points) -> tuple[Reason, ...]:
        scoring.judge_written(self.rules, points)
        return ()

    def work_out(self, points: Points, totals: Points) -> Entry:
        """Points never show which partner bid, so the hand stays written."""
        scoring.judge_written(self.rules, points)
        return Written(points)

    def add_up(self, totals: Points, scores: Points) -> Scored:
        return Scored((totals[0] + scores[0], totals[1] + scores[1]))

    def outcome(self, totals: Points, hands: int, last: Entry) -> Outcome | None:
        return scoring.outcome(self.rules, totals, last)

    def doubt_final(self, totals: Points) -> Reason | None:
        return scoring.doubt_final(self.rules, totals)

    def doubt_after(self, totals: Points, hands: int) -> Reason | None:
        return scoring.doubt_after(self.rules, totals, hands)

    def passing(self, hands: int) -> None:
        return None
