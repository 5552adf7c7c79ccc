"""How much a club may hold, and the refusal that says so."""

import unicodedata

from companion.wording.language import _

NAME_LENGTH = 40
TITLE_LENGTH = 80
NOTE_LENGTH = 500
LONG_NOTE_LENGTH = 4000
ROWS_PER_GAME = 1000
OTHER_NAMES_PER_PLAYER = 20
PLAYERS_PER_CLUB = 1000
PLAYERS_PER_EVENT = 512
ROUNDS_PER_EVENT = 300
SUBSTITUTES_PER_ENTRANT = 100
MINUTES_PER_ROUND = 600
NEW_CLUBS_PER_HOUR = 100


class Refusal(Exception):
    """Something a club won't do, in words for the person who asked. No rule of play is at stake."""


def clean_line(text: str, limit: int) -> str:
    line = " ".join(_printable(text).split())
    visible = any(unicodedata.category(c) not in ("Cf", "Zs") for c in line)
    return _within(line, limit) if visible else ""


def clean_paragraphs(text: str, limit: int) -> str:
    return _within("\n".join(map(_printable, text.splitlines())).strip(), limit)


def _printable(text: str) -> str:
    composed = unicodedata.normalize("NFC", text)
    if composed.isprintable():
        return composed
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in composed)


def _within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal(
            _("“%(start)s…” is too long: %(length)d characters, and %(limit)d fit.")
            % {"start": text[:15], "length": len(text), "limit": limit}
        )
    return text
