"""The final: a knock-out for pairs, or one table for single players."""

from collections.abc import Sequence

from companion.events.event import Event, Round, System, Table

# The best two can only meet last. Neighbouring tables send their winners to one.
_BRACKETS = {2: (0, 1), 4: (0, 3, 1, 2), 8: (0, 7, 3, 4, 1, 6, 2, 5)}


def size(event: Event) -> int:
    """Smaller than planned, or 0, if too few are left."""
    if event.final_rounds:
        return len(event.final_rounds[0].entrants)
    most = min(event.final, len(event.field))
    return max((each for each in event.system.finals if each <= most), default=0)


def length(event: Event) -> int:
    """In rounds."""
    return (size(event) // event.system.table_size).bit_length()


def has_bronze_game(event: Event, number: int) -> bool:
    """At table 2 of that round."""
    played, main = event.rounds[number - 1], sum(not each.final for each in event.rounds)
    return played.final and len(played.tables) == 2 and number == main + length(event)


def draw(event: Event, ranking: Sequence[int]) -> Round | None:
    """In a knock-out's last round, table 1 plays for gold and table 2 for bronze."""
    played, field = event.final_rounds, set(event.field)
    if len(played) >= length(event):
        return None
    if played:
        before = played[-1].tables
        order = [table.winners[0] for table in before]
        if len(before) == 2:
            order += [table.others(table.winners[0])[0] for table in before]
    else:
        order = [entrant for entrant in ranking if entrant in field][: size(event)]
        if event.system is not System.ROTATION:
            order = [order[seed] for seed in _BRACKETS[len(order)]]
    each = event.system.table_size
    tables = (Table(tuple(order[at : at + each])) for at in range(0, len(order), each))
    return Round(tuple(tables), final=True)


def places(event: Event) -> dict[int, int]:
    """The best place that each finalist can still have. The standings part those who share one."""
    found: dict[int, int] = {}
    sign, size_of_table = 1 if event.ruleset.lowest_wins else -1, event.system.table_size
    for number, played in enumerate(event.final_rounds, 1):
        last, out = number == length(event), len(played.tables) + 1
        for index, table in enumerate(played.tables):
            marks = {
                entrant: (entrant not in table.winners, sign * total)
                for entrant, total in zip(table.entrants, table.totals, strict=False)
                if table.winners
            }
            for entrant in table.entrants:
                behind = sum(other < marks[entrant] for other in marks.values())
                if last:
                    found[entrant] = 1 + index * size_of_table + behind
                else:
                    # Whoever plays the next round has gone through, whatever is corrected later.
                    found[entrant] = out if behind or event.final_rounds[number:] else 1
    return found


def fits(event: Event, coming: Round) -> bool:
    """Whether the final's next round can have so many tables."""
    played, seated = event.final_rounds, len(coming.entrants)
    if coming.byes:
        return False
    if not played:
        return seated in event.system.finals and seated <= event.final
    return len(played) < length(event) and len(coming.tables) == 2
