"""What to call the seats and sides at a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from companion.engine.ruleset import Sides
from companion.wording.language import _


@dataclass(frozen=True)
class Names:
    seats: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()

    def from_seat(self, seat: int) -> "Names":
        """Clockwise from one player, whose side comes first."""
        seats, sides, side = self.seats, self.sides, seat % len(self.sides)
        return Names(seats[seat:] + seats[:seat], sides[side:] + sides[:side])


def table_names(players: Sequence[str | None], sides: Sides) -> Names:
    """A player with no name is a guest, and two pairs of guests are Us and Them."""
    seats = [name or _("Guest %(n)d") % {"n": seat} for seat, name in enumerate(players, 1)]
    labels = []
    for index, side in enumerate(sides):
        if len(sides) == len(side) == 2 and not any(players[seat] for seat in side):
            labels.append(_("Them") if index else _("Us"))
            for place, seat in enumerate(side, 1):
                seats[seat] = f"{labels[-1]} {place}"
        else:
            labels.append(" & ".join(seats[seat] for seat in side))
    return Names(tuple(seats), tuple(labels))


def shortened(names: Sequence[str], width: int) -> list[str]:
    """Names cut to fit narrow keys, keeping the letter that tells similar ones apart.

    >>> shortened(["Matti K", "Matti V", "Anna-Liisa", "Maximilian", "Eero"], 6)
    ['Matt·K', 'Matt·V', 'A-Lii.', 'Maxim.', 'Eero']
    """
    initialled = [_initialled(name) if name[width:] else name for name in names]
    if len(set(initialled)) == len(set(names)):
        names = initialled
    return [name if len(name) <= width else _cut(name, names, width) for name in names]


def _initialled(name: str) -> str:
    return re.sub(r"^(\w)\w+-", r"\1-", name) if "-" in name else name


def _cut(name: str, names: Sequence[str], width: int) -> str:
    start = name[: width - 1]
    alike = [other for other in names if other != name and other.startswith(start)]
    shared = max((_shared_start(name, other) for other in alike), default=len(name))
    telling = name[shared:].strip()[:1]
    return f"{name[: width - 2].strip()}·{telling}" if telling else f"{start.strip()}."


def _shared_start(one: str, other: str) -> int:
    return next(length for length in range(len(one), -1, -1) if other.startswith(one[:length]))
