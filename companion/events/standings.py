"""Who is ahead, and by which tie-break."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from math import inf

from companion.events import final
from companion.events.byes import byes_had
from companion.events.event import Event, System, Table
from companion.events.lots import lot


class Ground(StrEnum):
    """What can put one entrant above another."""

    CAME = "came"
    FINAL = "final"
    WINS = "wins"
    BUCHHOLZ = "buchholz"
    MUTUAL = "mutual"
    DIFFERENCE = "difference"
    PLAYED = "played"
    AVERAGE = "average"
    LOT = "lot"


GROUNDS = {
    System.MONRAD: (Ground.WINS, Ground.BUCHHOLZ, Ground.DIFFERENCE),
    System.ROUND_ROBIN: (Ground.WINS, Ground.MUTUAL, Ground.DIFFERENCE),
    System.ROTATION: (Ground.PLAYED, Ground.AVERAGE, Ground.WINS),
}


@dataclass(frozen=True)
class Lead:
    """The first ground on which two entrants differ, with the figures of both."""

    ground: Ground
    own: int | Fraction | None
    other: int | Fraction | None


@dataclass(frozen=True)
class Line:
    """`mutual` is wins against those with as many. `final` is the place that the final gives.

    `lead` is over the next line. The final's games add to none of the figures.
    """

    entrant: int
    played: int
    wins: int
    points: int
    difference: int
    buchholz: int
    mutual: int
    average: Fraction | None
    final: int | None
    place: int = 0
    lead: Lead | None = None


def standings(event: Event) -> list[Line]:
    """Every entrant, the best first. Those who never came are last."""
    grounds = (Ground.CAME, Ground.FINAL, *GROUNDS[event.system], Ground.LOT)
    rounds = sum(each.is_decided for each in event.main_rounds)
    lines = _figures(event)
    keys = []
    for line in lines:
        marks = _marks(event, line, rounds)
        keys.append([marks[ground] for ground in grounds])
    lines.sort(key=lambda line: keys[line.entrant])
    ranked = []
    for place, line in enumerate(lines, 1):
        lead = None
        for below in lines[place : place + 1]:
            both = zip(grounds, keys[line.entrant], keys[below.entrant], strict=True)
            ground = next(ground for ground, own, other in both if own != other)
            lead = Lead(ground, getattr(line, ground, None), getattr(below, ground, None))
        ranked.append(replace(line, place=place, lead=lead))
    return ranked


def _marks(event: Event, line: Line, rounds: int) -> dict[Ground, float]:
    """The lower the better."""
    return {
        Ground.CAME: event.entrants[line.entrant].absent,
        Ground.FINAL: line.final or inf,
        Ground.WINS: -line.wins,
        Ground.BUCHHOLZ: -line.buchholz,
        Ground.MUTUAL: -line.mutual,
        Ground.DIFFERENCE: line.difference * (sign := 1 if event.ruleset.lowest_wins else -1),
        Ground.PLAYED: 2 * line.played < rounds,
        Ground.AVERAGE: sign * line.points / line.played if line.played else inf,
        Ground.LOT: lot(event.seed, "standings", line.entrant),
    }


def _figures(event: Event) -> list[Line]:
    wins = byes_had(event) if event.system is System.MONRAD else Counter[int]()
    tables: dict[int, list[Table]] = defaultdict(list)
    for played in event.main_rounds:
        for table in played.tables:
            for entrant in table.entrants if table.winners else ():
                tables[entrant].append(table)
                wins[entrant] += entrant in table.winners
    places, lines = final.places(event), []
    for entrant in range(len(event.entrants)):
        points = against = buchholz = mutual = 0
        for table in tables[entrant]:
            for other, total in zip(table.entrants, table.totals, strict=True):
                if other == entrant:
                    points += total
                else:
                    against += total
                    buchholz += wins[other]
                    mutual += wins[other] == wins[entrant] and entrant in table.winners
        count = len(tables[entrant])
        average = Fraction(points, count) if count else None
        figures = (count, wins[entrant], points, points - against, buchholz, mutual, average)
        lines.append(Line(entrant, *figures, places.get(entrant)))
    return lines
