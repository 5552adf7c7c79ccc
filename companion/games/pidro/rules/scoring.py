"""What a hand of Pidro scores, and when the game ends."""

from functools import cache

from companion.engine.rows import Entry, Points, RuleChange, Written
from companion.engine.ruleset import Outcome, Scored
from companion.engine.violation import Reason, Violation, because
from companion.games.pidro.rules.hand import Bid, PidroHand
from companion.games.pidro.rules.options import (
    BIDS,
    HAND_POINTS,
    OVERCALL_COST,
    PidroRules,
    side_of,
)


def score(rules: PidroRules, hand: PidroHand) -> Scored:
    """Bidders keep what they took if it covers the bid, or lose the bid; defenders keep theirs."""
    call = hand.call
    if not 0 <= hand.taken <= HAND_POINTS:
        raise Violation("pidro.points", "taken_range", taken=hand.taken, total=HAND_POINTS)
    remarks: tuple[Reason, ...] = ()
    if not hand.made:
        bidders = -(OVERCALL_COST if call.overcall else call.bid)
        rule = "pidro.overcall" if call.overcall else "pidro.scoring"
        kind = "overcall_failed" if call.overcall else "bid_failed"
        figures = {"seat": call.bidder, "bid": call.bid, "taken": hand.taken, "points": bidders}
        remarks = (Reason(rule, kind, figures),)
    elif call.overcall:
        bidders = rules.overcall_made
        remarks = (because("pidro.overcall", "overcall_made", seat=call.bidder, points=bidders),)
    else:
        bidders = hand.taken
    scores = (bidders, HAND_POINTS - hand.taken)
    return Scored(scores[::-1] if side_of(call.bidder) else scores, remarks)


@cache
def hands_by_score(rules: PidroRules) -> dict[Points, tuple[PidroHand, ...]]:
    """Every legal hand under its scores, with seats 0 and 1 bidding for their sides."""
    calls = [Bid(side, bid) for side in (0, 1) for bid in BIDS]
    if rules.overcall != "nobody":
        calls += [Bid(side, HAND_POINTS, overcall=True) for side in (0, 1)]
    hands: dict[Points, tuple[PidroHand, ...]] = {}
    for call in calls:
        for taken in range(HAND_POINTS + 1):
            hand = PidroHand(call, taken)
            points = score(rules, hand).points
            hands[points] = (*hands.get(points, ()), hand)
    return hands


def judge_written(rules: PidroRules, points: Points) -> None:
    if points in hands_by_score(rules):
        return
    low, high = sorted(points)
    if low >= 0 and low + high != HAND_POINTS:
        raise Violation("pidro.points", "wrong_sum", total=low + high, expected=HAND_POINTS)
    if high < 0:
        raise Violation("pidro.scoring", "both_failed")
    if -low in BIDS and high <= HAND_POINTS:
        raise Violation("pidro.scoring", "bid_was_made", bid=-low, taken=HAND_POINTS - high)
    impossible = high if high > HAND_POINTS else low
    raise Violation(
        "pidro.scoring", "impossible_score", side=points.index(impossible), points=impossible
    )


def outcome(rules: PidroRules, totals: Points, last: Entry) -> Outcome | None:
    target = rules.target
    if max(totals) < target:
        return None
    home = tuple(side for side, total in enumerate(totals) if total >= target)
    if len(home) == 1:
        return Outcome(home, because("pidro.end", "first_to_target", target=target))
    if isinstance(last, PidroHand):
        bidders = side_of(last.call.bidder)
        return Outcome((bidders,), because("pidro.end", "bidders_first", target=target))
    if isinstance(last, Written):
        able = tuple(side for side, points in enumerate(last.points) if points >= BIDS[0])
        if len(able) == 1:
            return Outcome(able, because("pidro.end", "must_have_bid", target=target))
    highest = tuple(side for side in home if totals[side] == max(totals))
    kind = "both_past_new_target" if isinstance(last, RuleChange) else "bidder_unknown"
    return Outcome(highest, because("pidro.end", kind, target=target))


def doubt_final(rules: PidroRules, totals: Points) -> Reason | None:
    most = rules.target - 1 + max(map(max, hands_by_score(rules)))
    if max(totals) <= most:
        return None
    return because(
        "pidro.end", "far_past_target", total=max(totals), target=rules.target, most=most
    )


def doubt_after(rules: PidroRules, totals: Points, hands: int) -> Reason | None:
    scores = hands_by_score(rules)
    least, most = hands * min(map(min, scores)), hands * max(map(max, scores))
    if far := next((total for total in totals if not least <= total <= most), None):
        return because("pidro.scoring", "total_out_of_reach", total=far, hands=hands)
    if sum(totals) > hands * max(map(sum, scores)):
        return because("pidro.points", "sum_out_of_reach", total=sum(totals), hands=hands)
    return None
