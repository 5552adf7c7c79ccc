"""What a remark among the hands says of them."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from operator import eq

from companion.exchange.spreadsheets.cells import REMEMBERED


class Talk(Enum):
    """Each value is the words that tell it, in Finnish, Swedish and English."""

    CANCELS = r"""ei\ lasketa|mitätö\w+|räknas\ (?:inte|ej)|ogiltig\w*|annuller\w+
        |(?:does\ ?n.t|not)\ count(?:ed)?|void|ignore"""
    CORRECTS = r"""korja(?:us|ttu|an)|väärin|piti\ olla|eiku|siis|rättelse|rättad|ska(?:ll)?\ vara
        |nej\W+fel|(?:blev|skrev)\ fel|correct(?:ion|ed)|should\ (?:be|have\ been)|oops"""
    SUBSTITUTES = r"tilall[ae]|i\ ?stället\ för|ersätter|instead\ of|replac(?:es|ed|ing)"
    GOES_ON = r"jatk(?:uu|o|et\w+)|fortsätt\w+|forts|continue[sd]|cont"
    STARTS_ANEW = r"""^(?:rematch|uusinta|revanssi|revansch)(?=\W*$)|(?:aloit\w+|uusiksi)\ alusta
        |börja(?:r|de)\ om|start(?:ed|ing)?\ (?:over|again)"""
    RULING = r"\w*(?:revok|reneg|misdeal|ruling|penalt|sakko|rangaist|tuomio|straff|renons)\w*"
    WINNER = r"voitti|voittaja|hävisi|vann|vinnare|förlorade|won|wins|winner|lost"


_ANY = re.compile("|".join(rf"\b(?P<{t.name}>{t.value})\b" for t in Talk), re.I | re.X)


@lru_cache(maxsize=REMEMBERED)
def talk_in(text: str) -> frozenset[Talk]:
    return frozenset(Talk[str(match.lastgroup)] for match in _ANY.finditer(text[:200]))


def may_mend(now: Sequence[int], before: Sequence[int]) -> bool:
    """Whether the numbers are those before in another order, or with half of them unchanged."""
    is_like = sorted(now) == sorted(before) or sum(map(eq, now, before)) * 2 >= len(now)
    return len(now) == len(before) > 1 and is_like
