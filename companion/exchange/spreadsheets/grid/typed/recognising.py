"""Tells a typed note from a CSV, though both may have commas or tabs."""

import re
from itertools import pairwise, starmap

from companion.exchange.spreadsheets.cells.headings import Role, heading_of, role_of, strays
from companion.exchange.spreadsheets.cells.names import names_among, unled
from companion.exchange.spreadsheets.cells.values import is_number, number_in, score_in
from companion.exchange.spreadsheets.grid.typed.messages import messages_in
from companion.exchange.spreadsheets.grid.typed.pairs import pairs_in
from companion.exchange.spreadsheets.grid.typed.runs import typed_rows


def is_typed(text: str, separator: str, sample: list[list[str]]) -> bool:
    """Whether enough lines give up more numbers as a note than as the CSV that `sample` is."""

    def numbers(cells: list[str]) -> list[int]:
        return [n for cell in cells if (n := number_in(cell.strip())) is not None]

    def is_clean(row: list[str]) -> bool:
        muddled = (n for n, cell in enumerate(row) if strays(cell) and not score_in(cell))
        return (
            len(row) > 1
            and not re.search(r"^[-–] \d|\d[:)] +\S|[:)] +\S*\d", row[0])
            and all((len(row), n) in headed for n in muddled)
        )

    rows = [[cell.strip() for cell in row] for row in sample]
    if separator == "," and any(starmap(_lists_names, pairwise(rows))):
        return True
    top = next((pair for pair in pairwise(filter(any, rows)) if any(map(is_number, pair[1]))), None)
    if top and _is_typed_header(*top):
        return True
    headed = {
        (len(row), n)
        for row in rows
        if not any(map(str.isdigit, "".join(row)))
        for n, cell in enumerate(row)
        if heading_of(cell).role not in (None, Role.NAME, Role.POINTS, Role.TOTAL)
    }
    if all(is_clean(row) for row in rows[1:] if row) and rows[2:]:
        return False
    better = worse = lines = 0
    for number, cells in typed_rows(messages_in(text)[: len(rows)]):
        typed = numbers([*pairs_in(cells[0]).scores.values()] if len(cells) == 1 else cells)
        row = rows[number - 1] if number <= len(rows) else []
        parted = numbers(row)
        lines += bool(typed)
        better += bool(typed) and len(typed) >= len(parted) and not is_clean(row)
        worse += len(typed) < len(parted) > 1
    firsts = (re.fullmatch(r"(\w+)(:?) -?\d+", row[0]) for row in rows if row[1:])
    joined_total = any(first and (first[2] or role_of(first[1]) is Role.TOTAL) for first in firsts)
    return better > worse and (better * 5 > lines or (joined_total and not worse))


def _lists_names(row: list[str], below: list[str]) -> bool:
    """Whether it is like "Aino, Eero and Liisa", above three scores."""
    joined = [bool(re.fullmatch(r"\D+ (?:and|ja|och|&) \D+", cell)) for cell in row]
    is_list = joined[1:] and joined[-1] and not any(joined[:-1])
    return bool(is_list) and sum(map(is_number, below)) == len(row) + 1


def _is_typed_header(row: list[str], below: list[str]) -> bool:
    """Whether it has a name for each score, but not a cell for each name."""
    names = names_among(line := " ".join(row))
    is_sentence = (
        unled(line) != line or re.search(r": |\d [A-ZÅÄÖ]", row[0]) or re.search(r"\w{3}\.$", line)
    )
    is_whole = all(map(is_number, below)) and len(names) >= len(below) > 2
    return is_whole and (len(row) < len(below) or bool(is_sentence and len(names) == len(below)))
