"""A played hand of Hearts: who took what."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from companion.engine.cards import HEARTS, Card, read_card
from companion.engine.rows import Points, only_fields, whole_number, whole_numbers, yes_or_no
from companion.engine.violation import Violation
from companion.games.hearts.rules.options import HeartsRules


class HeartsHand(Struct, frozen=True):
    """`hearts` counts all thirteen by seat; `cards` gives the seat that took each named card."""

    hearts: Points
    cards: Mapping[Card, int]
    moon: str | None = None
    sun: bool = False

    def as_record(self) -> dict[str, Any]:
        record: dict[str, Any] = {"hearts": list(self.hearts), "cards": dict(self.cards)}
        if self.moon:
            record["moon"] = self.moon
        if self.sun:
            record["sun"] = True
        return record


def read_hand(record: Mapping[str, object]) -> HeartsHand:
    only_fields(record, "hearts", "cards", "moon", "sun")
    takers, moon = record.get("cards"), record.get("moon")
    if not isinstance(takers, Mapping | None):
        raise Violation("hearts.points", "cards_not_a_map")
    cards: dict[Card, int] = {}
    for text, seat in (takers or {}).items():
        card = read_card(str(text))
        if card in cards:
            raise Violation("hearts.points", "card_taken_twice", card=card)
        cards[card] = whole_number(seat, card, "hearts.points")
    if moon is not None and moon not in ("add", "subtract"):
        raise Violation("hearts.moon", "moon_choice_needed")
    return HeartsHand(
        whole_numbers(record.get("hearts"), "hearts", "hearts.points"),
        cards,
        None if moon is None else str(moon),
        yes_or_no(record.get("sun"), "sun", "hearts.moon"),
    )


def check_cards(rules: HeartsRules, hand: HeartsHand) -> None:
    """Every scoring card was taken by exactly one player."""
    rule = "hearts.points"
    if len(hand.hearts) != rules.players:
        raise Violation(rule, "seat_count", count=len(hand.hearts), players=rules.players)
    if min(hand.hearts) < 0:
        raise Violation(rule, "negative_hearts", seat=hand.hearts.index(min(hand.hearts)))
    for card, seat in hand.cards.items():
        if card not in rules.named_cards:
            raise Violation(rule, "card_not_named", card=card)
        if not 0 <= seat < rules.players:
            raise Violation(rule, "card_at_empty_seat", card=card)
    count = sum(hand.hearts)
    if count != len(HEARTS):
        kind = "hearts_missing" if count < len(HEARTS) else "hearts_over"
        raise Violation(rule, kind, count=count, off=abs(count - len(HEARTS)))
    for card in rules.named_cards:
        if card not in hand.cards:
            raise Violation(rule, "card_missing", card=card)
    if rules.named_hearts:
        _check_named_hearts(rules, hand)


def _check_named_hearts(rules: HeartsRules, hand: HeartsHand) -> None:
    for seat in sorted({hand.cards[card] for card in rules.named_hearts}):
        if (count := hand.hearts[seat]) < (named := named_hearts(hand.cards, seat)):
            raise Violation("hearts.points", "too_few_hearts", seat=seat, count=count, named=named)


def named_hearts(cards: Mapping[Card, int], seat: int) -> int:
    return sum(card in HEARTS and taker == seat for card, taker in cards.items())


def points_taken(rules: HeartsRules, hand: HeartsHand) -> Points:
    """What each seat's cards are worth, before any moon."""
    points = list(hand.hearts)
    for card, seat in hand.cards.items():
        points[seat] += rules.worth[card] - (card in rules.named_hearts)
    return tuple(points)


def shooter(rules: HeartsRules, hand: HeartsHand) -> int | None:
    """The seat that shot the moon, if these rules have one."""
    if not rules.settlements or len(HEARTS) not in hand.hearts:
        return None
    seat = hand.hearts.index(len(HEARTS))
    needed = (taker for card, taker in hand.cards.items() if card != rules.loose_bonus)
    return seat if all(taker == seat for taker in needed) else None


def moon_hands(rules: HeartsRules, seat: int) -> list[HeartsHand]:
    """Every legal way for this seat to shoot the moon, the plainest first."""
    hearts = tuple(len(HEARTS) * (other == seat) for other in range(rules.players))
    cards = dict.fromkeys(rules.named_cards, seat)
    hands = []
    for way in rules.settlements:
        moon = way if len(rules.settlements) > 1 else None
        hands.append(HeartsHand(hearts, cards, moon))
        if bonus := rules.loose_bonus:
            others = (other for other in range(rules.players) if other != seat)
            hands += [HeartsHand(hearts, cards | {bonus: other}, moon) for other in others]
        if rules.sun:
            hands.append(HeartsHand(hearts, cards, moon, sun=True))
    return hands
