"""Who sat where, given a game's columns."""

import re

from companion.engine.ruleset import Ruleset
from companion.exchange.spreadsheets.cells.headings import is_side, pair_in
from companion.exchange.spreadsheets.cells.values import name_key, shortened
from companion.exchange.spreadsheets.layout.tables import Draft
from companion.exchange.spreadsheets.reading import Players, Unreadable
from companion.wording.language import _

_GARBLED = re.compile(r"\d ?:\s*\S*$|[:=] ?-?\d|\d[\s,;/+]+\d")


def names_pairs(draft: Draft) -> bool:
    return all(pair_in(heading) or is_side(heading) for heading in draft.headings)


def players_of(draft: Draft, ruleset: Ruleset) -> Players:
    seats: list[str | None] = [None] * ruleset.players
    for side, heading in zip(ruleset.sides, draft.headings, strict=True):
        names = (heading,) if len(side) == 1 else pair_in(heading) or (None, None)
        for seat, name in zip(side, names, strict=True):
            seats[seat] = name
    keys = [name_key(name) for name in seats if name]
    for name in filter(None, seats):
        if _GARBLED.search(name):
            cause = _("“%(text)s” has scores in it, so it is no name.") % {"text": shortened(name)}
            raise Unreadable(cause, draft.place)
        if keys.count(name_key(name)) > 1:
            raise Unreadable(
                _("The name %(name)s is here twice. Give each player a name of their own.")
                % {"name": name[:40]},
                draft.place,
            )
    return tuple(seats)
