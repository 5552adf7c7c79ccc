"""Lines typed in a note or a chat → cells. Each run of scores shows what parts its numbers."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from statistics import mode

from companion.exchange.spreadsheets.cells.dates import told
from companion.exchange.spreadsheets.cells.headings import (
    Role,
    detail_in,
    hand_number,
    is_name,
    is_round,
    role_of,
    strays,
)
from companion.exchange.spreadsheets.cells.values import SIGN, is_number
from companion.exchange.spreadsheets.grid.typed.headers import Row, Text, headers_in
from companion.exchange.spreadsheets.grid.typed.jots import (
    LONGEST_LINE,
    PLUS,
    Jot,
    count_up,
    jot_of,
    merit,
    separators_in,
    split,
)
from companion.exchange.spreadsheets.grid.typed.messages import unbulleted
from companion.exchange.spreadsheets.grid.typed.pairs import pairs_in
from companion.exchange.spreadsheets.grid.typed.spacing import in_columns, with_signs

_MAY_SCORE = re.compile(rf"\d|^[^:]*:(?:\W|x|{SIGN})+$", re.I)
_PLAIN_SCORES = re.compile(r" *-?\d{1,3}(?:,? +-?\d{1,3})+")
_IN_WORDS = re.compile(r"(?:\d+[.)] )?(\D{3,60} \d\d?),? (\D+ \d\d?)\.?")


def typed_rows(lines: Sequence[Text]) -> Iterator[Row]:
    header = ""
    for above, run, talk in _runs(lines):
        if not run:
            yield from ((number, [text]) for number, text in above)
            continue
        guides = [text[:LONGEST_LINE] for _number, text in above[-1:]] + [header]
        rows, labelled = _rows([text for _number, text in run], guides)
        for number, cells in headers_in(above, rows, labelled, header):
            header = dict(above[-8:])[number] if cells[1:] else header
            yield number, cells
        scored = [(line[0], row) for line, row in zip(run, rows, strict=True)]
        yield from sorted(scored + [(number, [text]) for number, text in talk])


def _runs(lines: Sequence[Text]) -> Iterator[tuple[list[Text], list[Text], list[Text]]]:
    """The lines above each run of scores, the run, and the talk in the midst of it."""
    texts = ["", *(text[:LONGEST_LINE] for _number, text in lines), ""]
    scored = map(_has_scores, texts, texts[1:], texts[2:])
    above: list[Text] = []
    run: list[Text] = []
    talk: list[Text] = []
    for is_run, group in groupby(lines, lambda _line: next(scored)):
        if is_run:
            run += group
        elif not run:
            above = list(group)
        elif _is_talk(between := list(group), run[-1][0], above):
            talk += between
        else:
            yield above, run, talk
            above, run, talk = between, [], []
    yield above, run, talk


def _is_talk(lines: Sequence[Text], after: int, above: Sequence[Text]) -> bool:
    known = {word for _number, text in above[-1:] for word in text[:LONGEST_LINE].split()}
    return lines[0][0] == after + 1 and not any(
        re.search(r"\d|^\W*[A-ZÅÄÖ]\w*\W+(?:(?:ja|and|och) )?[A-ZÅÄÖ]", text)
        or known & {*text.split()[1:]}
        or role_of(text.strip()) is not Role.NAME
        for _number, text in lines
    )


def _has_scores(before: str, text: str, after: str) -> bool:
    if len(text) == LONGEST_LINE or not _MAY_SCORE.search(text):
        return False
    if _PLAIN_SCORES.fullmatch(text):
        return True
    if _in_words(text) and (_in_words(before) or _in_words(after)):
        return True
    if all(map(is_round, re.split(r"\s\s+", text.strip()))) or (
        hand_number(text.strip()) is not None and not is_number(text.strip())
    ):
        return False
    if told(text) and not strays(text):
        # 6/4/16 is a date, unless the lines around it look the same.
        shape, *around = (re.sub(r"-?\b\d\d?\b", "0", each) for each in (text, before, after))
        return shape in around and bool(re.search(r"(?<!\d)\d\d?[-/]\d", text)) and "." not in text
    if len(pairs_in(text).scores) == 1 and _count(text) <= 2 and not re.match(r" *\d+ +-\d", text):
        lists = (near for near in (before, after) if not pairs_in(near).scores)
        return any(_count(near) > 1 and is_name(jot_of(near).label) for near in lists)
    return _count(text) > 1 or (
        _is_lone(text) and any(_count(near) > 1 or _is_lone(near) for near in (before, after))
    )


def _in_words(text: str) -> tuple[str, ...]:
    """Of "Aino bid 7, took 9", from which the rules give both sides their scores."""
    parts = _IN_WORDS.fullmatch(text.strip())
    return parts.groups() if parts and len({*map(detail_in, parts.groups())} - {None}) == 2 else ()


def _is_lone(text: str) -> bool:
    jot = jot_of(text)
    return is_number(jot.body.strip()) and bool(jot.totals or not is_name(jot.label))


@lru_cache(maxsize=64)
def _count(text: str) -> int:
    body = "" if len(pairs_in(text).scores) > 1 else jot_of(text).body
    return max((merit(split(body, s)) for s in separators_in(body)), default=0)


def _rows(run: Sequence[str], headers: Sequence[str]) -> tuple[list[list[str]], bool]:
    """The cells, and whether the first of each line is its label."""
    if all(in_words := [_in_words(text) for text in run]):
        return [["0", "0", *cells] for cells in in_words], False
    jots = [jot_of(text) for text in _with_counters(run)]
    names = [jot.label for jot in jots if is_name(jot.label)]
    if len({*names}) == 1 and len(names) * 2 > len(jots) > 1:
        jots = [jot_of(text, numbered=True) for text in run]
    bodies = unbulleted([jot.body for jot in jots])
    if any(re.search(r"\d-\d", body) for body in bodies):
        # A phone makes a long dash of the two in "9--7".
        bodies = [re.sub(r"(?<=\d)—(?=\d)", "--", body) for body in bodies]
    separator = _separator(bodies[:50], may_add=all(is_name(jot.label) for jot in jots))
    rows = [split(body, separator) for body in bodies]
    labelled = any(jot.label for jot in jots)
    if all(jot.label or re.match(r" *[;|]", jot.body) for jot in jots):
        rows = [row[not jot.label :] for jot, row in zip(jots, rows, strict=True)]
        labelled = True
    if separator == " " or len(rows[0]) == 1:
        aligned = (in_columns(bodies, header, labelled) for header in (*headers, ""))
        rows = next((found for found in aligned if found), []) or with_signs(rows)
    _put_back(jots, rows, separator, labelled)
    return rows, labelled


def _separator(bodies: Sequence[str], *, may_add: bool) -> str:
    """The first that parts nearly as many lines as the best. Only a player's line is a sum."""
    text = "\n".join(bodies)
    used = [PLUS] * (may_add and "+" in text) + separators_in(text) or [" "]
    fits = {s: sum(merit(split(body, s)) > 1 for body in bodies) for s in used}
    return next(s for s, lines in fits.items() if lines * 5 >= max(fits.values()) * 4)


def _put_back(jots: Sequence[Jot], rows: list[list[str]], separator: str, labelled: bool) -> None:
    """Gives each row of scores its label, its totals and its note."""
    width = mode([len(row) for jot, row in zip(jots, rows, strict=True) if jot.label] or [0])
    for jot, row in zip(jots, rows, strict=True):
        if len(totals := split(jot.totals, separator)) == len(row) > 1:
            row[:] = map("{} ({})".format, row, totals)
        elif jot.totals:
            row.append(f"={jot.totals}")
        # A line with one number more has its hand's number for a label.
        if jot.label or (labelled and (len(row) <= width or not width)):
            row.insert(0, jot.label)
        row += [jot.note] * bool(jot.note)


def _with_counters(run: Sequence[str]) -> Sequence[str]:
    """Above a line such as "Total", bare numbers that count the lines are labels too."""
    found = [match for text in run if (match := re.match(r"\s*(\d+)[ /]", text))]
    labelled = [text for text in run if text.lstrip()[:1].isalpha()]
    if not (labelled and found[1:] and len(found) + len(labelled) == len(run)):
        return run
    if not count_up([int(m[1]) for m in found]):
        return run
    return [re.sub(r"^(\s*\d+)(?: ?/| )|^([^\W\d]+) ?/", r"\1\2)", text) for text in run]
