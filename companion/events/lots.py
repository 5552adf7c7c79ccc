"""Lots from an event's seed, which fall the same on every computer and in every year."""

import hashlib
from collections.abc import Callable, Iterable
from random import Random

Chance = Callable[[int], int]


def lot(seed: int, *what: int | str) -> int:
    """Depends on nothing else, so a late entry moves nobody's lot."""
    text = ":".join(map(str, (seed, *what)))
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])


def by_lot(seed: int, entrants: Iterable[int], *what: int | str) -> list[int]:
    return sorted(entrants, key=lambda entrant: lot(seed, *what, entrant))


def chance(seed: int, *what: int | str) -> Chance:
    """Gives numbers below a limit. Python promises the same sequence only of `random()`."""
    fraction = Random(lot(seed, *what)).random
    return lambda limit: int(fraction() * limit)
