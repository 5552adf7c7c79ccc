"""Who took the queen, who stayed clean and who shot the moon, as far as a hand tells."""

from functools import lru_cache

from msgspec import Struct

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


class Takings(Struct, frozen=True):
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
    if rules.moon == "rescue":
        return _written(rules, entry.points, totals)
    # Where the totals don't matter, the same points tell the same at whichever seats they stand.
    seat_at = sorted(range(rules.players), key=entry.points.__getitem__).__getitem__
    took = _written(rules, tuple(sorted(entry.points)), ())
    return Takings(
        took.queen and frozenset(map(seat_at, took.queen)),
        took.clean and frozenset(map(seat_at, took.clean)),
        took.moon and frozenset(map(seat_at, took.moon)),
    )


@lru_cache(maxsize=RECURRING)
def _written(rules: HeartsRules, points: Points, totals: Points) -> Takings:
    readings = [_played(rules, hand) for hand in moons_scoring(rules, points, totals)]
    if is_ordinary(rules, points):
        readings.append(_ordinary(rules, points))
    return Takings(
        _agreed({each.queen for each in readings}),
        _agreed({each.clean for each in readings}),
        _agreed({each.moon for each in readings}),
    )


def _played(rules: HeartsRules, hand: HeartsHand) -> Takings:
    queen = frozenset({hand.cards[QUEEN_OF_SPADES]}) if QUEEN_OF_SPADES in hand.cards else None
    if (seat := shooter(rules, hand)) is not None:
        return Takings(queen, frozenset(), frozenset({seat}))
    clean: frozenset[int] = frozenset()
    if 0 in hand.hearts:
        hit = [seat for card, seat in hand.cards.items() if card in rules.penalty_cards]
        clean = frozenset([n for n, count in enumerate(hand.hearts) if not count and n not in hit])
    return Takings(queen, clean, _no_moon(rules))


@lru_cache(maxsize=RECURRING)
def _ordinary(rules: HeartsRules, points: Points) -> Takings:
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
