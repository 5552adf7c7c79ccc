"""Players' names in the midst of other words."""

import re

from companion.exchange.spreadsheets.cells.dates import told
from companion.exchange.spreadsheets.cells.headings import game_in, is_name

_LEAD = re.compile(
    r"^(?:\w+ ){0,2}(?:mukana|paikalla|pöydässä|järjestys|pelaaj(?:at|ina)|pelasi(?:vat|mme)?"
    r"|oli(?:vat)?|sitten|nyt|lopuksi|players|playing|with|were|then|now|to|spela(?:re|de)|med|var"
    r"|sedan|sen|nu|till|voittaja|winner|vinnare|kotona|hemma|\w{3,}(?:llä|ssä)"
    r"|vasemmalle|oikealle|left|right|across|vänster|höger) (?=(?-i:[A-ZÅÄÖ]))"
    r"|^(?:ja|and|och) |^[^\w\s]{1,3} ",
    re.I,
)


def unled(names: str) -> str:
    """Without the words that lead up to a name, as in "Mukana olivat Aino"."""
    return _LEAD.sub("", names)


def names_among(text: str) -> list[str]:
    """The words with a capital that are nothing known, outside brackets."""
    words = re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)?", re.sub(r"\(.*?\)", "", unled(text[:200])))
    return [w for w in words if w[0].isupper() and is_name(w) and not (game_in(w) or told(w))]
