"""Cards, written as rank then suit: `2C`, `TH`, `QS`. The jokers are `XC` and `XD`."""

from companion.engine.violation import Violation

Card = str

RANKS = "23456789TJQKA"
SUITS = "CDHS"
JOKERS = ("XC", "XD")
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
HEARTS = tuple(rank + "H" for rank in RANKS)
QUEEN_OF_SPADES = "QS"
_CARDS = frozenset(DECK + JOKERS)


def read_card(text: str) -> Card:
    """
    >>> read_card("10h")
    'TH'
    """
    card = text.strip().upper().replace("10", "T")
    if card not in _CARDS:
        raise Violation(None, "no_such_card", text=text[:20])
    return card


def suit_of(card: Card) -> str:
    return card[1]


def rank_of(card: Card) -> str:
    return card[0]
