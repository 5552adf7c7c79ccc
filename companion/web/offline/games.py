"""What a phone is told of each game, worked out by the engine so that no script need know it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from companion.engine.options import Option, Value
from companion.engine.ruleset import Ruleset
from companion.engine.violation import Violation
from companion.games.blank_sheet import blank_sheet
from companion.games.option_words import option_groups
from companion.games.registry import GAMES, set_up
from companion.games.words import explain, game_title
from companion.rulebook.contents import RULEBOOKS
from companion.rulebook.passages import passages
from companion.web.offline.contents import game_scripts
from companion.web.setup.option_fields import nearest_size
from companion.wording.language import _, language
from companion.wording.names import Names
from companion.wording.sentences import Sentences


def game_kit(kind: str) -> dict[str, Any]:
    game = GAMES[kind]
    declares, fields = game.rules.declaration, game.fields
    return {
        "title": game_title(kind),
        "scripts": game_scripts(kind),
        "tables": game.rules.tables,
        "options": [_option(kind, option) for option in game.rules.known_options],
        "groups": option_groups(kind),
        "declaration": declares and {"fields": declares.fields, "optional": declares.optional},
        "fields": [
            *fields.numbers,
            *fields.words,
            *fields.switches,
            *fields.by_seat,
            fields.takers,
        ],
        "numbers": fields.numbers,
        "lists": fields.by_seat,
        "switches": fields.switches,
        "wrongSize": _wrong_size(kind),
        "sentences": sentences_of(game.words.sentences),
        "usual": nearest_size(kind),
        "sizes": {size: _table(set_up(kind, size)) for size in game.rules.table_sizes},
        "rulebook": _rulebook(kind) if kind in RULEBOOKS else None,
    }


def sentences_of(sentences: Sentences) -> dict[str, Any]:
    """One that turns on a figure has that figure's name, and its forms for none, one and more."""
    found: dict[str, Any] = {}
    for kind, sentence in sentences.items():
        asked: dict[str, int] = defaultdict(int)
        found[kind] = sentence(asked)
        for figure in asked:
            found[kind] = [figure, *(sentence({figure: count}) for count in range(3))]
    return found


def _wrong_size(kind: str) -> dict[str, str | None]:
    try:
        set_up(kind, GAMES[kind].rules.table_sizes[-1] + 1)
    except Violation as violation:
        return {"rule": violation.reason.rule, "kind": violation.reason.kind}
    raise AssertionError(kind)


def _option(kind: str, option: Option) -> dict[str, Any]:
    groups = GAMES[kind].words.options.values()
    words = next(group[option.name] for group in groups if option.name in group)
    return asdict(option) | {
        "title": _(words.title),
        "labels": [(value, _(label)) for value, label in words.labels.items()],
        "number": words.number and _(words.number),
    }


def _table(standard: Ruleset) -> dict[str, Any]:
    """The standard game at one size of table, and each single choice that changes how it begins."""
    kind, begins = standard.name, _preparation(standard)
    refused, preparations = [], []
    for name, value in _choices(standard):
        try:
            other = _preparation(set_up(kind, standard.players, {name: value}))
        except Violation as violation:
            refused.append((name, value, violation.reason.rule, explain(violation.reason)))
            continue
        if other != begins:
            preparations.append((name, value, other))
    return {
        "layout": GAMES[kind].pad.layout(standard),
        "facts": RULEBOOKS[kind].facts(standard) if kind in RULEBOOKS else {},
        "paper": asdict(blank_sheet(standard, [""] * standard.players)),
        "idle": sorted(standard.idle_options),
        "refused": refused,
        "preparation": begins,
        "preparations": preparations,
    }


def _choices(ruleset: Ruleset) -> Iterator[tuple[str, Value]]:
    return ((option.name, value) for option in ruleset.known_options for value in option.choices)


def _preparation(ruleset: Ruleset) -> list[tuple[str, str]]:
    """`{1}` is whoever sits one place after the dealer."""
    seats = tuple(f"{{{seat}}}" for seat in range(ruleset.players))
    return GAMES[ruleset.name].pad.preparation(ruleset, Names(seats, seats), 0)


def _rulebook(kind: str) -> dict[str, Any]:
    book, code = RULEBOOKS[kind], language.get()
    parts = ("title", "question", "answer", "more", "reading")
    return {
        "contents": book.contents,
        "disputes": book.disputes,
        "emblem": book.emblem,
        "about": passages(code, kind)["about"],
        "rules": {
            rule: {part: passages(code, rule).get(part, "") for part in parts}
            for rule in book.contents
        },
    }
