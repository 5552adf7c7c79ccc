"""Who sits out. Nobody has a second bye before everyone present has had one."""

from collections import Counter
from collections.abc import Sequence

from companion.events.event import Event


def byes_had(event: Event) -> Counter[int]:
    return Counter(entrant for each in event.main_rounds for entrant in each.byes)


def due_a_bye(entrants: Sequence[int], had: Counter[int]) -> list[int]:
    fewest = min(had[entrant] for entrant in entrants)
    return [entrant for entrant in entrants if had[entrant] == fewest]
