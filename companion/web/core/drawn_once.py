"""A table's part of a page that shows many, drawn once after each change for all its viewers."""

from collections.abc import Callable, Hashable

from flask import request
from markupsafe import Markup

from companion.scoring.table import Table
from companion.store.remembered import Remembered, mark_of
from companion.wording.language import language

_drawn = Remembered[Markup](most=5000)


def drawn_once(part: str, table: Table, *facts: Hashable, caller: Callable[[], Markup]) -> Markup:
    """For `{% call %}`. `facts` are all that the part depends on beside the table and language."""
    key = part, table.game.id, language.get(), request.script_root, facts
    mark = mark_of(table.game), tuple(table.people.values())
    return _drawn.get(key, mark) or _drawn.keep(key, mark, caller())
