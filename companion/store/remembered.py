"""What a process has worked out about a game, kept for as long as the game stays the same."""

import threading
from collections.abc import Hashable
from typing import Generic, TypeVar

from companion.store.models import Game

T = TypeVar("T")


def mark_of(game: Game) -> Hashable:
    """A transaction that is rolled back frees a version for another change, at another time."""
    return game.club.era, game.version, game.changed_at


class Remembered(Generic[T]):
    """One value for each key, with the mark that it is good for. Beyond `most`, the oldest go."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._kept: dict[Hashable, tuple[object, T]] = {}

    def get(self, key: Hashable, mark: object) -> T | None:
        known = self._kept.get(key)
        return known[1] if known and known[0] == mark else None

    def keep(self, key: Hashable, mark: object, value: T) -> T:
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = mark, value
            if len(self._kept) > self._most:
                del self._kept[next(iter(self._kept))]
        return value
