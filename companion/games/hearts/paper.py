"""Hearts on a blank score sheet."""

from companion.engine.cards import HEARTS
from companion.games.hearts.rules.game import Hearts
from companion.games.hearts.rules.options import HeartsRules
from companion.games.parts.paper import Paper
from companion.wording.formats import card_face, number
from companion.wording.language import N_, _

_MOONS = {
    "add": N_("A moon: +%(points)d to everyone else."),
    "subtract": N_("A moon: −%(points)d to the shooter."),
    "choice": N_("A moon: +%(points)d to everyone else, or −%(points)d to the shooter."),
    "rescue": N_(
        "A moon: +%(points)d to everyone else. If that would lose the shooter the game, "
        "−%(points)d to the shooter."
    ),
}


def _reminders(ruleset: Hearts) -> list[str]:
    rules = ruleset.rules
    lines = [_("Every hand adds up to %(total)d.") % {"total": rules.hand_total}, _values(rules)]
    if rules.settlements:
        lines.append(_(_MOONS[rules.moon]) % {"points": rules.moon_worth})
    ending = _("The game ends at %(target)d, and the lowest total wins.")
    if rules.max_hands:
        ending = _("The game ends at %(target)d or after hand %(last)d. The lowest total wins.")
    return [*lines, ending % {"target": rules.target, "last": rules.max_hands}]


def _values(rules: HeartsRules) -> str:
    values = [f"{card_face(card)} = {number(worth)}" for card, worth in rules.named_cards.items()]
    if any(card not in rules.named_cards for card in HEARTS):
        values.insert(0, "♥ = 1")
    return ", ".join(value.replace(" ", "\N{NO-BREAK SPACE}") for value in values) + "."


PAPER = Paper(reminders=_reminders)
