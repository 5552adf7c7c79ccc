"""What the lines around a game's hands tell of it: its date, its title and who its sides are."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from companion.exchange.spreadsheets.cells.dates import (
    Told,
    day_key,
    is_date,
    is_relative,
    told,
    year_in,
)
from companion.exchange.spreadsheets.cells.headings import is_round, numbers_in, pair_in
from companion.exchange.spreadsheets.cells.names import legend_in
from companion.exchange.spreadsheets.cells.talk import Talk, talk_in
from companion.exchange.spreadsheets.cells.values import is_number, name_key, shortened
from companion.exchange.spreadsheets.grid.lines import Grid, Line, has_numbers, starts_game
from companion.exchange.spreadsheets.layout.tables import Dated, Draft, Table
from companion.exchange.spreadsheets.reading import Place
from companion.wording.language import _

# Such a date is the file's, the club's or the next night's, not the game's.
_OTHER_DATE = re.compile(
    r"export|print|updat|generat|edited|founded|next (?:time|night)|tulostet|päivitet|muokat"
    r"|perustet|seuraava\w* (?:ker|peli-?ilta)|ensi ker|utskriv|uppdater|ändrad|grundad|nästa gång",
    re.I,
)


def entitle(table: Table, grid: Grid, titles: Sequence[Line]) -> None:
    """From the lines above the table."""
    if not table.drafts:
        return
    text, near = _text_of(titles), [_text_of([line]) for line in titles[-2:]]
    dates = _dates_on(grid, titles[::-1])
    _date(table.drafts, dates)
    days = [date for date in dates if told(date.text) > Told.VAGUE]
    if days[1:] and day_key(days[0].text) != day_key(days[1].text) and not is_date(days[0].text):
        cause = _("The game has two dates above it, and is dated by “%(text)s”.")
        table.remarks.warn(cause % {"text": shortened(days[0].text)}, days[0].place)
    for draft in table.drafts:
        draft.title = draft.title or text
    table.says = table.says or numbers_in(text)
    if any(Talk.GOES_ON in talk_in(each) and len(each.split()) < 4 for each in near):
        table.drafts[0].after = "page"
    elif any(map(is_round, near)) and not any(map(starts_game, titles)):
        table.drafts[0].after = "round"


def entitle_all(tables: Sequence[Table], grid: Grid) -> None:
    """A game with no date of its own has that of the game before it, or of the worksheet."""
    drafts = [draft for table in tables for draft in table.drafts]
    _date(drafts, [Dated(grid.name, Place(grid.name))] if told(grid.name) else [])
    last = list(takewhile(lambda line: not has_numbers(line), reversed(grid.lines)))
    below = [date for date in _dates_on(grid, last) if told(date.text) > Told.VAGUE]
    if drafts and below and not drafts[0].date:
        _date_from_below(drafts, below[-1])
        cause = _("No date stands above the first game, so each game has the date below it.")
        next(table for table in tables if table.drafts).remarks.warn(cause, below[-1].place)
    _name_sides(drafts, grid)
    for draft in drafts:
        draft.title = f"{draft.title} {grid.name}"
    for table in tables:
        table.says = table.says or numbers_in(grid.name)


def _dates_on(grid: Grid, lines: Sequence[Line]) -> list[Dated]:
    dates = (Dated(_text_of([line]), grid.place(line)) for line in lines)
    return [date for date in dates if told(date.text) and not _OTHER_DATE.search(date.text)]


def _date(drafts: Sequence[Draft], over: Sequence[Dated]) -> None:
    """`over` them stand these dates, nearest first. What the nearest lacks, the others may tell."""
    if drafts and (dates := [*filter(None, [drafts[0].date]), *over]):
        year = next(filter(None, (date.year or year_in(date.text) for date in dates)), None)
        days = (
            date
            for date in dates
            if is_relative(date.text)
            or (told(date.text) > Told.VAGUE and year_in(date.text) in (None, year))
        )
        drafts[0].date = next(days, dates[0])._replace(year=year)
    for before, draft in pairwise(drafts):
        draft.date = draft.date or before.date


def _date_from_below(drafts: Sequence[Draft], last: Dated | None) -> None:
    """So far each game has the date above it, which is the one before's."""
    for draft, before in pairwise([*drafts[::-1], None]):
        assert draft
        above, draft.date = draft.date, last
        last = above if before and before.date != above else last


def _name_sides(drafts: Sequence[Draft], grid: Grid) -> None:
    """By the nearest line above, or else the first one, that reads like "Us = Aino & Liisa"."""
    unnamed = [d for d in drafts if len(d.headings) == 2 and not any(map(pair_in, d.headings))]
    if not unnamed:
        return
    lines = (line for line in reversed(grid.lines) if not has_numbers(line))
    legends = [(line.number, legend_in(_text_of([line]))) for line in lines]
    pairs = {side: pair for _number, legend in legends for side, pair in legend.items()}
    for draft in unnamed:
        while legends and legends[-1][0] <= (draft.place.row or 0):
            pairs |= legends.pop()[1]
        draft.headings = tuple(pairs.get(name_key(side or ""), side) for side in draft.headings)


def _text_of(lines: Sequence[Line]) -> str:
    """Without numbers that are cells of their own, but for years."""
    cells = (cell[:200] for line in lines for cell in line.cells[:50])
    return " ".join(cell for cell in cells if cell and (told(cell) or not is_number(cell)))
