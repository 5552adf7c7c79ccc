"""Everyone's games, in the order of the standings."""

from dataclasses import dataclass

from companion.events.event import Event, Table
from companion.events.standings import Line, standings


@dataclass(frozen=True)
class Cell:
    """One entrant's round. `against` has the opponents' places, and `totals` its own first.

    A bye has no `table`, and a game that isn't decided has no totals.
    """

    round: int
    table: int | None = None
    against: tuple[int, ...] = ()
    totals: tuple[int, ...] = ()
    won: bool = False
    walkover: bool = False


@dataclass(frozen=True)
class CrossLine:
    """`rounds` has None where the entrant wasn't there. The final is left out."""

    line: Line
    rounds: tuple[Cell | None, ...]

    def against(self, place: int) -> list[Cell]:
        return [cell for cell in self.rounds if cell and place in cell.against]


def cross_table(event: Event) -> list[CrossLine]:
    lines = [line for line in standings(event) if not event.entrants[line.entrant].absent]
    places = {line.entrant: line.place for line in lines}
    columns = []
    for number, played in enumerate(event.main_rounds, 1):
        cells = dict.fromkeys(played.byes, Cell(number))
        for at, table in enumerate(played.tables, 1):
            cells |= {each: _cell(number, at, table, each, places) for each in table.entrants}
        columns.append(cells)
    return [CrossLine(line, tuple(cells.get(line.entrant) for cells in columns)) for line in lines]


def _cell(number: int, at: int, table: Table, entrant: int, places: dict[int, int]) -> Cell:
    others = table.others(entrant)
    totals = tuple(map(table.total_of, (entrant, *others))) if table.winners else ()
    against = tuple(places[other] for other in others)
    return Cell(number, at, against, totals, entrant in table.winners, table.is_walkover)
