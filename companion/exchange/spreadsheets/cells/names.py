"""Players' names in the midst of other words."""

import re

from companion.exchange.spreadsheets.cells.dates import told
from companion.exchange.spreadsheets.cells.headings import game_in, is_name, pair_in
from companion.exchange.spreadsheets.cells.values import is_number, name_key

_LEAD = re.compile(
    r"^(?:\w+ ){0,2}(?:mukana|paikalla|pöydässä|järjestys|pelaaj(?:at|ina)|pelasi(?:vat|mme)?"
    r"|oli(?:vat)?|sitten|nyt|lopuksi|players|playing|with|were|then|now|to|spela(?:re|de)|med|var"
    r"|sedan|sen|nu|till|voittaja|winner|vinnare|voitti|vann|kotona|hemma"
    r"|\w{3,}(?:llä|ssä|lassa)"
    r"|vasemmalle|oikealle|left|right|across|vänster|höger) (?=(?-i:[A-ZÅÄÖ]))"
    r"|^(?:ja|and|och) |^[^\w\s]{1,3} ",
    re.I,
)
_LEGEND = re.compile(
    r"(?<!\w)(\w{1,20}(?: \d)?) ?[=:] ?([^=:;,.\d]{3,60}?)(?=[,;.]|$| \w+(?: \d)? ?[=:])"
)
ORNAMENTS = re.compile(r"(?<=\w{3})[.*]+$|(?<=\w) ?[👑🏆🥇⭐]+")


def unled(names: str) -> str:
    """Without the words that lead up to a name, as in "Mukana olivat Aino"."""
    first, _space, rest = names.partition(" ")
    return _LEAD.sub("", rest if game_in(first) and rest.istitle() else names)


def player_in(heading: str) -> str | None:
    """Aino, of "Aino Hertta" or "Aino 👑"."""
    name, _space, last = (heading := ORNAMENTS.sub("", heading)).rpartition(" ")
    return None if is_number(heading) else (name if game_in(last) else "") or heading or None


def legend_in(text: str) -> dict[str, str]:
    """The pair that each side stands for, in "Us = Aino & Liisa"."""
    return {name_key(side): pair for side, pair in _LEGEND.findall(text[:200]) if pair_in(pair)}


def names_among(text: str) -> list[str]:
    """The words with a capital that are nothing known, outside brackets."""
    words = re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)?", re.sub(r"\(.*?\)", "", unled(text[:200])))
    return [w for w in words if w[0].isupper() and is_name(w) and not (game_in(w) or told(w))]
