"""What the host has said of a sheet's cells, rows, columns and games, kept among the answers."""

import datetime as dt
import json
from typing import Any

from companion.exchange.spreadsheets import Place
from companion.store.columns import Record

KINDS = ("roles", "starts", "cells", "days")


class Overrules:
    """Each kind maps a place, and for cells and days one thing more, to what was said of it."""

    def __init__(self, answers: Record) -> None:
        self.said = {kind: dict(answers.get("overruled", {}).get(kind, {})) for kind in KINDS}

    def say(self, kind: str, value: object, place: Place, *more: object) -> None:
        """None takes it back."""
        key = json.dumps([*place, *more])
        self.said[kind].pop(key, None)
        if value is not None:
            self.said[kind][key] = value

    @property
    def hints(self) -> dict[str, Any]:
        found = {
            kind: {_key(*json.loads(key)): value for key, value in said.items()}
            for kind, said in self.said.items()
        }
        return found | {"days": {k: dt.date.fromisoformat(day) for k, day in found["days"].items()}}


def _key(worksheet: str, row: int | None, column: int | None, *more: object) -> object:
    place = Place(worksheet, row, column)
    return (place, *more) if more else place
