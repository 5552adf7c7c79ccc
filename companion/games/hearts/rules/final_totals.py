"""Whether play could have left a game's totals, where its hands are not known."""

from functools import reduce
from math import gcd
from operator import or_

from companion.engine.rows import Points
from companion.engine.violation import Reason, because
from companion.games.hearts.rules.options import HeartsRules

# A tie can be played off for ever, but a slip of the finger is likelier than more hands than this.
_PLAY_OFF_HANDS = 2


def doubt(rules: HeartsRules, totals: Points) -> Reason | None:
    last_hands = 1 + _PLAY_OFF_HANDS * (rules.tie == "play_on")
    most = rules.target - 1 + last_hands * worst_hand(rules)
    if max(totals) > most:
        return because(
            "hearts.end", "far_past_target", total=max(totals), target=rules.target, most=most
        )
    if min(totals) < 0 and not (_moons(rules, "subtract") or rules.bonus_card):
        return because("hearts.points", "total_below_zero", total=min(totals))
    step = gcd(*_hand_sums(rules), _drop(rules))
    if sum(totals) % step:
        return because("hearts.points", "totals_out_of_step", total=sum(totals), step=step)
    return None


def doubt_after(rules: HeartsRules, totals: Points, hands: int) -> Reason | None:
    if max(totals) > hands * worst_hand(rules):
        return because("hearts.points", "total_out_of_reach", total=max(totals), hands=hands)
    sums = _hand_sums(rules)
    # Bit n is set if the hands so far can add up to n more than their least.
    reached = 1
    for _ in range(hands):
        reached = reduce(or_, (reached << (each - min(sums)) for each in sums))
    over_least = sum(totals) - hands * min(sums)
    digits, drop = f"{reached:b}"[::-1], _drop(rules)
    undropped = range(over_least, len(digits), drop) if drop else [over_least]
    if not any(digits[each] == "1" for each in undropped if 0 <= each < len(digits)):
        return because("hearts.points", "sum_out_of_reach", total=sum(totals), hands=hands)
    return None


def _moons(rules: HeartsRules, way: str) -> list[int]:
    """What a moon can be worth when settled by `add` or by `subtract`. A rescue may be either."""
    allowed = {way, "rescue"}.intersection(rules.settlements)
    return [rules.moon_worth * times for times in range(1, 2 + rules.sun) if allowed]


def worst_hand(rules: HeartsRules) -> int:
    return max([rules.penalty_total, *_moons(rules, "add")])


def _hand_sums(rules: HeartsRules) -> set[int]:
    bonus = rules.worth[rules.loose_bonus] if rules.loose_bonus else 0
    return {
        rules.hand_total,
        *(bonus + worth * (rules.players - 1) for worth in _moons(rules, "add")),
        *(bonus - worth for worth in _moons(rules, "subtract")),
    }


def _drop(rules: HeartsRules) -> int:
    return 0 if rules.drop_to is None else rules.target - rules.drop_to
