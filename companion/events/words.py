"""An event's entrants, systems, rounds and tie-breaks in words."""

import re
from collections.abc import Mapping
from fractions import Fraction

from babel.numbers import format_decimal

from companion.events import final
from companion.events.event import Entrant, Event, System
from companion.events.standings import Ground, Lead
from companion.wording import formats
from companion.wording.language import N_, _

_SYSTEMS = {
    System.MONRAD: N_("Monrad"),
    System.ROUND_ROBIN: N_("Round robin"),
    System.ROTATION: N_("Rotating tables"),
}
_SENTENCES = {
    System.MONRAD: N_(
        "Each round you meet a pair with as many wins. It suits any number of pairs."
    ),
    System.ROUND_ROBIN: N_("Every pair meets every other once. With dates, it is a league."),
    System.ROTATION: N_("Everyone plays for themselves, and meets new people each round."),
}
_LEADS = {
    Ground.CAME: N_("The next one didn't come"),
    Ground.FINAL: N_("Decided by the final"),
    Ground.WINS: N_("More wins: %(own)s to %(other)s"),
    Ground.BUCHHOLZ: N_("Their opponents won more: %(own)s to %(other)s"),
    Ground.MUTUAL: N_("More wins against those with as many: %(own)s to %(other)s"),
    Ground.DIFFERENCE: N_("Better difference: %(own)s to %(other)s"),
    Ground.PLAYED: N_("The next one played under half of the rounds"),
    Ground.AVERAGE: N_("Better average: %(own)s to %(other)s"),
    Ground.LOT: N_("Level, so decided by lot"),
}


def system_title(system: System) -> str:
    return _(_SYSTEMS[system])


def system_sentence(system: System) -> str:
    return _(_SENTENCES[system])


def entrant_title(entrant: Entrant, names: Mapping[str, str] | None = None) -> str:
    """`names` turns a club's ids into names."""
    players = entrant.line_up()
    return entrant.name or " & ".join(players if names is None else (names[p] for p in players))


def name_order(title: str) -> str:
    """Malax 2 comes before Malax 10."""
    return formats.alphabetical(re.sub("[0-9]+", lambda digits: digits[0].zfill(4), title))


def round_title(event: Event, number: int) -> str:
    main = sum(not each.final for each in event.rounds)
    if number > len(event.rounds) or number <= main:
        return _("Round %(n)d") % {"n": number}
    to_go = max(0, main + final.length(event) - number)
    return (_("Final"), _("Semi-finals"), _("Quarter-finals"))[to_go]


def lead_words(lead: Lead) -> str:
    return _(_LEADS[lead.ground]) % {"own": figure(lead.own), "other": figure(lead.other)}


def figure(value: int | Fraction | None) -> str:
    if isinstance(value, Fraction):
        return format_decimal(float(value), "0.0#", formats.locale()).replace("-", "−")
    return "–" if value is None else formats.number(value)
