"""Puts right the header of a table with players across, before its columns are planned."""

from collections.abc import Sequence
from dataclasses import replace

from companion.exchange.spreadsheets.cells.headings import Role, is_name, role_of
from companion.exchange.spreadsheets.cells.values import is_number, number_in
from companion.exchange.spreadsheets.grid.lines import Line
from companion.exchange.spreadsheets.layout.column_plan import counts_lines, sample_of
from companion.exchange.spreadsheets.layout.sections import Section
from companion.exchange.spreadsheets.rule_fit import RulesToTry


def with_header_mended(section: Section, to_try: RulesToTry) -> Section:
    return _with_corner(_with_numbered_header(_with_named_header(section)), to_try)


def _with_numbered_header(section: Section) -> Section:
    """A first line of 1, 2, 3, 4 numbers the players."""
    first = section.body[0]
    numbers = [number_in(cell) for cell in first.cells if is_number(cell)]
    seats = [list(range(start, start + len(numbers))) for start in (0, 1)]
    if section.header or len(numbers) < 2 or numbers not in seats or len(section.body) < 2:
        return section
    return replace(section, header=first, body=section.body[1:])


def _with_named_header(section: Section) -> Section:
    """A line labelled "Name" names the players, whatever stands under it."""
    *titles, upper = section.titles or [Line(0, [""])]
    below = section.header.cells if section.header else ()
    is_named = role_of(upper.cells[0]) is Role.PLAYER and len(upper.cells) == len(below) > 2
    if not (is_named and is_name(below[0])):
        return section
    return replace(section, titles=titles, header=Line(upper.number, ["", *upper.cells[1:]]))


def _with_corner(section: Section, to_try: RulesToTry) -> Section:
    """Names that start over the hands' numbers, or slip on a tab, go over the last columns."""
    header, sample = section.header or Line(0, ()), sample_of(section)
    names = {n: cell for n, cell in enumerate(header.cells) if cell}
    filled = sorted({n for line in sample for n, cell in enumerate(line.cells) if is_number(cell)})
    last = filled[-len(names) :]
    if (
        len(last) != len(names)
        or last == [*names]
        or role_of(next(iter(names.values()), "")) is not Role.NAME
    ):
        return section

    def legal(columns: Sequence[int]) -> int:
        return to_try.legal([tuple(number_in(line.at(c)) for c in columns) for line in sample])

    counted = len(filled) == len(names) or counts_lines(filled[0], sample)
    if not counted or legal(last) <= max(legal([*names]), legal([*names][1:])):
        return section
    moved = dict(zip(last, names.values(), strict=True))
    return replace(
        section, header=Line(header.number, [moved.get(n, "") for n in range(last[-1] + 1)])
    )
