"""How a player is shown: an initial on a disc of their colour."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from companion.wording.language import N_

# Players are stored with a place in this list, and base.css paints it as `.c0`, `.c1` and so on.
COLOURS = (
    N_("Orange"),
    N_("Blue"),
    N_("Red"),
    N_("Violet"),
    N_("Green"),
    N_("Pink"),
    N_("Turquoise"),
    N_("Lime"),
    N_("Brown"),
    N_("Grey"),
)


@dataclass(frozen=True)
class Face:
    """A guest has no `id`."""

    id: str | None
    name: str
    initial: str
    colour: int


@lru_cache(maxsize=4096)
def face(player_id: str, name: str, colour: int) -> Face:
    return Face(player_id, name, _letters(name)[0].upper()[0], colour)


def guest(name: str, seat: int) -> Face:
    return Face(None, name, str(seat + 1), seat)


def names_of(faces: Mapping[str, Face]) -> dict[str, str]:
    return {player: each.name for player, each in faces.items()}


def told_apart(faces: Sequence[Face]) -> tuple[Face, ...]:
    """For those at one table. Of two with a colour, one borrows a free one, wherever they sit.

    >>> table = [face("a", "Aino", 1), face("b", "Anna-Liisa", 1), face("c", "Eero", 0)]
    >>> [(each.initial, each.colour) for each in told_apart(table)]
    [('Ai', 1), ('AL', 2), ('E', 0)]
    """
    shown = list(faces)
    seats = sorted(range(len(faces)), key=lambda seat: (not faces[seat].id, faces[seat].id or ""))
    worn = {each.colour for each in faces}
    free = (colour for colour in range(len(COLOURS)) if colour not in worn)
    colours: set[int] = set()
    marks: set[str] = set()
    for seat in seats:
        each = faces[seat]
        if each.colour in colours:
            each = replace(each, colour=next(free, each.colour))
        if sum(other.initial == each.initial for other in faces) > 1:
            unused = (mark for mark in _longer_initials(faces[seat], faces) if mark not in marks)
            each = replace(each, initial=next(unused, each.initial))
        colours.add(each.colour)
        marks.add(each.initial)
        shown[seat] = each
    return tuple(shown)


def _letters(name: str) -> list[str]:
    composed = unicodedata.normalize("NFC", name)
    return [letter for letter in composed if letter.isalnum()] or list(composed) or ["?"]


def _longer_initials(one: Face, table: Sequence[Face]) -> list[str]:
    """With the next word's first letter, or else with a letter that no namesake has there."""
    others = [_letters(each.name) for each in table if each.initial == one.initial and each != one]
    letters = list(enumerate(_letters(one.name)))[1:]
    letters.sort(key=lambda at: any(other[at[0] : at[0] + 1] == [at[1]] for other in others))
    seconds = [*re.findall(r"(?<=[ -])\w", one.name), *(letter for _place, letter in letters)]
    return [one.initial + second for second in seconds]
