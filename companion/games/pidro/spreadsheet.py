"""Pidro in spreadsheets. An export has the bid on the row of the side that bid."""

from collections.abc import Iterator, Mapping, Sequence

from companion.engine.rows import Record
from companion.games.parts.spreadsheet import (
    BRACKETED,
    NAMED,
    TALK,
    Cells,
    Detail,
    Jotted,
    Spreadsheet,
    Unclear,
    Values,
)
from companion.games.pidro.rules.game import Pidro
from companion.games.pidro.rules.hand import Bid, PidroHand
from companion.games.pidro.rules.options import BIDS, HAND_POINTS, side_of
from companion.games.pidro.rules.scoring import score
from companion.wording.language import _

_SLIP = 3


def _write(game: Pidro, hand: PidroHand) -> list[Cells]:
    call = hand.call
    bidders = hand.as_record() | {"bidder": call.bidder + 1, "overcall": int(call.overcall) or None}
    sides: list[Cells] = [bidders, {"taken": HAND_POINTS - hand.taken}]
    return sides[::-1] if side_of(call.bidder) else sides


def _read(cells: Cells) -> Record:
    seat, overcall = cells["bidder"], cells["overcall"]
    return {
        **cells,
        "bidder": seat - 1 if isinstance(seat, int) else None,
        "overcall": isinstance(overcall, int) and overcall != 0,
    }


def _settle(game: Pidro, hands: Sequence[Jotted]) -> Iterator[Values]:
    """Where a sheet has the points taken, a failed bid shows only by the bid beside them."""
    written = [[value or 0 for value in values] for values, _details in hands]
    runs_up = sum(sum(points) > HAND_POINTS + _SLIP for points in written) * 4 > len(written)
    has_minuses = min(map(min, written)) < 0
    for values, details in hands:
        yield values if runs_up or TALK in details else _scores(game, values, details, has_minuses)


def _scores(game: Pidro, values: Values, details: Mapping[str, Detail], minuses: bool) -> Values:
    points = [value or 0 for value in values]
    bid = details.get("bid") or details.get("bidder") or details.get(BRACKETED, Detail())
    named = (
        details.get(name, Detail()).side for name in ("bidder", "bid", "failed", BRACKETED, NAMED)
    )
    side = next((side for side in named if side is not None), None)
    taken = (details.get("taken") or details.get("points") or Detail()).number
    if min(points) < 0 or not ("failed" in details or bid.number):
        return values
    if side is None or bid.number is None or bid.number not in BIDS:
        if "failed" in details or not minuses:
            raise Unclear(_("To tell whether this bid failed, the bid and its side are needed."))
        return values
    if any(points):
        # Some write a failed side's points as nothing.
        taken = points[side] or HAND_POINTS - points[1 - side]
        if taken >= bid.number or (minuses and sum(points) != HAND_POINTS):
            return values
        return (-bid.number, values[1]) if side == 0 else (values[0], -bid.number)
    if taken is None or not 0 <= taken <= HAND_POINTS:
        raise Unclear(_("The points that the bidders took are missing."))
    return score(game.rules, PidroHand(Bid(side, bid.number), taken)).points


SPREADSHEET = Spreadsheet(
    called=r"\b(pidro|pedro|pitro)",
    details={
        "bidder": "bidder bidders declarer tarjoaja huutaja budgivare bjudare",
        "bid": """bid bids bidding tarjous tarjosi huuto huusi lupaus lupasi bud budet bjöd rop
            ropade""",
        "taken": "taken made took otetut otti saatu saadut sai tagna tog fick",
        "trump": "♥ ♦ ♣ ♠ trump trumps suit valtti maa trumf färg",
        "failed": "set failed nurin kaatui pieleen håla hål hålade",
    },
    signs=("trump", "failed"),
    settle=_settle,
    blunders=("both_failed",),
    columns={
        "bidder": ("Bidder's seat", "Tarjoajan paikka", "Budgivarens plats"),  # from 1
        "bid": ("Bid", "Tarjous", "Bud"),
        "overcall": ("14 over 14", "14 päälle", "14 över 14"),  # 1, or empty
        "trump": ("Trumps", "Valtti", "Trumf"),  # C, D, H or S; empty where not known
    },
    write=_write,
    read=_read,
)
