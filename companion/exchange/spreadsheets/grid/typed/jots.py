"""The parts of one typed line: "3) 6, 14, 4, 2 (12, 20, 9, 11) Eero got the queen"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from companion.exchange.spreadsheets.cells.dates import is_date
from companion.exchange.spreadsheets.cells.headings import COUNTED, is_name, role_of, strays
from companion.exchange.spreadsheets.cells.values import SIGN, UNIT, is_tight

LONGEST_LINE = 1000
_WORD = rf"(?!{SIGN}|(?-i:{UNIT}|x\b))[^\W\d_]++(?:['’-][^\W\d_]++)?\.?"
WORDS = rf"(?<![^\W\d_]){_WORD}(?:(?: | ?[&+/] ?){_WORD}){{0,5}}"
SPACED = re.compile(
    rf"(?:(?i:{WORDS}|{SIGN})(?!\S)|\S+)(?: \([^)]{{0,40}}\)| \[-?\d+\]| {UNIT}| [+=/→] \S+)*"
)
DASH, PLUS = r"(?<=[\w)])[-–—](?=\S)|\s[-–—]\s", r"\+|(?<=\d)(?= ?[-−–] ?\d)"
# Of two that do as well, the first. A space parts what `SPACED` finds.
SEPARATORS = r"[\t;|]", ",", DASH, r"\s[·•:/]\s|\\", " ", "/", ":", "→|-?>", PLUS
_PARTERS = {separator: re.compile(separator) for separator in SEPARATORS}

# What may lead a line of scores: "Hand 3:", a date, "Midsummer 2024", "3)", "R3" or "Aino".
_LABELS = [
    re.compile(rf"\s*({label})(?:\.?\)| *[:=])?(?: *[\t;|,])?", re.I)
    for label in (
        r"[^:;|\t]{0,60}[^\W\d_][^:;|\t]{0,20}(?=:[^\d]*\d|:$)",
        r"\d\d?\.\d\d?\.(?:\d{4}|-?\d\d)?|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d\d(?=[ :])",
        r"[^,;|\t]{0,60}?\b(?:19|20)\d\d\b",
        rf"\d+\. ?(?=\w{{3}}){_WORD}(?= )|\d+(?:\.(?=\s)|(?=\.?\))|(?=:\s+\S+[\s,/-]+\d))",
        r"[#hrjg]\d+\b|=(?=\s)",
        rf"{WORDS}(?!\d)",
    )
]
_SEVERAL = re.compile(r"\d\D+\d")
_RANKED = re.compile(r"(?:\d[.)] )?(\D+?)(?: \((-?\d+)\))?")
_NOTE = re.compile(rf"(?<=[\d)])[ ,]++(?:[-–] )?(?=\(?(?:{SIGN}:? )?{WORDS}\D*+\d*+\D*+$)", re.I)
_TOTALS = re.compile(
    r"(?<=[\w)”*-])[ ,]*+(?:=>?|→|->)"
    r"|(?<=\d)[ ,]*+\((?=[^)]*\d[^\d)]+\d)"
    r"|(?<=[\w)*–-])[ ,]*+\(?(?<![^\W\d])(?:yht|tot|summa)\w*\.?"
)
_LAST_CELL = re.compile(r"((?:[^;|\t\d]*+\d++){3,}) ?[;|\t] ?(\d+)")


class Jot(NamedTuple):
    """`body` keeps its distance from the margin."""

    label: str
    body: str
    totals: str = ""
    note: str = ""


@lru_cache(maxsize=64)
def jot_of(text: str, numbered: bool = False) -> Jot:
    """Where lines are `numbered`, as by "Deal 3", a number after the label is a part of it."""
    label = note = totals = ""
    led = next(filter(None, (pattern.match(text) for pattern in _LABELS)), None)
    if led and len(strays(led[1])) <= 1:
        label, end = led[1], led.end()
        number = re.match(r"\s*#?\d+\b[.,;:\t]?", text[end:])
        numbers = [int(n) for n in re.findall(r"\d{1,9}", text[end:])]
        is_header = numbers[2:] and numbers == [*range(1, len(numbers) + 1)]
        is_bare = led.re is _LABELS[-1] and end == led.end(1) and not is_header
        if number and is_bare and (numbered or role_of(label) in COUNTED):
            label, end = f"{label} {number[0].strip(' .,;:')}", end + number.end()
        elif (ranked := _RANKED.fullmatch(label)) and role_of(ranked[1]) not in COUNTED:
            label, totals = ranked[1], ranked[2] or ""
        text = " " * end + text[end:]
    parts = _TOTALS.split(text)
    if len(parts) == 2 and (label or _SEVERAL.search(parts[0])):
        text, totals = parts[0], parts[1].strip(" :)")
    elif is_name(label) and (last := _LAST_CELL.fullmatch(text)):
        text, totals = last.groups()
    if (mark := _NOTE.search(text)) and _SEVERAL.search(text[: mark.start()]):
        text, note = text[: mark.start()], text[mark.end() :]
    return Jot(label, text, totals, note)


def split(body: str, separator: str) -> list[str]:
    if separator == " ":
        return [cell.rstrip(",") for cell in SPACED.findall(body)]
    return [cell.strip() or "-" for cell in _PARTERS[separator].split(body.strip(" ").lstrip("+"))]


def separators_in(text: str) -> list[str]:
    return [separator for separator in SEPARATORS if _PARTERS[separator].search(text)]


def count_up(numbers: Sequence[int]) -> bool:
    steps = (after in (1, before + 1) for before, after in pairwise([0, *numbers]))
    return bool(numbers) and all(steps)


def merit(cells: Sequence[str]) -> int:
    """How many are scores, unless one of the others has a number in it."""
    others = [cell for cell in cells if not is_tight(cell)]
    spoilt = any(re.search(r"\d", cell) and not is_date(cell) for cell in others)
    return 0 if spoilt or len(others) > len(cells) / 2 else len(cells) - len(others)
