"""Monrad: pairs meet others with as many wins, and never twice if that can be helped."""

from itertools import combinations

from companion.events.byes import byes_had, due_a_bye
from companion.events.event import Event, Round, Table
from companion.events.lots import chance
from companion.events.matching import RANK, cheapest_pairing
from companion.events.standings import standings


def draw(event: Event) -> Round:
    """The fewest rematches, then the lowest bye, then the least squared gaps in wins."""
    field, met = set(event.field), event.meetings()
    wins = {line.entrant: line.wins for line in standings(event) if line.entrant in field}
    costs = {
        (one, other): ((one, other) in met) * RANK**2 + (wins[one] - wins[other]) ** 2
        for one, other in combinations(sorted(field), 2)
    }
    nobody = len(event.entrants)
    if len(field) % 2:
        for height, entrant in enumerate(reversed(due_a_bye(list(wins), byes_had(event)))):
            costs[entrant, nobody] = height * RANK
    pairing = cheapest_pairing(costs, chance(event.seed, "monrad", event.coming))
    place = {entrant: index for index, entrant in enumerate(wins)}
    tables = [sorted(two, key=place.__getitem__) for two in pairing if nobody not in two]
    tables.sort(key=lambda two: place[two[0]])
    byes = tuple(one for one, other in pairing if other == nobody)
    return Round(tuple(Table(tuple(two)) for two in tables), byes)
