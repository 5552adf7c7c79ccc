"""Which of the app's templates, scripts and styles a phone needs to draw its screens itself."""

import posixpath
import re
from functools import cache

from companion.games.registry import GAMES
from companion.web.core.assets import files

# A part that is left out here is one that only the server's pages show.
_TEMPLATES = """
    core/base core/page core/storage club/me/line
    components/chart components/figures components/form components/seating components/sharing
    components/totals components/ui
    nights/macros nights/story/page nights/story/sheet
    offline/home offline/needs_server offline/paper offline/sign paper/sheet
    rules/cards rules/rulebook/frame rules/rulebook/notes rules/rulebook/options
    rules/rulebook/page rules/rulebook/parts rules/rulebook/results rules/rulebook/rule
    setup/effect setup/options setup/page setup/players setup/rules setup/table
    table/aftermath table/asks table/board table/ending table/fields table/live table/menu
    table/onward table/pad table/page table/rows/correct table/rows/editor table/rows/insert
    table/rows/keys table/rows/ruling table/seats
    tonight/game tonight/tables
"""
# In the order in which any one page links them.
_STYLES = """
    core/base core/page core/seating setup/setup setup/options tonight/tonight nights/nights
    rules/cards rules/rulebook table/pad table/table table/rows table/menu table/ending
    table/seats paper/sheet paper/page offline/offline
"""
_IMPORT = re.compile(r'^(?:import|export) (?:[^";]* from )?"(\.[^"]+)"', re.MULTILINE)


def templates() -> list[str]:
    names = [*_TEMPLATES.split(), *(f"games/{kind}/pad" for kind in GAMES)]
    return [f"{name}.html" for name in names]


def styles() -> list[str]:
    names = [*_STYLES.split(), *(f"games/{kind}/pad" for kind in GAMES)]
    return [f"{name}.css" for name in names if f"{name}.css" in files()]


def game_scripts(kind: str) -> list[str]:
    names = ("score", "pad", "facts")
    return [name for name in names if f"games/{kind}/{name}.js" in files()]


def scripts() -> list[str]:
    games = (f"games/{kind}/{name}.js" for kind in GAMES for name in game_scripts(kind))
    return scripts_of("offline/main.js", "offline/watching.js", *games)


@cache
def scripts_of(*first: str) -> list[str]:
    """These, and all that they import."""
    found = list(first)
    for name in found:
        for path in _IMPORT.findall(files()[name].decode()):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            if imported not in found:
                found.append(imported)
    return found
