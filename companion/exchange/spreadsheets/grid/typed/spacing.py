"""Scores that only spaces part, where a gap may be a blank and a sign may stand apart."""

import re
from bisect import bisect
from collections.abc import Sequence
from statistics import mode

from companion.exchange.spreadsheets.cells.headings import Role, role_of
from companion.exchange.spreadsheets.cells.values import is_word, score_in
from companion.exchange.spreadsheets.grid.typed.jots import SPACED


def with_signs(rows: list[list[str]]) -> list[list[str]]:
    """A sign that stands apart belongs to a number, if the line has enough of those."""
    rows = list(map(_with_minus, rows)) if min(map(len, rows)) == 2 else rows
    full = mode(sum(not is_word(cell) for cell in row) for row in rows)
    signs = [[is_word(cell) and bool(score_in(cell)) for cell in row] for row in rows]
    lead = any(own[:1] == [True] and own.count(False) >= full for own in signs)
    for row, own in zip(rows, signs, strict=True):
        if own.count(True) == 1 and own.count(False) >= full:
            start = min(own.index(True) - (not lead), len(row) - 2)
            row[start : start + 2] = [" ".join(row[start : start + 2])]
    return rows


def _with_minus(row: list[str]) -> list[str]:
    """Beside two scores, a third cell that is a dash is a minus."""
    is_one = len(row) == 3 and sum(map(str.isdigit, row)) == 2 and {*row[:2]} & {"-", "–"}
    return re.sub("[-–] ", "-", " ".join(row)).split() if is_one else row


def in_columns(bodies: Sequence[str], header: str, labelled: bool) -> list[list[str]] | None:
    """Where the numbers stand in columns, a gap in one is a blank."""
    if not any("  " in text.strip() for text in (header, *bodies)):
        return None
    names = list(re.finditer(r"\S+(?: \S+)*" if "  " in header.strip() else r"\S+", header))
    names = names[bool(labelled and names and role_of(names[0][0]) is not Role.NAME) :]
    lines = [*(list(SPACED.finditer(body)) for body in bodies), names]
    inked = {at for line in lines for cell in line for at in range(*cell.span())}
    starts = sorted(at for at in inked if at - 1 not in inked)
    places = [[bisect(starts, cell.start()) - 1 for cell in line] for line in lines]
    if len(starts) != max(map(len, lines)) or any(len({*each}) < len(each) for each in places):
        return None
    if header and len(names) < len(starts) - 1 - (len(starts) > 3):
        return None
    rows = [dict(zip(*pair, strict=True)) for pair in zip(places, lines[:-1], strict=False)]
    return [[row[n][0] if n in row else "-" for n in range(len(starts))] for row in rows]
