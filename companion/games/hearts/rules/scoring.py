"""What a hand of Hearts scores, and when the game ends."""

from operator import add

from companion.engine.rows import Points
from companion.engine.ruleset import Outcome, Scored
from companion.engine.violation import Violation, because
from companion.games.hearts.rules.hand import HeartsHand, check_cards, points_taken, shooter
from companion.games.hearts.rules.options import HeartsRules


def score(rules: HeartsRules, hand: HeartsHand, totals: Points) -> Scored:
    check_cards(rules, hand)
    seat = shooter(rules, hand)
    _check_moon_marks(rules, hand, seat)
    if seat is not None:
        return _score_moon(rules, hand, seat, totals)
    scores = taken = points_taken(rules, hand)
    if rules.partners:
        scores = tuple(sum(taken[seat] for seat in side) for side in rules.sides)
    if rules.bonus_card and rules.settlements and rules.penalty_total in taken:
        seat = taken.index(rules.penalty_total)
        spoilt = because("hearts.diamond", "moon_spoilt", seat=seat, card=rules.bonus_card)
        return Scored(scores, (spoilt,))
    return Scored(scores)


def _check_moon_marks(rules: HeartsRules, hand: HeartsHand, seat: int | None) -> None:
    chooses = seat is not None and len(rules.settlements) > 1
    if chooses and not hand.moon:
        raise Violation("hearts.moon", "moon_choice_needed")
    if hand.moon and not chooses:
        raise Violation("hearts.moon", "no_moon" if seat is None else "moon_choice_not_offered")
    if not hand.sun:
        return
    if not rules.sun:
        raise Violation("hearts.moon", "sun_not_played")
    if seat is None:
        raise Violation("hearts.moon", "no_moon")
    if rules.bonus_card and hand.cards[rules.bonus_card] != seat:
        raise Violation("hearts.moon", "sun_without_bonus", card=rules.bonus_card)


def _score_moon(rules: HeartsRules, hand: HeartsHand, seat: int, totals: Points) -> Scored:
    worth = rules.moon_worth * (2 if hand.sun else 1)
    bonus = [0] * rules.players
    if card := rules.loose_bonus:
        bonus[hand.cards[card]] = rules.worth[card]
    added = tuple(extra + worth * (other != seat) for other, extra in enumerate(bonus))
    subtracted = tuple(extra - worth * (other == seat) for other, extra in enumerate(bonus))

    way = hand.moon or rules.moon
    if way == "rescue":
        after = add_up(rules, totals, added).points
        if max(after) < rules.target or after[seat] == min(after):
            way = "add"
    remark = because("hearts.moon", f"moon_{way}", seat=seat, points=worth, sun=hand.sun)
    return Scored(added if way == "add" else subtracted, (remark,))


def add_up(rules: HeartsRules, totals: Points, scores: Points) -> Scored:
    """A side that the hand moves to exactly the target may drop from it."""
    if (drop_to := rules.drop_to) is None:
        return Scored(tuple(map(add, totals, scores)))
    after, remarks = [], []
    for side, (total, points) in enumerate(zip(totals, scores, strict=True)):
        if points and total + points == rules.target:
            after.append(drop_to)
            remarks.append(
                because("hearts.end", "drop", side=side, target=rules.target, to=drop_to)
            )
        else:
            after.append(total + points)
    return Scored(tuple(after), tuple(remarks))


def outcome(rules: HeartsRules, totals: Points, hands: int) -> Outcome | None:
    if max(totals) >= rules.target:
        highest = totals.index(max(totals))
        reason = because("hearts.end", "target_reached", side=highest, target=rules.target)
    elif rules.max_hands is not None and hands >= rules.max_hands:
        reason = because("hearts.end", "hands_played", count=hands)
    else:
        return None
    lowest = tuple(side for side, total in enumerate(totals) if total == min(totals))
    if len(lowest) > 1 and rules.tie == "play_on":
        return Outcome((), because("hearts.winner", "tie_played_off", total=min(totals)))
    return Outcome(lowest, reason)
