"""Who took the queen, who stayed clean and who shot the moon, as far as a hand tells."""

from functools import lru_cache
from typing import NamedTuple

from companion.engine.cards import QUEEN_OF_SPADES
from companion.engine.rows import Entry, Points, Written
from companion.games.hearts.rules.hand import HeartsHand, shooter
from companion.games.hearts.rules.options import HeartsRules
from companion.games.hearts.rules.written import (
    RECURRING,
    is_ordinary,
    moons_scoring,
    possible_takers,
)

Who = frozenset[int] | None


class Takings(NamedTuple):
    """Each is the seats that did it, or None if the hand doesn't tell or the rules lack it.

    A clean seat took no penalty card in a hand without a moon.
    """

    queen: Who = None
    clean: Who = None
    moon: Who = None


def takings(rules: HeartsRules, entry: Entry, totals: Points) -> Takings:
    """`totals` are those before the hand. Written points tell what all their readings agree on."""
    if isinstance(entry, HeartsHand):
        return _played(rules, entry)
    if not isinstance(entry, Written) or rules.partners:
        return Takings()
    readings = [_played(rules, hand) for hand in moons_scoring(rules, entry.points, totals)]
    if is_ordinary(rules, entry.points):
        if not readings:
            return _ordinary(rules, entry.points)
        readings.append(_ordinary(rules, entry.points))
    return Takings(
        _agreed({each.queen for each in readings}),
        _agreed({each.clean for each in readings}),
        _agreed({each.moon for each in readings}),
    )


def _played(rules: HeartsRules, hand: HeartsHand) -> Takings:
    queen = frozenset({hand.cards[QUEEN_OF_SPADES]}) if QUEEN_OF_SPADES in hand.cards else None
    if (seat := shooter(rules, hand)) is not None:
        return Takings(queen, frozenset(), frozenset({seat}))
    hit = {seat for card, seat in hand.cards.items() if card in rules.penalty_cards}
    heartless = frozenset(seat for seat, count in enumerate(hand.hearts) if not count)
    return Takings(queen, heartless - hit, _no_moon(rules))


def _ordinary(rules: HeartsRules, points: Points) -> Takings:
    seat_at = sorted(range(len(points)), key=points.__getitem__).__getitem__
    queen, clean, moon = _in_rising_order(rules, tuple(sorted(points)))
    return Takings(
        queen and frozenset(map(seat_at, queen)), clean and frozenset(map(seat_at, clean)), moon
    )


@lru_cache(maxsize=RECURRING)
def _in_rising_order(rules: HeartsRules, points: Points) -> Takings:
    queen: Who = None
    if QUEEN_OF_SPADES in rules.named_cards:
        takers = possible_takers(rules, points, QUEEN_OF_SPADES)
        queen = _agreed({frozenset({seat}) for seat in takers})
    bonuses = [(-1, 0)]
    if card := rules.bonus_card:
        bonuses = [(seat, rules.worth[card]) for seat in possible_takers(rules, points, card)]
    clean: set[Who] = {
        frozenset(seat for seat, score in enumerate(points) if score == worth * (seat == taker))
        for taker, worth in bonuses
    }
    return Takings(queen, _agreed(clean), _no_moon(rules))


def _no_moon(rules: HeartsRules) -> Who:
    return frozenset() if rules.settlements else None


def _agreed(answers: set[Who]) -> Who:
    return answers.pop() if len(answers) == 1 else None
