"""Parts of a page that many phones ask for again and again, while few of them change."""

from collections.abc import Callable, Hashable

from flask import request
from markupsafe import Markup

from companion.store.remembered import Remembered
from companion.wording.language import language

_drawn = Remembered[Markup](most=10_000)


def drawn_once(part: Hashable, *facts: object, caller: Callable[[], Markup]) -> Markup:
    """For `{% call %}`. It is drawn again when any of the `facts` differs.

    `part` says what it is, and whatever makes it differ between viewers but their language.
    """
    key = part, language.get(), request.script_root
    return _drawn.get(key, facts) or _drawn.keep(key, facts, caller())
