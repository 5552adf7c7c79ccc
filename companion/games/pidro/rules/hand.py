"""A played hand of Pidro: the winning bid, and what the bidder's side took."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from companion.engine.cards import SUITS
from companion.engine.rows import Record, only_fields, whole_number, yes_or_no
from companion.engine.violation import Violation
from companion.games.pidro.rules.options import (
    BIDS,
    HAND_POINTS,
    PLAYERS,
    PidroRules,
    may_overcall,
    side_of,
)


class Bid(Struct, frozen=True):
    bidder: int
    bid: int
    overcall: bool = False
    trump: str | None = None

    def as_record(self) -> dict[str, Any]:
        record: dict[str, Any] = {"bidder": self.bidder, "bid": self.bid}
        if self.overcall:
            record["overcall"] = True
        if self.trump:
            record["trump"] = self.trump
        return record


class PidroHand(Struct, frozen=True):
    call: Bid
    taken: int

    @property
    def made(self) -> bool:
        return self.taken >= self.call.bid

    def as_record(self) -> dict[str, Any]:
        return self.call.as_record() | {"taken": self.taken}


def read_bid(record: Mapping[str, object]) -> Bid:
    only_fields(record, "bidder", "bid", "overcall", "trump", "taken")
    trump = record.get("trump")
    if trump is not None and str(trump).upper() not in tuple(SUITS):
        raise Violation("pidro.trumps", "no_such_suit", text=str(trump)[:20])
    return Bid(
        whole_number(record.get("bidder"), "bidder", "pidro.bidding"),
        whole_number(record.get("bid"), "bid", "pidro.bidding"),
        yes_or_no(record.get("overcall"), "overcall", "pidro.overcall"),
        None if trump is None else str(trump).upper(),
    )


def read_hand(record: Mapping[str, object]) -> PidroHand:
    return PidroHand(read_bid(record), whole_number(record.get("taken"), "taken", "pidro.points"))


def check_bid(rules: PidroRules, call: Bid, dealer: int) -> None:
    if not 0 <= call.bidder < PLAYERS:
        raise Violation("pidro.bidding", "no_such_bidder")
    if call.bid not in BIDS:
        raise Violation("pidro.bidding", "bid_range", bid=call.bid, low=BIDS[0], high=BIDS[-1])
    if not call.overcall:
        return
    if call.bid != HAND_POINTS:
        raise Violation("pidro.overcall", "overcall_needs_14", bid=call.bid)
    if not may_overcall(rules, call.bidder, dealer):
        kinds = {
            "dealer": "overcall_dealer_only",
            "anyone": "overcall_first",
            "nobody": "overcall_off",
        }
        seat = call.bidder if rules.overcall == "anyone" else dealer
        raise Violation("pidro.overcall", kinds[rules.overcall], seat=seat)


def taken_under(hand: Record, bid: Record) -> Record:
    """Each side keeps its points, whoever bid."""
    same_side = side_of(hand["bidder"]) == side_of(bid["bidder"])
    return {"taken": hand["taken"] if same_side else HAND_POINTS - hand["taken"]}
