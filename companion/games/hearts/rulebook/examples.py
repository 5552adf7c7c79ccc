"""The examples of Hearts."""

from collections.abc import Callable
from dataclasses import replace

from companion.engine.cards import HEARTS, Card, rank_of, suit_of
from companion.engine.rows import Points
from companion.games.hearts.rules import seating
from companion.games.hearts.rules.game import Hearts
from companion.games.hearts.rules.hand import HeartsHand, shooter
from companion.games.hearts.rules.options import HeartsRules
from companion.games.hearts.rules.play import RANK_ORDER, Turn, legal_cards, take_trick
from companion.games.parts.examples import (
    FACE_DOWN,
    PLAYERS,
    Example,
    Spread,
    cards,
    playable,
    scored,
)
from companion.wording.formats import card_face, number
from companion.wording.language import _

_TRICK = cards("9D KD AS 4H 3D 6D")


def card_values(rules: HeartsRules) -> Spread:
    return valued(rules, tuple(rules.worth))


def valued(rules: HeartsRules, some: tuple[Card, ...]) -> Spread:
    return Spread(some, notes={card: number(rules.worth.get(card, 0)) for card in some})


def _deck(rules: HeartsRules) -> Example:
    deal = seating.DEALS[rules.players]
    clubs = [card for card in deal.deck if suit_of(card) == "C"]
    clubs.sort(key=lambda card: RANK_ORDER.index(rank_of(card)), reverse=True)
    spreads = [Spread(tuple(clubs), _("Highest first"), deal.added)]
    if deal.taken_out:
        spreads.append(Spread(deal.taken_out, _("Taken out")))
    return Example(tuple(spreads))


def _passing(rules: HeartsRules) -> Example:
    hand = cards("4C 9C 6D 3S KS AS AH")
    going = () if seating.pass_direction(rules, 0) == "none" else hand[-3:]
    return Example((Spread(hand, _("Your hand"), going),))


def _turn(rules: HeartsRules, hand: str, trick: str = "", *, first: bool = False) -> Example:
    turn = Turn(cards(hand), cards(trick), first)
    on_table = [Spread(turn.trick, _("On the table"))] if trick else []
    return playable(turn.hand, legal_cards(rules, turn), *on_table)


def _first_lead(rules: HeartsRules) -> Card:
    return seating.opening_card(rules) or "4C"


def _trick(rules: HeartsRules) -> Example:
    played = _TRICK[: rules.players]
    trick = take_trick(rules, played)
    best = played[trick.winner]
    verdict = _("%(card)s takes the trick. Points in it: %(points)s.") % {
        "card": card_face(best),
        "points": number(trick.points),
    }
    return Example((Spread(played, marked=[best]),), (verdict,))


def _diamond(rules: HeartsRules) -> Example:
    taken = cards("3H 8H TD JD")
    points = number(sum(rules.worth.get(card, 0) for card in taken))
    return Example((valued(rules, taken),), (_("Points in all: %(points)s.") % {"points": points},))


def hand_of(rules: HeartsRules, takers: dict[Card, int]) -> HeartsHand:
    seats = [takers[card] for card in HEARTS]
    counts = tuple(seats.count(seat) for seat in range(rules.players))
    hand = HeartsHand(counts, {card: takers[card] for card in rules.named_cards})
    chooses = len(rules.settlements) > 1 and shooter(rules, hand) is not None
    return HeartsHand(hand.hearts, hand.cards, rules.settlements[0]) if chooses else hand


def _moon(rules: HeartsRules, before: Points = ()) -> Example:
    taken = tuple(card for card in rules.worth if card != rules.loose_bonus)
    hand = hand_of(rules, dict.fromkeys(rules.worth, 1) | dict.fromkeys(taken, 0))
    example = scored(Hearts(rules), Spread(taken), hand, before=before)
    if bonus := rules.loose_bonus:
        return replace(example, spreads=(*example.spreads, Spread((bonus,), PLAYERS[1])))
    return example


def _moons(rules: HeartsRules) -> Example:
    """Under a rescue, also a moon whose adding would lose the game. With two it never would."""
    if rules.settlements != ("rescue",):
        return _moon(rules)
    high = rules.target - 1
    own = high * 4 // 5
    lowest = min(own // 2, own - rules.moon_worth - 1)
    rescued = _moon(rules, (own, lowest, *[high] * (rules.players - 2)))
    shown = any(reason.kind == "moon_rescue" for reason in rescued.reasons)
    return replace(_moon(rules), further=replace(rescued, spreads=()) if shown else None)


def _partners(rules: HeartsRules) -> Example:
    players = rules.players if seating.has_opposites(rules.players) else 4
    pairs = replace(rules, players=players, partners=True)
    own, partners = cards("2H 3H 4H"), cards("5H 6H")
    takers = dict.fromkeys(pairs.worth, 1) | dict.fromkeys(own, 0)
    hand = hand_of(pairs, takers | dict.fromkeys(partners, players // 2))
    return scored(Hearts(pairs), valued(pairs, own), hand)


def _finish(rules: HeartsRules, after: Callable[[int], int]) -> Example:
    """A hand that leaves the first side at `after(0)`, the second at `after(1)`, and so on."""
    own, others = cards("2H 3H 4H"), range(1, len(rules.sides))
    takers = {card: others[index % len(others)] for index, card in enumerate(rules.worth)}
    hand, game = hand_of(rules, takers | dict.fromkeys(own, 0)), Hearts(rules)
    scores = game.score(hand, (0,) * len(rules.sides), 0).points
    # The totals before the hand have to be short of the target, whatever a bonus card takes off.
    before: Points = tuple(
        min(after(side) - points, rules.target - 1) for side, points in enumerate(scores)
    )
    return scored(game, valued(rules, own), hand, before=before)


def _end(rules: HeartsRules) -> Example:
    return _finish(rules, lambda side: rules.target * (10 - side) // 10 - 5 * bool(side))


def _winner(rules: HeartsRules) -> Example:
    return _finish(rules, lambda side: rules.target * 3 // 4 - 10 if side else rules.target + 2)


def _misdeal(rules: HeartsRules) -> Example:
    each = seating.DEALS[rules.players].each
    counts = (each + 1, each - 1)
    return Example(tuple(Spread((FACE_DOWN,) * count, str(count)) for count in counts))


EXAMPLES: dict[str, Callable[[HeartsRules], Example]] = {
    "hearts.deck": _deck,
    "hearts.draw": lambda rules: _trick(replace(rules, players=2)),
    "hearts.passing": _passing,
    "hearts.opening": lambda rules: _turn(rules, f"{_first_lead(rules)} KC 7D 5S 9H", first=True),
    "hearts.follow-suit": lambda rules: _turn(rules, "8C 4D KD QS 7H", "9D"),
    "hearts.first-trick": lambda rules: _turn(rules, "8D 5S QS 7H", _first_lead(rules), first=True),
    "hearts.breaking": lambda rules: _turn(rules, "6C QS 3H AH"),
    "hearts.trick": _trick,
    "hearts.points": lambda rules: Example((card_values(rules),)),
    "hearts.diamond": _diamond,
    "hearts.moon": _moons,
    "hearts.partners": _partners,
    "hearts.end": _end,
    "hearts.winner": _winner,
    "hearts.revoke": lambda rules: _turn(rules, "5C QS 8H", "KC"),
    "hearts.misdeal": _misdeal,
}
