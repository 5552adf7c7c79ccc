"""What written points tell about a hand of Hearts, and whether any hand gives them."""

from collections.abc import Iterator
from functools import lru_cache

from companion.engine.cards import HEARTS, QUEEN_OF_SPADES, Card
from companion.engine.rows import Points, Written
from companion.engine.violation import Reason, Violation
from companion.games.hearts.rules.hand import HeartsHand, moon_hands
from companion.games.hearts.rules.options import HeartsRules
from companion.games.hearts.rules.scoring import score
from companion.games.hearts.rules.sharing import can_share

# A long history repeats the same few hundred hands, in whatever order the seats have them.
RECURRING = 4096


def judge(rules: HeartsRules, points: Points, totals: Points) -> tuple[Reason, ...]:
    if is_ordinary(rules, points):
        return ()
    moons = moons_scoring(rules, points, totals)
    if not moons:
        raise _what_is_wrong(rules, points)
    first, *others = (score(rules, moon, totals).remarks for moon in moons)
    return first if all(remarks == first for remarks in others) else ()


def moons_scoring(rules: HeartsRules, points: Points, totals: Points) -> list[HeartsHand]:
    # A moon leaves at most three scores: the shooter's, the others' and the bonus taker's.
    if len(set(points)) > 3:
        return []
    # Only a rescue looks at the totals.
    return list(_moons(rules, points, totals if rules.moon == "rescue" else ()))


@lru_cache(maxsize=RECURRING)
def _moons(rules: HeartsRules, points: Points, totals: Points) -> list[HeartsHand]:
    return [
        hand
        for seat in range(rules.players)
        for hand in moon_hands(rules, seat)
        if score(rules, hand, totals).points == points
    ]


def possible_takers(rules: HeartsRules, points: Points, card: Card) -> set[int]:
    """The sides that may have taken a named card, if the points are those of an ordinary hand."""
    takers = set()
    for bonus_side, penalties in _penalties(rules, points):
        if card == rules.bonus_card:
            if bonus_side is not None and can_share(_values(rules), penalties):
                takers.add(bonus_side)
            continue
        for side in set(range(len(points))) - takers:
            if can_share(_values(rules, without=card), _less(penalties, side, rules.worth[card])):
                takers.add(side)
    return takers


def work_out(rules: HeartsRules, points: Points, totals: Points) -> HeartsHand | Written:
    judge(rules, points, totals)
    moons = moons_scoring(rules, points, totals)
    if not is_ordinary(rules, points):
        return moons[0] if len(moons) == 1 else Written(points)
    if moons or rules.partners:
        return Written(points)
    hearts, cards = list(points), {}
    for card, worth in rules.named_cards.items():
        seat, *others = possible_takers(rules, points, card)
        if others:
            return Written(points)
        cards[card] = seat
        hearts[seat] -= worth - (card in HEARTS)
    return HeartsHand(tuple(hearts), cards)


def is_ordinary(rules: HeartsRules, points: Points) -> bool:
    return _is_ordinary(rules, tuple(sorted(points)))


@lru_cache(maxsize=RECURRING)
def _is_ordinary(rules: HeartsRules, points: Points) -> bool:
    return any(can_share(_values(rules), penalties) for _, penalties in _penalties(rules, points))


def _penalties(rules: HeartsRules, points: Points) -> Iterator[tuple[int | None, Points]]:
    """Each place for the bonus card, with the penalty points it leaves, that makes no moon."""
    if sum(points) != rules.hand_total:
        return
    readings: list[tuple[int | None, Points]] = [(None, points)]
    if bonus := rules.bonus_card:
        readings = [(side, _less(points, side, rules.worth[bonus])) for side in range(len(points))]
    for side, penalties in readings:
        if rules.settlements and rules.penalty_total in penalties:
            sweeper = penalties.index(rules.penalty_total)
            if rules.loose_bonus or side in (None, sweeper):
                continue
        yield side, penalties


@lru_cache(maxsize=256)
def _values(rules: HeartsRules, without: Card | None = None) -> Points:
    named = rules.named_cards.items()
    return tuple(worth for card, worth in named if worth > 0 and card != without)


def _less(points: Points, side: int, amount: int) -> Points:
    return (*points[:side], points[side] - amount, *points[side + 1 :])


def _what_is_wrong(rules: HeartsRules, points: Points) -> Violation:
    total, scoring = sum(points), [value for value in points if value]
    bonus = rules.worth[rules.bonus_card] if rules.bonus_card else 0
    if rules.settlements and max(points) > 0:
        swept = sorted(scoring) in ([rules.penalty_total], [bonus, rules.penalty_total])
        if swept or scoring == [rules.hand_total]:
            return Violation("hearts.moon", "moon_backwards", side=points.index(max(points)))
    if scoring in ([-rules.moon_worth], [rules.moon_worth] * (len(points) - 1)):
        if rules.partners:
            return Violation("hearts.partners", "pairs_never_shoot")
        return Violation(
            "hearts.moon", "moon_scored_otherwise" if rules.settlements else "moon_off"
        )
    if total != rules.hand_total:
        return Violation("hearts.points", "wrong_sum", total=total, expected=rules.hand_total)
    if min(points) < bonus:
        side = points.index(min(points))
        return Violation("hearts.points", "impossible_score", side=side, points=min(points))
    queen = rules.worth.get(QUEEN_OF_SPADES, 0)
    if all(max(penalties) < queen for _, penalties in _penalties(rules, points)):
        return Violation("hearts.points", "nobody_has_queen", total=total, points=queen)
    return Violation("hearts.points", "no_such_cards", total=total)
