"""A stored game, scored by the engine."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from companion.engine.rows import Row
from companion.engine.ruleset import Ruleset
from companion.engine.sheet import Sheet, read_entry, score_sheet
from companion.games.registry import set_up
from companion.store.models import Game, GameRow
from companion.store.remembered import Remembered

_scored = Remembered[tuple[list[Any], Sheet]](most=500)


def ruleset_of(game: Game) -> Ruleset:
    """The rules in force."""
    changed = any("rules" in row.entry for row in game.rows)
    return sheet_of(game).ruleset if changed else first_ruleset_of(game)


def first_ruleset_of(game: Game) -> Ruleset:
    return _ruleset(game.kind, len(game.seats), tuple(game.options.items()))


def row_of(ruleset: Ruleset, stored: GameRow) -> Row:
    return Row(read_entry(ruleset, stored.entry), stored.dealer, stored.note)


def sheet_of(game: Game, rows: Iterable[GameRow] | None = None) -> Sheet:
    """The sheet of the game's live rows, or of the rows given.

    A game in play mostly grows at its end, so the rows that were scored last time aren't again.
    """
    ruleset = first_ruleset_of(game)
    if rows is not None:
        return score_sheet(ruleset, (row_of(ruleset, row) for row in rows), game.first_dealer)
    live, start = game.live_rows, (ruleset, game.first_dealer)
    content = _content(live)
    known = _scored.get(game.id, start)
    if known and known[0] == content[: len(known[0])]:
        sheet = known[1]
    else:
        sheet = score_sheet(ruleset, (), game.first_dealer)
    for row in live[len(sheet.lines) :]:
        sheet = sheet.add(row_of(ruleset, row))
    return _scored.keep(game.id, start, (content, sheet))[1]


def remember_sheet(game: Game, sheet: Sheet) -> None:
    """For whoever has just scored the game's live rows."""
    start = sheet.first_ruleset, game.first_dealer
    _scored.keep(game.id, start, (_content(game.live_rows), sheet))


def sheet_before(game: Game, place: GameRow | None) -> Sheet:
    """The sheet up to a row, or all of it."""
    rows = game.live_rows
    return sheet_of(game, [row for row in rows if place is None or row.position < place.position])


def _content(rows: Iterable[GameRow]) -> list[Any]:
    return [(row.entry, row.dealer, row.note) for row in rows]


@lru_cache(maxsize=256)
def _ruleset(kind: str, players: int, options: tuple[tuple[str, Any], ...]) -> Ruleset:
    return set_up(kind, players, dict(options))
