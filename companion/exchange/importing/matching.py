"""Which of a file's games a club has already, whole or begun.

Each game of the club answers for at most one of the file's, so identical games all count.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from companion.engine.rows import Points
from companion.exchange.importing.outline import TELLING_HANDS, Known, Outline, Table


class Matches:
    """`found` gives, by the index of a game in the file, the club's game that it is."""

    def __init__(self) -> None:
        self.found: dict[int, Known] = {}
        self.claimed: set[str] = set()

    def claim(self, index: int, known: Known) -> bool:
        if index in self.found or known.game_id in self.claimed:
            return False
        self.found[index] = known
        self.claimed.add(known.game_id)
        return True

    def claim_identical(self, outlines: Sequence[Outline], club: Iterable[Known]) -> None:
        alike: dict[tuple[Table, tuple[Points, ...]], dict[dt.date | None, list[Known]]]
        alike = defaultdict(lambda: defaultdict(list))
        for known in club:
            alike[known.outline.table, known.outline.hands][known.outline.date].append(known)
        if not alike:
            return
        for loosely in (False, True):
            for index, outline in enumerate(outlines):
                by_date = alike.get((outline.table, outline.hands), {})
                dates: Iterable[dt.date | None] = [outline.date]
                if loosely:
                    dates = [None] if outline.date else by_date
                for waiting in (by_date.get(date, []) for date in dates):
                    while waiting and index not in self.found:
                        self.claim(index, waiting.pop())

    def claim_similar(self, outlines: Sequence[Outline], club: Iterable[Known]) -> None:
        """Pairs games of which one has gone on, or has had an impossible hand put right."""
        by_hand: dict[tuple[Table, int, Points], list[Known]] = defaultdict(list)
        for known in club:
            if not known.deleted and known.game_id not in self.claimed:
                for opening in _openings(known.outline):
                    by_hand[opening].append(known)
        if not by_hand:
            return
        # A file that repeats some of the club's games is a later version of an earlier file.
        related = bool(self.found)
        for index, outline in enumerate(outlines):
            if index in self.found:
                continue
            candidates = (
                (_hands_in_common(outline, known.outline), known)
                for opening in _openings(outline)
                for known in by_hand.get(opening, ())
                if known.game_id not in self.claimed
            )
            common, best = max(candidates, key=lambda pair: pair[0], default=(0, None))
            if best and common:
                same_day = outline.date is not None and outline.date == best.outline.date
                if common >= TELLING_HANDS or same_day or related:
                    self.claim(index, best)


def _openings(outline: Outline) -> Iterator[tuple[Table, int, Points]]:
    for index, hand in enumerate(outline.hands[:TELLING_HANDS]):
        yield outline.table, index, hand


def _hands_in_common(one: Outline, other: Outline) -> int:
    """0 if the two differ in their dates, or in a hand that is possible in both."""
    if one.date and other.date and one.date != other.date:
        return 0
    common = 0
    for index, (hand, rival) in enumerate(zip(one.hands, other.hands, strict=False)):
        if hand == rival:
            common += 1
        elif index not in one.flagged and index not in other.flagged:
            return 0
    return common
