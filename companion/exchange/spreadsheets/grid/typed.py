"""Lines typed in a note or a chat → cells. Each run of scores shows what parts its numbers."""

import re
from bisect import bisect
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
    role_of,
    strays,
)
from companion.exchange.spreadsheets.cells.values import SIGN, is_number, is_word, score_in
from companion.exchange.spreadsheets.grid.headers import Row, Text, headers_in
from companion.exchange.spreadsheets.grid.jots import (
    LONGEST_LINE,
    PLUS,
    SEPARATORS,
    SPACED,
    jot_of,
    merit,
    split,
)
from companion.exchange.spreadsheets.grid.messages import count_up, unbulleted
from companion.exchange.spreadsheets.grid.named import pairs_in

_MAY_SCORE = re.compile(rf"\d|^[^:]*:(?:\W|x|{SIGN})+$", re.I)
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
    if _in_words(text) and (_in_words(before) or _in_words(after)):
        return True
    if hand_number(text.strip()) is not None and not is_number(text.strip()):
        return False
    if told(text) and not strays(text):
        # 6/4/16 is a date, unless the lines around it look the same.
        shape, *around = (re.sub(r"-?\b\d\d?\b", "0", each) for each in (text, before, after))
        return shape in around and bool(re.search(r"(?<!\d)\d\d?[-/]\d", text)) and "." not in text
    if len(pairs_in(text).scores) == 1 and not _count(text) > 2:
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
    return max((merit(split(body, s)) for s in SEPARATORS if re.search(s, body)), default=0)


def _rows(run: Sequence[str], headers: Sequence[str]) -> tuple[list[list[str]], bool]:
    """The cells, and whether the first of each line is its label."""
    if all(in_words := [_in_words(text) for text in run]):
        return [["0", "0", *cells] for cells in in_words], False
    jots = [jot_of(text) for text in _with_counters(run)]
    if len({jot.label for jot in jots if is_name(jot.label)}) == 1 < len(jots):
        jots = [jot_of(text, numbered=True) for text in run]
    bodies = unbulleted([jot.body for jot in jots])
    if any(re.search(r"\d-\d", body) for body in bodies):
        # A phone makes a long dash of the two in "9--7".
        bodies = [re.sub(r"(?<=\d)—(?=\d)", "--", body) for body in bodies]
    sums = (PLUS,) * (all(is_name(jot.label) for jot in jots) and "+" in "".join(bodies))
    used = [s for s in sums + SEPARATORS if re.search(s, "\n".join(bodies[:50]))] or [" "]
    fits = {s: sum(merit(split(body, s)) > 1 for body in bodies[:50]) for s in used}
    separator = next(s for s, lines in fits.items() if lines * 5 >= max(fits.values()) * 4)
    rows = [split(body, separator) for body in bodies]
    labelled = any(jot.label for jot in jots)
    if all(jot.label or re.match(r" *[;|]", jot.body) for jot in jots):
        rows = [row[not jot.label :] for jot, row in zip(jots, rows, strict=True)]
        labelled = True
    if separator == " " or len(rows[0]) == 1:
        aligned = (_aligned(bodies, header, labelled) for header in (*headers, ""))
        rows = next((found for found in aligned if found), []) or _with_signs(rows)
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
    return rows, labelled


def _with_counters(run: Sequence[str]) -> Sequence[str]:
    """Above a line such as "Total", bare numbers that count the lines are labels too."""
    found = [match for text in run if (match := re.match(r"\s*(\d+) ", text))]
    if len(found) == len(run) or not found[2:] or not count_up([int(m[1]) for m in found]):
        return run
    return [re.sub(r"^(\s*\d+) ", r"\1)", text) for text in run]


def _with_signs(rows: list[list[str]]) -> list[list[str]]:
    """A sign that stands apart belongs to a number, if the line has enough of those."""
    if min(map(len, rows)) == 2:
        # Between two scores, a third cell that is a dash is a minus.
        rows = [
            re.sub(r"[-–] (?=\d)", "-", " ".join(row)).split() if _has_minus(row) else row
            for row in rows
        ]
    full = mode(sum(not is_word(cell) for cell in row) for row in rows)
    signs = [[is_word(cell) and bool(score_in(cell)) for cell in row] for row in rows]
    lead = any(own[:1] == [True] and own.count(False) >= full for own in signs)
    for row, own in zip(rows, signs, strict=True):
        if own.count(True) == 1 and own.count(False) >= full:
            start = min(own.index(True) - (not lead), len(row) - 2)
            row[start : start + 2] = [" ".join(row[start : start + 2])]
    return rows


def _has_minus(row: Sequence[str]) -> bool:
    return len(row) == 3 and sum(map(str.isdigit, row)) == 2 and bool({*row[:2]} & {"-", "–"})


def _aligned(bodies: Sequence[str], header: str, labelled: bool) -> list[list[str]] | None:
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
