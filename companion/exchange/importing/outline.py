"""A game boiled down to what tells it from others."""

import datetime as dt
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from companion.engine.rows import Points
from companion.engine.sheet import Sheet

# This many hands in common are no coincidence.
TELLING_HANDS = 3

Table = tuple[str, tuple[str, ...]]


@dataclass(frozen=True)
class Outline:
    """A game as a score sheet shows it. `flagged` holds the indexes of its impossible hands.

    A game with an id also has `details`: a checksum of its rules, and one of each row.
    One that is `summed` has only its totals, and no hand.
    """

    table: Table
    date: dt.date | None
    hands: tuple[Points, ...]
    flagged: frozenset[int]
    totals: Points = field(compare=False)
    summed: bool = field(compare=False)
    details: tuple[int, ...] = ()

    @classmethod
    def of(cls, sheet: Sheet, players: Iterable[str | None], date: dt.date | None) -> "Outline":
        flagged = frozenset(index for index, line in enumerate(sheet.lines) if line.flag)
        hands = tuple(line.scores for line in sheet.lines)
        table = table_key(sheet.ruleset.name, players)
        return cls(table, date, hands, flagged, sheet.totals, is_summed(sheet))

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Outline":
        date = dt.date.fromisoformat(record["date"]) if record["date"] else None
        table = (record["game"], tuple(record["players"]))
        hands, flagged = tuple(map(tuple, record["hands"])), frozenset(record["flagged"])
        totals = tuple(record.get("totals") or map(sum, zip(*hands, strict=True)))
        summed, details = record.get("summed", False), tuple(record.get("details", ()))
        return cls(table, date, hands, flagged, totals, summed, details)

    @property
    def names(self) -> tuple[str, ...]:
        return self.table[1]

    @property
    def people(self) -> Table:
        return people_key(self.table)

    def detailed(self, sheet: Sheet) -> "Outline":
        rows = ([line.row.entry.as_record(), line.dealer] for line in sheet.lines)
        parts = (json.dumps(each, sort_keys=True) for each in (sheet.first_ruleset.options, *rows))
        return replace(self, details=tuple(zlib.crc32(part.encode()) for part in parts))

    def begins_with(self, other: "Outline") -> bool:
        return (
            self.table == other.table
            and self.hands[: len(other.hands)] == other.hands
            and all(map(int.__eq__, self.details, other.details))
            and (self.date == other.date or not (self.date and other.date))
        )

    def as_record(self) -> dict[str, Any]:
        return {
            "game": self.table[0],
            "players": self.table[1],
            "date": self.date and self.date.isoformat(),
            "hands": self.hands,
            "flagged": sorted(self.flagged),
            "totals": self.totals,
            "summed": self.summed,
        } | ({"details": self.details} if self.details else {})


@dataclass(frozen=True)
class Known:
    """A game of the club, as it stands or as a file had it. A deleted one must match exactly.

    `source` is the import whose file had it so.
    """

    game_id: str
    outline: Outline
    deleted: bool = False
    source: str | None = None


def table_key(kind: str, players: Iterable[str | None]) -> Table:
    return kind, tuple((name or "").casefold() for name in players)


def people_key(table: Table) -> Table:
    """The same however they sit."""
    return table[0], tuple(sorted(table[1]))


def is_summed(sheet: Sheet) -> bool:
    return bool(sheet.lines) and all(line.number is None for line in sheet.lines)
