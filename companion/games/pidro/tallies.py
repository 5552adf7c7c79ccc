"""Bids taken, made and failed, for the statistics."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.engine.rows import Points, Written
from companion.engine.sheet import Line
from companion.games.parts.tallies import Count, Deed, Feat, Spotlight, Tallies
from companion.games.pidro.rules.game import Pidro
from companion.games.pidro.rules.hand import PidroHand
from companion.games.pidro.rules.options import BIDS, side_of
from companion.games.pidro.words import WORDS
from companion.wording.formats import number
from companion.wording.language import N_
from companion.wording.names import Names

_MADE = {bid: f"made_{bid}" for bid in BIDS}
_FAILED = {bid: f"failed_{bid}" for bid in BIDS}


class Bids(NamedTuple):
    taken: int
    made: int


class Bidding:
    """A player's bids, and the points that their side `won` and `lost` on them.

    `untold` counts the hands that don't tell who bid.
    """

    def __init__(self, counts: Counter[str]) -> None:
        self.by_size: dict[int, Bids] = {}
        self.taken = self.made = 0
        for bid in BIDS:
            made, failed = counts.get(_MADE[bid], 0), counts.get(_FAILED[bid], 0)
            if made or failed:
                self.by_size[bid] = Bids(made + failed, made)
                self.taken += made + failed
                self.made += made
        self.won, self.lost, self.untold = counts["won"], counts["lost"], counts["untold"]

    @property
    def average(self) -> float:
        return sum(bid * bids.taken for bid, bids in self.by_size.items()) / self.taken

    @property
    def highest_made(self) -> int:
        return max((bid for bid, bids in self.by_size.items() if bids.made), default=0)


def _count(game: Pidro, line: Line, before: Points) -> Iterator[Count]:
    hand = line.row.entry
    if isinstance(hand, PidroHand):
        seat, bid, made = hand.call.bidder, hand.call.bid, hand.made
        yield Count(seat, _MADE[bid] if made else _FAILED[bid])
        yield Count(seat, "won" if made else "lost", abs(line.scores[side_of(seat)]))
    else:
        yield from (Count(seat, "untold") for seat in range(game.players))


def _bold_bid(line: Line) -> Deed | None:
    hand = line.row.entry
    if isinstance(hand, PidroHand) and hand.made and hand.call.bid > BIDS[0]:
        return Deed(side_of(hand.call.bidder), (hand.call.bid, hand.call.overcall))
    return None


def _tell_bold_bid(line: Line, names: Names, side: int) -> str:
    return f"{WORDS.describe(line.row.entry, names)}."


def _failed_bid(line: Line) -> Deed | None:
    """A minus in written points is a failed bid too, unless it is in doubt or a ruling."""
    entry, lost = line.row.entry, -min(line.scores)
    written = isinstance(entry, Written) and not (line.flag or line.row.note)
    if lost > 0 and (written or isinstance(entry, PidroHand)):
        return Deed(line.scores.index(-lost), (lost, max(line.scores)))
    return None


def _tell_failed_bid(line: Line, names: Names, side: int) -> str:
    entry = line.row.entry
    what = names.sides[side] if isinstance(entry, Written) else WORDS.describe(entry, names)
    return f"{what}: {number(line.scores[side])}."


TALLIES = Tallies(
    count=_count,
    summary=Bidding,
    feats={
        "highest_bid": Feat(N_("Highest bid made"), lambda bidding: bidding.highest_made),
        "bids_made": Feat(N_("Most bids made in a game"), lambda bidding: bidding.made, least=2),
        "bids_lost": Feat(N_("Most points lost on bids in a game"), lambda bidding: bidding.lost),
    },
    spotlights={
        "bold": Spotlight(N_("Boldest bid made"), "flame", _bold_bid, _tell_bold_bid),
        "failed": Spotlight(
            N_("Costliest failed bid"), "trending-down", _failed_bid, _tell_failed_bid
        ),
    },
    worth=(),
    length=("target",),
)
