"""Why the engine refused, flagged or decided something, as data for the edge to put into words."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field


class Reason(Struct, frozen=True):
    """`rule` is a rulebook id, `kind` picks the sentence and `figures` fill it in.

    The figures `seat`, `side` and `card` always hold a seat, a side and a card's code.
    """

    rule: str | None
    kind: str
    figures: Mapping[str, Any] = field(default_factory=dict)


def because(rule: str | None, kind: str, **figures: Any) -> Reason:
    return Reason(rule, kind, figures)


class Violation(Exception):
    """Something that the rules don't allow. `row` counts from 1, once a sheet has placed it."""

    def __init__(self, rule: str | None, kind: str, **figures: Any) -> None:
        super().__init__(rule, kind, figures)
        self.reason = Reason(rule, kind, figures)
        self.row: int | None = None
