"""Tables that can be added to the round in play, for those who came late and those who rest."""

from itertools import combinations

from companion.events.event import SEATS, Event, Stage, System, Table
from companion.events.lots import chance
from companion.events.matching import cheapest_pairing


def extra_tables(event: Event) -> list[Table]:
    """Nobody gives up a bye while a latecomer could have the seat, and no pairs meet twice."""
    if not event.rounds or event.rounds[-1].final or event.rounds[-1].stage is not Stage.PLAYING:
        return []
    played, free = event.rounds[-1], _free(event)
    resting = free.intersection(played.byes)
    late = free - resting
    if event.system is System.ROTATION:
        order = [*sorted(late), *sorted(resting)]
        starts = range(0, min(len(late), len(order) - SEATS + 1), SEATS)
        return [Table(tuple(order[at : at + SEATS])) for at in starts]
    if not late:
        return []
    met = event.meetings()
    costs = {
        two: len(resting.intersection(two))
        for two in combinations(sorted(free), 2)
        if two not in met and late.intersection(two)
    }
    return [*map(Table, cheapest_pairing(costs, chance(event.seed, "late", event.coming)))]


def _free(event: Event) -> set[int]:
    """Those who are at no table, and have no player who is in this round for another entrant."""
    number = len(event.rounds)
    seated = {each for table in event.rounds[-1].tables for each in table.entrants}
    plays_for = {
        player: index
        for index, each in enumerate(event.entrants)
        for player in (each.line_up(number) if each.plays_in(number) else ())
    }
    return {
        index
        for index in set(event.field) - seated
        if all(plays_for.get(p, index) == index for p in event.entrants[index].line_up())
    }
