"""What the host has said of a sheet's cells, rows, columns and games, kept among the answers."""

import datetime as dt
import json
from collections.abc import Iterator
from typing import Any

from companion.exchange.spreadsheets import Place
from companion.store.columns import Record

KINDS = ("roles", "starts", "cells", "days")


class Overrules:
    """Each kind maps a place, and for cells and days one thing more, to what was said of it."""

    def __init__(self, answers: Record) -> None:
        self.said = {kind: dict(answers.get("overruled", {}).get(kind, {})) for kind in KINDS}

    def __iter__(self) -> Iterator[tuple[str, Any, Place, list[object]]]:
        """Each kind, what was said, and of what."""
        for kind, said in self.said.items():
            for key, value in said.items():
                worksheet, row, column, *more = json.loads(key)
                yield kind, value, Place(worksheet, row, column), more

    def say(self, kind: str, value: object, place: Place, *more: object) -> None:
        """None takes it back."""
        key = key_of(place, *more)
        self.said[kind].pop(key, None)
        if value is not None:
            self.said[kind][key] = value

    @property
    def hints(self) -> dict[str, Any]:
        hints: dict[str, Any] = {kind: {} for kind in KINDS}
        for kind, value, place, more in self:
            said = dt.date.fromisoformat(value) if kind == "days" else value
            hints[kind][(place, *more) if more else place] = said
        return hints


def key_of(place: Place, *more: object) -> str:
    return json.dumps([*place, *more])
