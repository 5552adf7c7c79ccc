"""The grammar of a cell: a score in one of `_FORMS`, with or without signs beside it."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from companion.exchange.spreadsheets.cells import REMEMBERED
from companion.exchange.spreadsheets.cells.dates import is_date
from companion.games.registry import GAMES


class Score(NamedTuple):
    """`second` is the 12 of "6 (12)". `signs` are a game's own, or those below."""

    points: int | None
    second: int | None = None
    signs: tuple[str, ...] = ()


DITTO, SUM, REMARK, LOOSE = "ditto", "sum", "remark", "loose"
LONGEST_SCORE = 60

_N = r"[-+]? ?[0-9]{1,9}"
_NOTHING = r"'?-+|_+|=+|[.·/x×]|n/?a|nan|null"
_DITTO = r"""-? ?(?:["”“″〃»]|''|’’|,,) ?-?|- ?(?:\|\||ii|ll|//) ?-"""
# Each form, and the score that its numbers make.
_FORMS: dict[str, Callable[..., Score | None]] = {
    # 6, +6, 6,0. Three zeros after the mark may be thousands, so 1,000 is not taken for 1.
    rf"""(?:'|=")?{_N}(?:[.,](?!000$)0*)?"?""": lambda points, *_zeros: Score(points),
    rf"|{_NOTHING}|nolla|noll|zero|nil|none|ei|inga|[ø∅]": lambda: Score(None),
    # (8), (-8), 8-
    r"\(-?[0-9]{1,9}(?:[.,]00?)?\)|[0-9]{1,9}(?:[.,]00?)?-": lambda n, *_zeros: Score(-abs(n)),
    # 13+1
    rf"{_N}(?: ?\+ ?[0-9]{{1,9}}){{1,2}}": lambda *parts: Score(sum(parts)),
    # 13+1=14, 20-8=12
    rf"{_N}(?: ?[-+] ?[0-9]{{1,9}})+ ?= ?{_N}": lambda *n: (
        Score(n[-1]) if sum(n[:-1]) == n[-1] else None
    ),
    # 14 (13+1)
    rf"{_N} ?\({_N} ?\+ ?[0-9]{{1,9}}\)": lambda n, *parts: Score(n) if sum(parts) == n else None,
    # 6 (12), 6 (tot. 12), 6/12, 6 → 12, 6 12
    rf"{_N} ?(?:[(\[](?:= ?|(?:yht|tot|sum)\w*\W? ?)?{_N}[)\]]|(?:[/=→>]>?|->) ?{_N})": Score,
    rf"{_N},? [0-9]{{1,3}}": lambda points, total: Score(points, total, (LOOSE,)),
    rf"[-x] ?(?:[(\[]{_N}[)\]]|[/|=→] ?{_N})": lambda total: Score(0, total),
    rf"= ?{_N}": lambda total: Score(total, signs=(SUM,)),
    rf"{_DITTO}|same|sama|samma|ditto|d:?o\.?": lambda: Score(None, signs=(DITTO,)),
}
_GRAMMAR = [(re.compile(form), meaning) for form, meaning in _FORMS.items()]
_SIGNS = {
    word.replace("_", " "): name
    for game in reversed(GAMES.values())
    for name in game.spreadsheet.signs
    for word in game.spreadsheet.details[name].split()
}
_ANY_SIGN = "|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True)))
SIGN = rf"(?:(?<![^\W\d_])(?>(?:{_ANY_SIGN})(?![^\W\d_]))|\*)"
UNIT = r"(?:p|pts?|points?|pst|pist|piste|pisteet|pistettä|pinnaa?|pojoa?|poäng)(?![^\W\d_])\.?"
_SIGN = re.compile(rf"[(\[] ?\+?({SIGN})[!*]* ?[)\]]|(?:\+ ?)?({SIGN})(?: ?\+)?")
_DECORATION = re.compile(rf"(?<=\d) ?(?:{UNIT}|\({UNIT}\))|[!\ufe0e\ufe0f]+|(?<=\*)\*+")
_REMARK = re.compile(r"\([^\d()]*[^\W\d_][^\d()]*\)|[☀-➿\U0001f300-\U0001faff]")
_POWER = re.compile(r"[-+]?[0-9](?:[.,][0-9]{1,15})?e\+?0?[0-8]")
_FIGURE = re.compile(r"[-+(]?\s*[.,]?\d[-+\d.,\s/()=?]*[%€]?|=.*|#[A-Z/0]+[!?]|#N/A")
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹣－", "-") | {chr(0xFF10 + digit): str(digit) for digit in range(10)}
)


class Kind(Enum):
    BLANK = auto()
    DASH = auto()
    NUMBER = auto()
    FIGURE = auto()  # stands where a number would, but is no whole one: 6.5, #REF!
    DATE = auto()
    WORD = auto()  # even one that can stand for a score, as a player may be called Moon


@lru_cache(maxsize=REMEMBERED)
def score_in(text: str) -> Score | None:
    if len(text) > LONGEST_SCORE:
        return None
    plain = _DECORATION.sub("", " ".join(text.translate(_PLAIN).lower().split()))
    signs = tuple(_SIGNS[inner or bare] for inner, bare in _SIGN.findall(plain))
    plain, remarks = _REMARK.subn("", _SIGN.sub(" ", plain))
    plain = plain.strip()
    if _POWER.fullmatch(plain) and (value := float(plain.replace(",", "."))).is_integer():
        plain = str(int(value))
    for form, meaning in _GRAMMAR:
        if form.fullmatch(plain):
            score = meaning(*(int(n.replace(" ", "")) for n in re.findall(_N, plain)))
            return score and score._replace(signs=score.signs + signs + (REMARK,) * bool(remarks))
    return None


def lettered(text: str) -> Score | None:
    """Among scores, "13D" or "o" is a score with a remark. Elsewhere "R1" may be a label."""
    match = re.fullmatch(r"[oO]|[^\W\d_]?(-?\d\d?)|(-?\d\d?) ?[^\W\d_]", text)
    return match and Score(int(match[1] or match[2] or 0), signs=(REMARK,))


@lru_cache(maxsize=REMEMBERED)
def number_in(text: str) -> int | None:
    return score.points if (score := score_in(text)) else None


@lru_cache(maxsize=REMEMBERED)
def kind_of(text: str) -> Kind:
    if not text:
        return Kind.BLANK
    if number_in(text) is not None:
        return Kind.NUMBER
    plain = text.translate(_PLAIN)
    if text != "X" and re.fullmatch(f"{_NOTHING}|{_DITTO}", plain, re.I):
        return Kind.DASH
    if is_date(text):
        return Kind.DATE
    return Kind.FIGURE if _FIGURE.fullmatch(plain) else Kind.WORD


def is_tight(text: str) -> bool:
    """Whether it is one score even with nothing around it to show so, which "6 12" is not."""
    score = score_in(text)
    return bool(score and LOOSE not in score.signs)


def is_word(text: str) -> bool:
    return kind_of(text) is Kind.WORD


def is_number(text: str) -> bool:
    return kind_of(text) is Kind.NUMBER


def is_empty(text: str) -> bool:
    return kind_of(text) in (Kind.BLANK, Kind.DASH)


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())


def cell_key(text: str) -> str:
    """The same for "Mökki" and "mökki", and for 1 and 1.0."""
    number = number_in(text)
    return name_key(text) if number is None else str(number)


def shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 30 else f"{line[:29]}…"
