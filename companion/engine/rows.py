"""What a line of a score sheet can hold, and its spelling in the game record."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from companion.engine.options import Value
from companion.engine.violation import Violation

Points = tuple[int, ...]
Record = dict[str, Any]

MAX_POINTS = 100_000
MAX_PAPER_HANDS = 200


class Entry(Protocol):
    """A played hand or a declaration of some game, a written hand, or a row that is no hand."""

    def as_record(self) -> Record: ...


@dataclass(frozen=True)
class Written:
    """A hand of which only each side's score is known, as on paper."""

    points: Points

    def as_record(self) -> Record:
        return {"points": list(self.points)}


@dataclass(frozen=True)
class Adjustment:
    """Points added outside any hand. Totals from paper stand for a number of `hands`."""

    points: Points
    hands: int = 0

    def as_record(self) -> Record:
        return {"adjust": list(self.points)} | ({"hands": self.hands} if self.hands else {})


@dataclass(frozen=True)
class RuleChange:
    """Options that hold from this row on."""

    options: Mapping[str, Value]

    def as_record(self) -> Record:
        return {"rules": dict(self.options)}


@dataclass(frozen=True)
class Row:
    """With no `dealer`, the deal follows on from the hand before."""

    entry: Entry
    dealer: int | None = None
    note: str = ""

    @property
    def is_hand(self) -> bool:
        return not isinstance(self.entry, (Adjustment, RuleChange))


def whole_number(value: object, name: str, rule: str | None = None) -> int:
    if value is None:
        raise Violation(rule, "missing_field", field=name)
    if type(value) is not int:
        raise Violation(rule, "not_a_number", field=name, text=str(value)[:20])
    if abs(value) > MAX_POINTS:
        raise Violation(rule, "number_too_big", limit=MAX_POINTS)
    return value


def whole_numbers(values: object, name: str, rule: str | None = None) -> Points:
    if not isinstance(values, list | tuple):
        raise Violation(rule, "not_a_list", field=name)
    return tuple([whole_number(value, name, rule) for value in values])


def yes_or_no(value: object, name: str, rule: str) -> bool:
    if value is not None and not isinstance(value, bool):
        raise Violation(rule, "not_yes_or_no", field=name)
    return bool(value)


def only_fields(record: Mapping[str, object], *known: str) -> None:
    for name in record:
        if name not in known:
            raise Violation(None, "unknown_field", field=name[:40])
