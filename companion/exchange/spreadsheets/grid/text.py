"""Bytes → grid, for CSV, TSV and whatever is pasted."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from companion.exchange.decoding import UNKNOWN, decode
from companion.exchange.spreadsheets.cells.values import is_number
from companion.exchange.spreadsheets.grid import limits
from companion.exchange.spreadsheets.grid.lines import Grid, lines_of
from companion.exchange.spreadsheets.grid.typed.messages import is_chat, messages_in
from companion.exchange.spreadsheets.grid.typed.recognising import is_typed
from companion.exchange.spreadsheets.grid.typed.runs import typed_rows
from companion.exchange.spreadsheets.reading import Place, Unreadable
from companion.wording.language import _

# Best first: where a comma does as well as another, it is the decimal mark.
_SEPARATORS = "\t;,|"
_SAMPLE = 20_000
# What is left of "6,0;8,0" when it is split at the commas.
_RUN_TOGETHER = re.compile(r"^\d+ *[\t;] *\W?\d")
# A quotation mark alone in its cell is a ditto mark, which a CSV's writer would have doubled.
_DITTO = re.compile(r'(?<![^\n\t;,| ])"(?![^\n\t;,| ])|(?<=-)"')
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_text(data: bytes) -> tuple[Grid, str]:
    """The grid, and the name of its encoding."""
    text, encoding = decode(data)
    text = _COLOUR.sub("", text).rstrip("\x00\x1a")
    if control := _CONTROL.search(text):
        row = 1 + text.count("\n", 0, control.start())
        raise Unreadable(
            _("The file is neither text nor a workbook. CSV, TSV, XLSX and ODS can be read."),
            Place(row=row) if row > 1 else None,
        )
    if encoding == UNKNOWN:
        raise Unreadable(
            _("The file's letters are in an encoding that is unknown here. Save it as UTF-8.")
        )
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return _split(text.replace("│", "|")), encoding


def unpacked(grid: Grid) -> Grid:
    """A spreadsheet that opens a CSV with the wrong separator leaves each line in one cell."""
    if grid.typed or grid.width != 1 or any("\n" in line.cells[0] for line in grid.lines):
        return grid
    texts = {line.number: line.cells[0] for line in grid.lines}
    whole = "\n".join(texts.get(n, "") for n in range(1, max(texts) + 1))
    return replace(_split(whole), name=grid.name, hidden=grid.hidden)


def _split(text: str) -> Grid:
    if '"' in text and text.count('"') == len(_DITTO.findall(text)):
        text = text.replace('"', "”")
    if declared := re.match(r'"?sep=([\t;,|])"?[\t;,|]*\n', text, re.I):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _merit(text[:_SAMPLE], each))
    rows = text.count("\n")
    if rows > limits.ROWS or rows + text.count(separator) > limits.CELLS:
        raise limits.too_many_cells()
    top = text[:_SAMPLE]
    if not declared and (is_chat(top) or is_typed(top, separator, _sample(top, separator))):
        return Grid("", lines_of(typed_rows(messages_in(text))), typed=True)
    return Grid("", lines_of(_rows(text, separator)))


def _sample(text: str, separator: str) -> list[list[str]]:
    return list(
        islice(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 200)
    )


def _merit(text: str, separator: str) -> tuple[int, bool]:
    """How many numbers it sets apart."""
    split = [row for row in _sample(text, separator) if len(row) > 1]
    cells = [cell for row in split if not any(map(_RUN_TOGETHER.search, row)) for cell in row]
    return sum(is_number(cell.strip()) for cell in cells), bool(split)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # StringIO would take four bytes a character.
    lines = (match[0] for match in re.finditer(r".*\n|.+", text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = lines_read = 0
    try:
        for number, row in enumerate(reader, 1):
            if len(row) > limits.COLUMNS:
                raise limits.too_many_cells(Place(row=number))
            if reader.line_num > lines_read + 1 and _swallows_scores(row, separator):
                raise Unreadable(
                    _("A quotation mark opens here and is not closed in the same cell."),
                    Place(row=number),
                )
            lines_read = reader.line_num
            if len("".join(row)) > limits.CELL_LENGTH and max(map(len, row)) > limits.CELL_LENGTH:
                raise limits.too_much_text(Place(row=number))
            yield number, row
    except csv.Error:
        raise limits.too_much_text(Place(row=number + 1)) from None


def _swallows_scores(row: list[str], separator: str) -> bool:
    return any(
        sum(is_number(part.strip()) for part in line.split(separator)) >= 2
        for cell in row
        for line in cell.split("\n")[1:]
    )
