"""Pidro on a blank score sheet."""

from collections.abc import Sequence

from companion.games.parts.paper import Column, Paper
from companion.games.pidro.rules.game import Pidro
from companion.games.pidro.rules.options import HAND_POINTS, OVERCALL_COST
from companion.wording.formats import SUIT_SIGNS
from companion.wording.language import _


def _columns(ruleset: Pidro, letters: Sequence[str]) -> list[Column]:
    suits = list(SUIT_SIGNS.values())
    return [Column(_("Bidder"), letters), Column(_("Bid")), Column(_("Trump"), suits)]


def _reminders(ruleset: Pidro) -> list[str]:
    rules = ruleset.rules
    lines = [
        _("The points taken in a hand add up to %(total)d.") % {"total": HAND_POINTS},
        _("Bidders who fall short lose their bid. The others keep what they took."),
    ]
    if rules.overcall != "nobody":
        stakes = {"won": rules.overcall_made, "lost": OVERCALL_COST}
        lines.append(_("14 over 14 wins %(won)d or loses %(lost)d.") % stakes)
    ending = _("First to %(target)d wins. If both get there, the bidders win.")
    return [*lines, ending % {"target": rules.target}]


PAPER = Paper(_columns, _reminders)
