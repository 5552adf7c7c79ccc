"""Step 2, grid → tables: finds the tables of a worksheet, whichever way they run."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from companion.exchange.spreadsheets.cells.dates import Told, told, year_in
from companion.exchange.spreadsheets.cells.headings import Role, is_round, numbers_in
from companion.exchange.spreadsheets.cells.values import is_number
from companion.exchange.spreadsheets.grid.lines import Grid, Line, has_numbers, starts_game
from companion.exchange.spreadsheets.layout.across import read_across
from companion.exchange.spreadsheets.layout.beside import side_by_side
from companion.exchange.spreadsheets.layout.details import settle, settle_brackets
from companion.exchange.spreadsheets.layout.down import turned_games
from companion.exchange.spreadsheets.layout.joining import joined
from companion.exchange.spreadsheets.layout.long import read_long
from companion.exchange.spreadsheets.layout.sections import Section, sections_of
from companion.exchange.spreadsheets.layout.tables import Dated, Draft, Table, runs_up
from companion.exchange.spreadsheets.reading import Place
from companion.exchange.spreadsheets.rule_fit import RulesToTry
from companion.wording.language import _

# Such a date is the file's, not the game's.
_STAMP = re.compile(r"export|print|updat|generat|tulostet|päivitet|utskriv|uppdater", re.I)


def tables_in(grid: Grid, to_try: RulesToTry) -> list[Table]:
    """A game with no date of its own has that of the game before it, or of the worksheet."""
    tables = list(_tables(grid, to_try, may_cut=True))
    date = Dated(grid.name, Place(grid.name)) if told(grid.name) else None
    drafts = [draft for table in tables for draft in table.drafts]
    _date(drafts, [date] if date else [])
    if drafts and not drafts[0].date:
        _doubt_dates_below(grid, next(table for table in tables if table.drafts))
    for draft in drafts:
        draft.title = f"{draft.title} {grid.name}"
    for table in tables:
        table.says = table.says or numbers_in(grid.name)
        settle_brackets(table)
        # Whether a game goes on into another round depends on its scores.
        if any(draft.after for draft in table.drafts):
            settle(table, to_try)
    return joined(tables, to_try)


def _doubt_dates_below(grid: Grid, table: Table) -> None:
    """Whoever writes the date under a game would have it taken for the next one's."""
    for line in takewhile(lambda line: not has_numbers(line), reversed(grid.lines)):
        if told(text := _text_of([line])) > Told.VAGUE and not _STAMP.search(text):
            cause = _("A date belongs to the game below it, and this one has none.")
            table.remarks.warn(cause, grid.place(line))


def _tables(grid: Grid, to_try: RulesToTry, *, may_cut: bool) -> Iterator[Table]:
    roles = to_try.hints.roles
    places = (grid.place(column=column) for column in range(grid.width * bool(roles)))
    said = {n: Role[roles[p].upper()] for n, p in enumerate(places) if roles.get(p, "out") != "out"}
    for section in sections_of(grid.lines, only_across=grid.turned):
        section.said = said
        if section.layout == "long" or Role.PLAYER in said.values():
            yield _titled(read_long(grid, section, to_try), grid, section)
        elif section.layout == "down":
            yield _titled(_read_down(grid, section, to_try), grid, section)
        elif may_cut and (parts := side_by_side(grid, section, to_try)):
            tables = [table for part in parts for table in _tables(part, to_try, may_cut=False)]
            yield from sorted(_without_echoes(tables), key=lambda table: table.place.row or 0)
        else:
            yield _titled(read_across(grid, section, to_try), grid, section)


def _read_down(grid: Grid, section: Section, to_try: RulesToTry) -> Table:
    table = Table(grid.place(section.header or section.body[0]), "down")
    if section.header:
        grid.take(section.header)
    for turned, titles in turned_games(grid, section):
        for part in _tables(turned, to_try, may_cut=True):
            _entitle(part.drafts, grid, titles)
            for draft in part.drafts:
                draft.place = turned.place(column=int(bool(section.header)))
            table.drafts += part.drafts
            table.remarks.take(part.remarks)
            table.says, table.fault = table.says or part.says, table.fault or part.fault
            table.itemised |= part.itemised
    return table


def _titled(table: Table, grid: Grid, section: Section) -> Table:
    titles = [*section.titles[-10:], *([section.header] if section.header else [])]
    _entitle(table.drafts, grid, titles)
    table.says = table.says or numbers_in(_text_of(titles))
    return table


def _entitle(drafts: Sequence[Draft], grid: Grid, titles: Sequence[Line]) -> None:
    texts = [(_text_of([line]), line) for line in reversed(titles)]
    _date(
        drafts,
        [Dated(t, grid.place(line)) for t, line in texts if told(t) and not _STAMP.search(t)],
    )
    for draft in drafts:
        draft.title = draft.title or _text_of(titles)
    if (
        drafts
        and any(is_round(text) for text, _line in texts[:2])
        and not any(starts_game(line) for line in titles)
    ):
        drafts[0].after = "round"


def _date(drafts: Sequence[Draft], over: Sequence[Dated]) -> None:
    """`over` them stand these dates, nearest first. What the nearest lacks, the others may tell."""
    if drafts and (dates := [*filter(None, [drafts[0].date]), *over]):
        year = next(filter(None, (date.year or year_in(date.text) for date in dates)), None)
        days = (d for d in dates if told(d.text) > Told.VAGUE and year_in(d.text) in (None, year))
        drafts[0].date = next(days, dates[0])._replace(year=year)
    for before, draft in pairwise(drafts):
        draft.date = draft.date or before.date


def _text_of(lines: Sequence[Line]) -> str:
    """Without numbers that are cells of their own, but for years."""
    cells = (cell[:200] for line in lines for cell in line.cells[:50])
    return " ".join(cell for cell in cells if cell and (told(cell) or not is_number(cell)))


def _without_echoes(tables: Sequence[Table]) -> Iterator[Table]:
    """Beside a table of points, its own running totals are no second game."""
    previous = None
    for table in tables:
        if previous and _echoes(previous, table):
            previous.remarks.tell(_("The running totals beside the points are not a second game."))
            continue
        yield (previous := table)


def _echoes(table: Table, other: Table) -> bool:
    if len(table.drafts) != 1 or len(other.drafts) != 1:
        return False
    one, two = table.drafts[0], other.drafts[0]
    if one.headings != two.headings or one.hands == two.hands or len(one.hands) != len(two.hands):
        return False
    return runs_up(one.hands, two.hands) or runs_up(two.hands, one.hands)
