"""The kit: the templates, words and figures from which a phone draws its screens, in one file."""

import io
import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from flask import current_app
from jinja2 import nodes
from jinja2.ext import extract_from_ast

from companion import limits
from companion.club.nights import DAWN
from companion.engine.rows import MAX_PAPER_HANDS, MAX_POINTS
from companion.games.registry import GAMES
from companion.web.core.assets import files
from companion.web.core.icons import icon
from companion.web.offline import contents
from companion.web.offline.games import game_kit, sentences_of
from companion.wording.faces import COLOURS
from companion.wording.formats import listed, locale, suit_name
from companion.wording.language import LANGUAGES, gettext, language, ngettext, pgettext, speaking
from companion.wording.sentences import COMMON

_ICON = re.compile(r'"([a-z][a-z0-9-]*)"')
_SAYS = re.compile(rb'\b(_|[np]gettext)\("')


def kit_json(code: str) -> str:
    kits = current_app.extensions.setdefault("kits", {})
    if code not in kits:
        with speaking(code):
            kits[code] = json.dumps(_kit(), ensure_ascii=False, separators=(",", ":"))
    return str(kits[code])


def _kit() -> dict[str, Any]:
    trees = {name: _parsed(name) for name in contents.templates()}
    templates = {name: _spelt(tree) for name, tree in trees.items()}
    own = (files()[name].decode() for name in contents.scripts() if name.startswith("games/"))
    named = set(_ICON.findall(json.dumps(templates) + "".join(own)))
    routes = sorted(current_app.url_map.iter_rules(), key=lambda rule: -len(rule.rule))
    return {
        "language": language.get(),
        "languages": LANGUAGES,
        "locale": locale().replace("_", "-"),
        "scripts": contents.scripts(),
        "styles": contents.styles(),
        "templates": templates,
        "icons": {name: icon(name) for name in sorted(named) if _is_icon(name)},
        "routes": {rule.endpoint: rule.rule for rule in routes},
        "messages": dict(_messages(trees)),
        "sentences": sentences_of(COMMON),
        "and": listed(["", ""]),
        "suits": {suit: suit_name(suit) for suit in "CDHS"},
        "colours": len(COLOURS),
        "dawn": DAWN.total_seconds(),
        "limits": {name: value for name, value in vars(limits).items() if name.isupper()}
        | {"POINTS": MAX_POINTS, "PAPER_HANDS": MAX_PAPER_HANDS},
        "games": {kind: game_kit(kind) for kind in GAMES},
    }


def _is_icon(name: str) -> bool:
    return f"vendor/lucide/{name}.svg" in files()


def _parsed(name: str) -> nodes.Template:
    env = current_app.jinja_env
    assert env.loader
    return env.parse(env.loader.get_source(env, name)[0])


def _spelt(part: Any) -> Any:
    """Jinja's own tree, as `static/offline/jinja.js` walks it: a node's type, then its fields."""
    if isinstance(part, nodes.Node):
        fields = [_spelt(value) for name, value in part.iter_fields() if name != "ctx"]
        return [type(part).__name__, *fields]
    return [_spelt(each) for each in part] if isinstance(part, list | tuple) else part


def _messages(trees: dict[str, nodes.Template]) -> Iterator[tuple[str, str | list[str]]]:
    """A context and its message are joined as gettext joins them, and a plural has both forms."""
    calls = [(name, texts) for tree in trees.values() for _n, name, texts in extract_from_ast(tree)]
    for name, texts in (*calls, *_calls_in_scripts()):
        first, second, *_rest = (*texts, None) if isinstance(texts, tuple) else (texts, None)
        if first and second and name == "ngettext":
            yield f"{first}\0", [ngettext(first, second, count) for count in (1, 2)]
        elif first and second and name == "pgettext":
            yield f"{first}\4{second}", pgettext(first, second)
        elif first and gettext(first) != first:
            yield first, gettext(first)


@cache
def _calls_in_scripts() -> list[tuple[str, Any]]:
    from babel.messages.extract import DEFAULT_KEYWORDS, extract_javascript

    sources = filter(_SAYS.search, (files()[name] for name in contents.scripts()))
    options: Any = {"parse_template_string": True}
    return [
        (str(call[1]), call[2])
        for source in sources
        for call in extract_javascript(io.BytesIO(source), DEFAULT_KEYWORDS, (), options)
    ]
