"""The pipeline: bytes → grids → tables → games."""

from collections.abc import Sequence

from companion.engine.violation import Violation
from companion.exchange.spreadsheets.accounts import account_for
from companion.exchange.spreadsheets.asides import heed_asides
from companion.exchange.spreadsheets.dating import dates_of
from companion.exchange.spreadsheets.games import games_in
from companion.exchange.spreadsheets.games.exported import read_export
from companion.exchange.spreadsheets.games.finals import finished_games, take_finals
from companion.exchange.spreadsheets.games.tally import Found
from companion.exchange.spreadsheets.games.which_tables import score_tables
from companion.exchange.spreadsheets.grid import read_grids
from companion.exchange.spreadsheets.grid.lines import Grid
from companion.exchange.spreadsheets.layout import tables_in
from companion.exchange.spreadsheets.opening import check_opening
from companion.exchange.spreadsheets.overruling import as_wanted, game_keys
from companion.exchange.spreadsheets.reading import Hints, Reading, Unreadable
from companion.exchange.spreadsheets.remarks import Remarks
from companion.exchange.spreadsheets.rule_fit import RulesToTry
from companion.games.registry import GAMES, game_named, options_from_text
from companion.games.words import explain


def read_spreadsheet(data: bytes, hints: Hints | None = None) -> Reading:
    """Raises Unreadable, or its subclass Question where a hint would settle the matter."""
    grids = read_grids(data, remarks := Remarks())
    try:
        return read_games(grids, hints or Hints(), remarks)
    except Unreadable as refusal:
        refusal.has_cells = True
        raise


def read_games(grids: Sequence[Grid], hints: Hints, remarks: Remarks) -> Reading:
    """Leaves a note in each grid of the cells that were read."""
    _check_hints(hints, [hints.game] if hints.game else list(GAMES))
    grids, to_try = [as_wanted(grid, hints) for grid in grids], RulesToTry(hints)
    exports = [read_export(grid, to_try, remarks) for grid in grids]
    found: list[Found] = [game for export in exports for game in export or ()]
    handmade = [grid for grid, export in zip(grids, exports, strict=True) if export is None]
    if not found:
        check_opening(handmade, to_try)
    laid_out = [(grid, tables_in(grid, to_try)) for grid in handmade]
    lists = [own for _grid, tables in laid_out for t in tables if (own := take_finals(t, to_try))]
    # A line of final scores doesn't make up for the hands above it.
    others = sum(len(d.hands) for _grid, tables in laid_out for t in tables for d in t.drafts)
    needed = not found and others >= sum(len(table.drafts) for table in lists) * 2
    tables = score_tables(laid_out, to_try, remarks, needed=needed)
    played, numbers = games_in(tables, to_try, remarks)
    found += played
    if finished := finished_games(lists, found, to_try, remarks):
        worksheets = {grid.name: index for index, grid in enumerate(grids)}
        found += finished
        found.sort(key=lambda g: (worksheets[g.tally.place.worksheet], g.tally.place.row or 0))
    for grid in handmade:
        heed_asides(grid, remarks)
    for grid in grids:
        account_for(grid, to_try, remarks)
    days = [hints.days.get(key) for key in game_keys(game.tally.place for game in found)]
    read = dates_of(
        [None if day else g.date for g, day in zip(found, days, strict=True)], hints, remarks
    )
    games = tuple(
        game.tally.game(game.players, day or date)
        for game, day, date in zip(found, days, read, strict=True)
    )
    _check_hints(hints, list(dict.fromkeys(game.kind for game in games)))
    return Reading(games, tuple(remarks.how), tuple(remarks.warnings), numbers)


def _check_hints(hints: Hints, kinds: Sequence[str]) -> None:
    """Every option must suit at least one of the games."""
    try:
        for kind in kinds:
            game_named(kind)
        for name, text in hints.options.items():
            refusals = []
            for kind in kinds:
                try:
                    options_from_text(kind, {name: text})
                except Violation as violation:
                    refusals.append(violation)
            if len(refusals) == len(kinds):
                raise min(refusals, key=lambda refusal: refusal.reason.kind == "unknown_option")
    except Violation as violation:
        raise Unreadable(explain(violation.reason)) from None
