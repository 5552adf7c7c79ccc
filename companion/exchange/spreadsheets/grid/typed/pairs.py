"""A line whose scores each have their player's name, as in "Aino 6, Eero 14"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from companion.exchange.spreadsheets.cells.headings import Role, game_in, role_of
from companion.exchange.spreadsheets.cells.names import unled
from companion.exchange.spreadsheets.cells.values import SIGN, is_tight, is_word, name_key
from companion.exchange.spreadsheets.grid.lines import Line
from companion.exchange.spreadsheets.grid.typed.jots import LONGEST_LINE, WORDS

_NAME = re.compile(rf"({WORDS})(?![^(]{{0,40}}\))", re.I)
_LABELS = [
    re.compile(label, re.I)
    for label in (
        r"\d+\. ?(?:jako|giv|hand|kierros|omgång|peli|spel|game|round)\b:?",
        r"[#hrjg]?\d+[-.):|– ]+",
        r"[^:]{1,60}:",
        r".{0,40}?(?:\d\.\d\d?\.[-\d]*|\d{4}[-\d]*)",
    )
]
_NOTE = re.compile(
    rf"(?<=[\d)]),? (?:[-–] )?((?:{SIGN}:? )?[^\W\d_]{{2}}\D*"
    r"|\([^\d) ]+ [^\d)]+\)|\([^)]{0,40}\d{4}\)|\([\d.]{4,10}-?\d*\))$"
)
_SPEECH = re.compile(r" (?:sai|otti|got|took|has|had|fick|tog|har|voitti|won|vann)$")
_AROUND = re.compile(
    r"^[\s:=,;]*+(?:[-–] (?=[^\s,;/|]))?|(?<=[^\s:;])\s[-–/|]\s*$|(?<![\s,;/|])[\s,;/|]+$"
)
_AGAINST = re.compile(r"(?<=\d)(?:[-–:]| [-–:] )(?=[-−]?\d)")
_VERSUS = re.compile(
    r"(?<=\w) (?:vs\.?|vastaan|(?<!förlorade )mot|beat|slog|vann (?:över|mot)) (?=[A-ZÅÄÖ])"
)


@dataclass
class Pairs:
    label: str = ""
    scores: dict[str, str] = field(default_factory=dict)
    note: str = ""
    lines: list[Line] = field(default_factory=list)


@lru_cache(maxsize=64)
def pairs_in(text: str) -> Pairs:
    """Of "2) Aino 6, Eero 20", "6 Aino 20 Eero" or "Us 10–4 Them"."""
    if len(text := text.strip()) >= LONGEST_LINE or not re.search(r"[^\W\d_]", text):
        return Pairs()
    text = _VERSUS.sub(" - ", text)
    starts = [0, *(led.end() for label in _LABELS if (led := label.match(text)))]
    ends = [len(text), *(note.start() for note in [_NOTE.search(text)] if note)]
    for end, start in product(ends, starts):
        label, (names, cells) = text[:start].strip(" :([#)]|–-"), _parted(text[start:end])
        if len(names) == len(cells) > 1 and role_of(names[0]) in (Role.HAND, Role.GAME):
            label = f"{label} {names.pop(0)} {cells.pop(0).strip(':.')}".strip()
        if names[1:] and " " in names[0] and role_of(names[0].split()[0]) is Role.TOTAL:
            word, names[0] = names[0].split(maxsplit=1)
            label = label or word
        # In "Aino-6, Eero-20" and "Aino (6), Eero (20), Per (0)", no score is negative.
        if len(re.findall(r"[^\W\d]-\d", text)) == len(cells) > 1 or (
            cells[2:] and all(re.fullmatch(r"\(\d+\)", cell) for cell in cells)
        ):
            cells = [cell.strip("-()") for cell in cells]
        is_whole = len(names) == len(cells) == len({*map(name_key, names)})
        if is_whole and (end == len(text) or names[1:]) and _are_scores(names, cells):
            return Pairs(label, dict(zip(names, cells, strict=True)), text[end:].strip(" ,-–"))
    return Pairs()


def _parted(text: str) -> tuple[list[str], list[str]]:
    """The names, and what stands after each, before each, or between two."""
    parts = _NAME.split(text)
    names = [unled(_SPEECH.sub("", name)) for name in parts[1::2]]
    # In "Us 6, Them - 8" the dash is a minus, as the other name has none.
    if sum(bool(re.match(r"[\s:=]*[-–] ?\S", gap)) for gap in parts[2::2]) * 2 <= len(names):
        parts[2::2] = [re.sub(r"^([\s:=]*[-–]) (?=\d)", r"\1", gap) for gap in parts[2::2]]
    gaps = [_AROUND.sub("", gap) for gap in parts[::2]]
    filled = [gap for gap in gaps if gap.strip("-–")]
    if len(names) == 2 and len(filled) == 1 and _AGAINST.search(filled[0]):
        return names, _AGAINST.split(filled[0])
    if gaps[0] and gaps[-1]:
        return [], []
    return names, gaps[:-1] if gaps[0] else gaps[1:]


def _are_scores(names: Sequence[str], cells: Sequence[str]) -> bool:
    named = all(role_of(name) is Role.NAME and not game_in(name) for name in names)
    scored = all(c and is_tight(c) and not re.search(r"\d{4}", c) for c in cells)
    is_talk = len(cells) == 2 and all(map(is_word, cells))
    return bool(names) and named and scored and not is_talk
