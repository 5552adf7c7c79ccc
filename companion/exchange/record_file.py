"""From bytes to the outer object of a game record, within limits."""

import json
import re
from collections import Counter
from itertools import accumulate
from typing import Any

from companion.exchange.decoding import decode
from companion.exchange.record import FORMAT, legible
from companion.limits import Refusal
from companion.wording.language import _

MAX_BYTES = 64 * 1024 * 1024
MAX_VALUES = 5_000_000
MAX_OBJECTS = 1_500_000
MAX_NESTING = 50
MAX_GAMES = 50_000

_ESCAPE, _STRING = re.compile(rb"\\.", re.DOTALL), re.compile(rb'"[^"]*"?')
_QUOTES_AND_BRACKETS = None, bytes(set(range(256)) - set(b'"[]{}'))
_UP_AND_DOWN = bytes.maketrans(b"[{]}", b"\1\1\xff\xff")
_ALL_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_MOST_DIGITS = 30
# Keys with the wrong quotes, or with none, are JSON gone wrong and no spreadsheet.
_START = re.compile(r"""\s*(\{\s*(["'“”}]|\w+\s*:|$)|\[\s*[]{[])""")
_START_LENGTH = 64 * 1024


def looks_like_json(data: bytes) -> bool:
    # In any encoding, a character takes at most four bytes, and a bracket has this one among them.
    if not re.search(rb"[{[]", data[: 4 * _START_LENGTH]):
        return False
    text, _encoding = decode(data)
    return _START.match(text[:_START_LENGTH]) is not None


def read_record(data: bytes) -> dict[str, Any]:
    """Raises Refusal unless the bytes are a record of this format with a list of games."""
    text, _encoding = decode(data)
    record = _parse(text)
    if not isinstance(record, dict):
        record = {}
    version = record.get("format")
    if type(version) is int and version > FORMAT:
        raise Refusal(
            _("This record is in format %(format)d, from a newer Companion. Update to read it.")
            % {"format": version}
        )
    if version is None or not isinstance(record.get("games"), list):
        raise Refusal(_("This JSON is no game record: it needs “format” and a list of “games”."))
    if type(version) is not int or version != FORMAT:
        raise Refusal(
            _("This version of Companion reads game records with “format”: %(format)d.")
            % {"format": FORMAT}
        )
    if len(record["games"]) > MAX_GAMES:
        raise Refusal(_("A file holds at most %(limit)d games.") % {"limit": MAX_GAMES})
    return record


def _parse(text: str) -> object:
    _check_extent(text)
    long = b"0" * _MOST_DIGITS in text.encode("ascii", "replace").translate(_ALL_ZEROS)
    try:
        return json.loads(text, parse_int=_whole_number if long else int, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        cause = re.sub("( starting)? at$", "", error.msg)
        raise Refusal(
            _("The JSON is broken at line %(line)d, column %(column)d: %(cause)s.")
            % {"line": error.lineno, "column": error.colno, "cause": cause}
        ) from None


def _check_extent(text: str) -> None:
    """Measures before parsing, as a few megabytes of brackets would parse to gigabytes."""
    if (
        text.count(",") > MAX_VALUES
        or text.count('"') > 4 * MAX_VALUES
        or text.count("[") + text.count("{") > MAX_OBJECTS
    ):
        raise Refusal(
            _("A record holds at most %(values)d values, in %(objects)d lists and objects.")
            % {"values": MAX_VALUES, "objects": MAX_OBJECTS}
        )
    marks = _ESCAPE.sub(b"", text.encode("ascii", "replace")).translate(*_QUOTES_AND_BRACKETS)
    steps = _STRING.sub(b"", marks.replace(b'""', b"")).translate(_UP_AND_DOWN)
    if max(accumulate(memoryview(steps).cast("b")), default=0) > MAX_NESTING:
        raise Refusal(
            _("The JSON is nested more than %(limit)d levels deep.") % {"limit": MAX_NESTING}
        )


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Left to itself, the parser keeps a repeated key's last value and drops the rest."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((key, _count),) = Counter(key for key, _value in pairs).most_common(1)
        raise Refusal(
            _("The JSON gives “%(field)s” twice in one object.") % {"field": legible(key[:40])}
        )
    return fields


def _whole_number(digits: str) -> int:
    # Python refuses very long numbers outright. Cut short, one is still too big for its own game.
    return int(digits[:_MOST_DIGITS])
