"""Step 2, grid → tables: finds the tables of a worksheet, whichever way they run."""

from collections.abc import Iterator

from companion.exchange.spreadsheets.cells.headings import Role
from companion.exchange.spreadsheets.grid.lines import Grid
from companion.exchange.spreadsheets.layout.across import read_across
from companion.exchange.spreadsheets.layout.beside import side_by_side, without_echoes
from companion.exchange.spreadsheets.layout.details import settle, settle_brackets
from companion.exchange.spreadsheets.layout.down import turned_games
from companion.exchange.spreadsheets.layout.joining import joined
from companion.exchange.spreadsheets.layout.long import read_long
from companion.exchange.spreadsheets.layout.sections import Section, sections_of
from companion.exchange.spreadsheets.layout.tables import Table
from companion.exchange.spreadsheets.layout.titles import entitle, entitle_all
from companion.exchange.spreadsheets.rule_fit import RulesToTry


def tables_in(grid: Grid, to_try: RulesToTry) -> list[Table]:
    tables = list(_tables(grid, to_try, may_cut=True))
    entitle_all(tables, grid)
    for table in tables:
        settle_brackets(table)
        # Whether a game goes on into another round depends on its scores.
        if any(draft.after for draft in table.drafts):
            settle(table, to_try)
    return joined(tables, to_try)


def _tables(grid: Grid, to_try: RulesToTry, *, may_cut: bool) -> Iterator[Table]:
    roles = to_try.hints.roles
    places = (grid.place(column=column) for column in range(grid.width * bool(roles)))
    said = {n: Role[roles[p].upper()] for n, p in enumerate(places) if roles.get(p, "out") != "out"}
    for section in sections_of(grid.lines, only_across=grid.turned):
        section.said = said
        if section.layout == "long" or Role.PLAYER in said.values():
            table = read_long(grid, section, to_try)
        elif section.layout == "down":
            table = _read_down(grid, section, to_try)
        elif may_cut and (parts := side_by_side(grid, section, to_try)):
            tables = [table for part in parts for table in _tables(part, to_try, may_cut=False)]
            yield from sorted(without_echoes(tables), key=lambda table: table.place.row or 0)
            continue
        else:
            table = read_across(grid, section, to_try)
        entitle(table, grid, [*section.titles[-10:], *filter(None, [section.header])])
        yield table


def _read_down(grid: Grid, section: Section, to_try: RulesToTry) -> Table:
    table = Table(grid.place(section.header or section.body[0]), "down")
    if section.header:
        grid.take(section.header)
    for turned, titles in turned_games(grid, section, to_try):
        for part in _tables(turned, to_try, may_cut=True):
            entitle(part, grid, titles)
            for draft in part.drafts:
                draft.place = turned.place(column=int(bool(section.header)))
            table.drafts += part.drafts
            table.remarks.take(part.remarks)
            table.says, table.fault = table.says or part.says, table.fault or part.fault
            table.itemised |= part.itemised
    return table
