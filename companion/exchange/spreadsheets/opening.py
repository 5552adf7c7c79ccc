"""Tries the top of a very long file first, so that a hopeless one is not read to its end."""

from collections.abc import Sequence
from contextlib import suppress

from companion.exchange.spreadsheets.games import games_in
from companion.exchange.spreadsheets.games.finals import take_finals
from companion.exchange.spreadsheets.games.which_tables import score_tables
from companion.exchange.spreadsheets.grid.lines import Grid
from companion.exchange.spreadsheets.layout import tables_in
from companion.exchange.spreadsheets.layout.tables import Table
from companion.exchange.spreadsheets.reading import Question
from companion.exchange.spreadsheets.remarks import Remarks
from companion.exchange.spreadsheets.rule_fit import MOST_SIDES, RulesToTry
from companion.limits import ROWS_PER_GAME

# Enough to show a game that is too long, even with a row for each player.
OPENING_LINES = (MOST_SIDES + 1) * ROWS_PER_GAME
LONG_LINES = 3 * OPENING_LINES
_USUAL_WIDTH = 20
_MOST_WEIGHT = 100


def check_opening(grids: Sequence[Grid], to_try: RulesToTry) -> None:
    """Raises Unreadable if the worksheets begin with no scores, or with a game without end."""
    openings = [_opening(grid) for grid in grids]
    if openings == list(grids):
        return
    found = [(grid, tables_in(grid, to_try)) for grid in openings]
    if any(_may_be_scattered(t) or take_finals(t, to_try) for _grid, own in found for t in own):
        return
    kept = score_tables(found, to_try, Remarks(), needed=True)
    with suppress(Question):
        games_in([evidence for evidence in kept if _runs_long(evidence.table)], to_try, Remarks())


def _opening(grid: Grid) -> Grid:
    """A wide line counts as several."""
    weight = min(1 + grid.width // _USUAL_WIDTH, _MOST_WEIGHT)
    is_long = len(grid.lines) * weight > LONG_LINES
    return grid.part(grid.lines[: OPENING_LINES // weight]) if is_long else grid


def _may_be_scattered(table: Table) -> bool:
    """With a row for each player in any order, the rest of a hand can be anywhere below."""
    return table.layout == "long" and not table.fault and not _runs_long(table)


def _runs_long(table: Table) -> bool:
    return any(len(draft.entries) > ROWS_PER_GAME for draft in table.drafts)
