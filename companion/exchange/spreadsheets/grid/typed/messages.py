"""What people wrote, without what a chat or a notes app puts around it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from companion.exchange.spreadsheets.cells.dates import day_key
from companion.exchange.spreadsheets.cells.headings import is_name, pair_in, strays
from companion.exchange.spreadsheets.cells.talk import may_mend
from companion.exchange.spreadsheets.grid import limits
from companion.exchange.spreadsheets.grid.lines import RULED, plain
from companion.exchange.spreadsheets.grid.typed.headers import Text
from companion.exchange.spreadsheets.grid.typed.jots import count_up
from companion.exchange.spreadsheets.reading import Place
from companion.exchange.spreadsheets.remarks import retracted

_DATE = r"\d{1,4}[-./]\d\d?(?:[-./]\d{2,4}|\.)?"
_TIME = r"(?P<hour>\d\d?)[:.]\d\d(?:[:.]\d\d)?\s?(?P<half>[ap]\.?m\.?|[ai]p\.)?"
_STAMP = rf"(?:(?P<date>{_DATE}),? (?:klo? |kl\. )?)?{_TIME}(?:, (?P<date_after>{_DATE}))?"
_SENDER = r"\s*(?:[-–] )?(?:<?(?P<sender>[^:;\t,<>]{1,40})[:>](?: |$))?"
_PREFIXES = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"\[{_STAMP}\]{_SENDER}",
        rf"(?=\d\d:\d\d |\d:\d\d ?[ap]|{_DATE},? \S*\s?\d\d?[:.]\d\d)"
        rf"{_STAMP}(?=\s|(?<=\s)){_SENDER}",
        rf"(?P<sender>\D{{1,40}}?)(?:,? \[| [—–] |  ){_STAMP}(?:\]:? ?|$)",
    )
]
_BULLET = re.compile(
    r"^\s*(?:[-*] \[[ x]\]|[•◦▪‣*>]|[a-z]\)|[-–](?= (?:[^\W\d_]{2}|[#(]?\d+[.):] )))(?= )"
)
_DOTTED_TIME = re.compile(r"(?im)^(?:klo?\.? \d\d\.\d\d|[12]\d\.(?:1[3-9]|[2-5]\d)) (?!\d+\.)")
_COUNTERS = [
    re.compile(rf"\s*{counter}")
    for counter in (
        r"[(\[](\d{1,3})[)\]]",
        r"(\d{1,3})/\d+(?= [^/]*$)",
        r"(\d{1,3}) ?([-–|:])(?!.*(?:\d\2| \2 ))(?=.*\d\W+\w|(?<=:) )",
    )
]
_BORDERS = re.compile(r"^ *\|(.*)\|$")
_LIST = re.compile(r"[-–+=\d\s,x]+")
_UNFINISHED = re.compile(r"[^\W\d_]\D{0,40}(?<!,)\d.{0,500}[,+]")
_SPOKEN = (
    (
        r"\b(?:nolla|noll|zero)\b",
        lambda word: "0".ljust(len(word[0]) if "  " in word.string else 1),
    ),
    (r"\bmii?nus (?=\d)", "-"),
    (r"(?<=\d),? (?:ja|and|och|&) (?=-?\d)", ", "),
)
_LETTER = re.compile(r"(?<![^\s,/;])[XoO](?![^\s,/;])")
_FIGURES = re.compile(r"([^:\d]{1,30}:|[^\W\d]{3,30} )?(?=.*\d)[-−–\d\s,/;.:)XoO]+")
_DAWN = 5


def messages_in(text: str) -> list[Text]:
    """Each line and its number. A new day of a chat gets a line that tells its date."""
    if _DOTTED_TIME.search(text):
        text = re.sub(r"(?im)^(?:klo?\.? )?(\d\d)\.(\d\d) ", r"\1:\2 ", text)
    lines: list[Text] = []
    for number, line in _lines(text):
        if lines and _UNFINISHED.fullmatch(lines[-1][1]) and _LIST.fullmatch(line):
            number, line = lines[-1][0], f"{lines.pop()[1]} {line.strip()}"
        if lines and _corrects(line, lines[-1][1]):
            raise retracted(line, Place(row=number))
        lines.append((number, line))
    texts = unbulleted(_with_zeros([text for _number, text in lines]))
    texts = _with_labels([_BULLET.sub(lambda bullet: " " * len(bullet[0]), t) for t in texts])
    return _under_names([(line[0], text) for line, text in zip(lines, texts, strict=True)])


def is_chat(text: str) -> bool:
    found = (prefix.match(line[:200]) for line in text.split("\n")[:50] for prefix in _PREFIXES[:2])
    return any(match and match["sender"] for match in found)


def unbulleted(texts: Sequence[str]) -> Sequence[str]:
    """A dash that leads nearly every line of numbers is no score and no minus."""
    bare = {text: re.sub(r"^(\s*)[-–—](?=\s)", r"\1 ", text) for text in texts}
    led = [bare[text] != text for text in texts if len(strays(text)) > 1]
    return [bare[text] for text in texts] if sum(led) * 4 > len(led) * 3 else texts


def _with_zeros(texts: Sequence[str]) -> list[str]:
    """An X or an O among figures is no points. At the start of a line it may be an initial."""
    figures = [_FIGURES.fullmatch(text) for text in ("", *texts, "")]
    written = []
    for text, above, own, below in zip(texts, figures, figures[1:], figures[2:], strict=False):
        is_led = any(near and not near[1] for near in (above, below))
        if own and (is_led or not _LETTER.match(text.lstrip())):
            text = _LETTER.sub(lambda letter: "x" if letter[0] == "X" else "0", text)
        written.append(text)
    return written


def _corrects(line: str, above: str) -> bool:
    """In a chat, a star marks what was meant. It may also mark the queen, so it must look alike."""
    is_starred = re.fullmatch(r"\*[^*\s][^*]*|[^*]+\*", line) and "*" not in above
    if not is_starred or len(now := strays(line)) < 3:
        return False
    return may_mend(now, strays(above)) and (line[0] == "*" or {*now} == {*strays(above)})


def _with_labels(texts: Sequence[str]) -> Sequence[str]:
    """Numbers that count the lines become "3)", whatever sets them off from the scores."""
    for counter in _COUNTERS:
        found = [counter.match(text) for text in texts]
        numbers = [int(match[1]) for match in found if match]
        if count_up(numbers) and (2 in numbers or counter is _COUNTERS[0]):
            return [
                f"{match[1]})".ljust(match.end()) + text[match.end() :] if match else text
                for match, text in zip(found, texts, strict=True)
            ]
    return texts


def _lines(text: str) -> Iterator[Text]:
    today = ""
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > limits.CELL_LENGTH:
            raise limits.too_much_text(Place(row=number))
        line = re.sub("[\u00a0\u202f]", " ", plain(line)).rstrip(" ")
        if prefix := next(filter(None, (each.match(line) for each in _PREFIXES)), None):
            date, half = prefix["date"] or prefix["date_after"], (prefix["half"] or "").lower()
            hour = int(prefix["hour"]) % 12 + 12 * (half[0] != "a") if half else int(prefix["hour"])
            if date and day_key(date) != today and (hour >= _DAWN or not today):
                today = day_key(date)
                yield number, date
            line = re.sub(r" <[^<>]{1,40}>$", "", line[prefix.end() :])
            # Some send only their own score.
            if prefix["sender"] and re.fullmatch(r"-?\d+ ?p?", line):
                line = f"{prefix['sender']} {line}"
        if line.strip() and not RULED.fullmatch(line[:200]):
            line = _BORDERS.sub(r"\1", line)
            for spoken, written in _SPOKEN if re.search(r"\d", line) else ():
                line = re.sub(spoken, written, line)
            yield number, line


def _under_names(lines: list[Text]) -> list[Text]:
    """Where each name has a list of numbers below it, the two become one line."""
    lists = []
    groups = [list(run) for _key, run in groupby(lines, lambda n: bool(_LIST.fullmatch(n[1])))]
    for above, run in pairwise(groups):
        if _LIST.fullmatch(run[0][1]):
            name, texts = above[-1][1].strip(" :"), [text.strip() for _number, text in run]
            if not is_name(name) or strays(name) or (run[1:] and " " in "".join(texts)):
                return lines
            if len(re.findall(r"\w+", name)) > 2 and not pair_in(name):
                return lines
            lists.append((above, f"{name}: {' '.join(texts)}"))
    if len(lists) < 2 or _LIST.fullmatch(lines[0][1]):
        return lines
    joined = [line for above, text in lists for line in (*above[:-1], (above[-1][0], text))]
    return joined + groups[-1] * (not _LIST.fullmatch(lines[-1][1]))
