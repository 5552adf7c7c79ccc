"""The typed lines above a run of scores: those that name its columns are parted to match."""

import re
from collections.abc import Iterator, Sequence
from statistics import mode

from companion.exchange.spreadsheets.cells.dates import Told, told
from companion.exchange.spreadsheets.cells.headings import (
    COUNTED,
    Role,
    game_in,
    is_name,
    is_round,
    is_side,
    pair_in,
    role_of,
    strays,
)
from companion.exchange.spreadsheets.cells.names import ORNAMENTS, legend_in, names_among, unled
from companion.exchange.spreadsheets.cells.values import is_word, number_in, score_in
from companion.exchange.spreadsheets.grid.typed.jots import LONGEST_LINE, count_up

Text = tuple[int, str]
Row = tuple[int, list[str]]

_BETWEEN_NAMES = (
    *(r"[\t;|·•\\]| / ", r",?\s\s+", r",| (?:and|ja|och|&) (?=[^,]*$)", ","),
    *(r" (?:[-–—]|vs?\.?|mot|vastaan) ", "/"),
    r"(?<![&+])(?<! ja)(?<! and)(?<! och) (?![&+]|(?:ja|and|och) |\w\.?(?: |$))",
    *(r",? (?:(?:and|ja|och|&) )?", "[-–—:+]", r"(?<!\S)(\S+ \S+) ?"),
)
_ONE_PAIR = re.compile(r"(?:[\w ]{1,20}[:=] ?)?[\w-]+(?: ?[&+] ?| (?:ja|och|and) )[\w-]+")
_TITLED = re.compile(r"(.*): ([^:]*[^:\s])|([^(]*?) ?\((.*,.*)\)")


def headers_in(
    above: Sequence[Text], rows: Sequence[list[str]], labelled: bool, earlier: str
) -> Iterator[Row]:
    """Talk and titles stay whole. `earlier` is the header before this one."""
    labels = {row[0] for row in rows if is_name(row[0])}
    leading = mode(
        next((n for n, c in enumerate(r) if n >= labelled and score_in(c)), 0) for r in rows
    )
    width = mode(sum(bool(score_in(cell)) for cell in row[leading:]) for row in rows)
    widths = {width, width - (rows[0][leading:][:1] in (["0"], ["1"]) or rows[0][-1][:1] == "=")}
    is_counted = not labelled and count_up(
        [number_in(row[0]) or 0 for row in rows[:4]] * (len(rows) > 1)
    )
    above = above if labels else _on_one_line(above, width)
    for index, (number, text) in enumerate(above, 1 - len(above)):
        is_new = earlier and not any(name in earlier for name in names_among(text))
        title, rest = _parted(
            text.strip()[:LONGEST_LINE], 0 if index or labels or is_new else width
        )
        cells = _names_in(rest, widths) if index > -8 and not legend_in(text) else []
        own = [cell for cell in cells if role_of(cell) is Role.NAME]
        capitals = not any(cell[0].islower() for cell in own)
        runs_down = len(labels) == len(rows) > 1 and own and labels.isdisjoint(own)
        if earlier:
            is_header = _follows(
                own, earlier, len(cells) >= width - is_counted, is_titled=bool(above[1:])
            )
        else:
            is_header = capitals or not (index or re.search("[!?]", text))
        if not (cells and is_header) or (runs_down and not (capitals and len(own) == width > 2)):
            yield number, [text]
            continue
        earlier = text
        first = next((n for n, cell in enumerate(cells) if cell in own), leading)
        margin = leading - first + (is_counted and len(own) == len(cells) == width - 1)
        if labelled and len(cells) == leading + width - 1 and not _heads_labels(cells[0]):
            margin = 1
        yield number, [title] if told(title) or game_in(title) or re.search(r"\d", title) else []
        yield number, [""] * margin + cells


def _heads_labels(heading: str) -> bool:
    return role_of(heading) in (*COUNTED, Role.DATE) and not is_round(heading)


def _follows(names: Sequence[str], earlier: str, is_full: bool, *, is_titled: bool) -> bool:
    """Under another header, talk such as "Well done Aino" must not pass for new players."""
    known = {*re.findall(r"\w+", earlier)}
    new = [name for name in names if known.isdisjoint(re.findall(r"\w+", name))]
    if len({*names}) < len(names) or any(re.search(r"[!?,]", name) for name in names):
        return False
    if any(name[0].islower() for name in names):
        return len(new) < len(names) and (not new or all(name[0].islower() for name in names))
    # Two words prove little, unless they are pairs.
    if len(names) == len(new) == 2 and not (is_titled or any(map(pair_in, names))):
        return not any(map(is_side, known)) or all(map(is_side, names))
    return is_full or len(new) < len(names)


def _on_one_line(above: Sequence[Text], width: int) -> Sequence[Text]:
    """Players or pairs who are listed one to a line."""
    is_one = _is_one_name if width > 2 else _ONE_PAIR.fullmatch
    texts = [text.strip() for _number, text in above[-width - 1 :]]
    if len(listed := list(filter(is_one, texts))) == width > 1 and is_one(texts[-1]):
        names = (re.sub(r".*[:=] ?", "", text) for text in listed)
        return [*above[:-width], (above[-1][0], "; ".join(names))]
    return above


def _is_one_name(text: str) -> bool:
    return text.istitle() and " " not in text and is_name(text) and not game_in(text)


def _parted(line: str, width: int) -> tuple[str, str]:
    """A title, and what may be names. So many as `width` may stand in the midst of the title."""
    title = ""
    if titled := _TITLED.fullmatch(line):
        title, line = titled[1] or titled[3] or "", titled[2] or titled[4]
    elif len(names := names_among(line)) == width > 2 and (
        re.search(r"\d|\(", line) or game_in(line)
    ):
        title, line = re.sub(rf"\b(?:{'|'.join(names)})\b,?", "", line).strip(), ";".join(names)
    return title, ORNAMENTS.sub("", line if "  " in line else unled(line))


def _names_in(text: str, widths: set[int]) -> list[str]:
    """Names that are too many or too few are parted all the same, so that the lack is noticed."""
    if game_in(text) or strays(text) or told(text) > Told.VAGUE or role_of(text) is Role.GAME:
        return []
    ways = [[c.strip() for c in re.split(s, text) if c.strip()] for s in _BETWEEN_NAMES]
    ways = [cells for cells in ways if len(cells) > 1 and all(map(is_word, cells))]
    for cells in ways:
        roles = list(map(role_of, cells))
        if {len(cells), len(cells) - (roles[0] is not Role.NAME), roles.count(Role.NAME)} & widths:
            return cells
    return next((cells for cells in ways if len(cells) > 2 and text == text.title()), [])
