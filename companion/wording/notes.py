"""A row's note. Those that the app writes itself are shown in each reader's own language."""

from functools import cache

from companion.wording.language import LANGUAGES, N_, _, speaking

_OUR_OWN = (
    N_("Totals from paper"),
    N_("Final scores only"),
    N_("The table's ruling"),
    N_("From the result slip"),
)


def note_words(note: str) -> str:
    """
    >>> note_words("Pisteet paperilta"), note_words("Eero ei tunnustanut")
    ('Totals from paper', 'Eero ei tunnustanut')
    """
    return _(_originals()[note]) if note in _originals() else note


@cache
def _originals() -> dict[str, str]:
    originals: dict[str, str] = {}
    for code in LANGUAGES:
        with speaking(code):
            originals |= {_(note): note for note in _OUR_OWN}
    return originals
