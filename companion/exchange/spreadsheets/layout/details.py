"""What is written beside a hand's scores, and what the game's own rules make of it."""

import re
from collections.abc import Iterable, Sequence

from companion.engine.ruleset import Ruleset
from companion.exchange.spreadsheets.cells.headings import Role, detail_in, role_of, strays
from companion.exchange.spreadsheets.cells.values import is_empty, is_word, shortened
from companion.exchange.spreadsheets.layout.tables import Entry, Mark, Table, runs_up
from companion.exchange.spreadsheets.reading import Unreadable
from companion.exchange.spreadsheets.rule_fit import READINGS, RulesToTry, fit
from companion.games.parts.spreadsheet import BRACKETED, NAMED, Detail, Unclear
from companion.games.registry import GAMES
from companion.wording.language import _

_ORDINAL = re.compile(r"^\d+[.)] ")
_WORD = re.compile(r"[^\W\d_]+")


def details_of(cells: Iterable[tuple[str, str]], sides: Sequence[str | None]) -> dict[str, Detail]:
    """From cells and their headings. Of two with one name, the higher number counts."""
    details: dict[str, Detail] = {}
    for heading, text in cells:
        name = detail_in(heading) or detail_in(text)
        unknown = role_of(heading) in (Role.NAME, Role.PLAYER, Role.TEAM) and is_word(text)
        if (name or unknown) and (text == "x" or not is_empty(text)) and text != "0":
            named = (side for words in (text, heading) if (side := _side(words, sides)) is not None)
            found = [Detail(next(named, None), next(iter(strays(_ORDINAL.sub("", text))), None))]
            found += [details[name]] if name in details else []
            best, *_other = found = sorted(found, key=lambda each: -(each.number or 0))
            side = next((each.side for each in found if each.side is not None), None)
            if name:
                details[name] = best._replace(side=side)
            if heading and is_word(text) and (side := _side(text, sides)) is not None:
                details[NAMED] = Detail(side)
    return details


def _side(text: str, sides: Sequence[str | None]) -> int | None:
    """The one whose heading shares the most words with the text, or begins with it."""
    words = set(_WORD.findall(text[:100].casefold()))
    shared = [
        (
            len(words.intersection(own)),
            "".join(own).startswith(text.casefold().strip(".()")),
            any(_is_inflected(word, name) for word in words for name in own),
        )
        for own in (_WORD.findall((side or "").casefold()) for side in sides)
    ]
    return shared.index(max(shared)) if shared.count(max(shared)) == 1 else None


def _is_inflected(word: str, name: str) -> bool:
    """Eeron, Eerolle and Eeros, and also Matin of Matti."""
    stems = name, re.sub(r"([kpt])\1(?=.$)", r"\1", name)
    return len(name) > 2 and word in (stem + end for stem in stems for end in ("n", "lle", "s"))


def settle(table: Table, to_try: RulesToTry) -> None:
    """Puts each hand's scores in its `values`, or fails the table."""
    by_size: dict[int, list[Entry]] = {}
    for entry in (entry for draft in table.drafts for entry in draft.entries):
        if entry.mark is Mark.HAND:
            by_size.setdefault(len(entry.values), []).append(entry)
    for size, hands in by_size.items():
        if not (ruleset := _likeliest(hands, to_try.rulesets(size), to_try.hints.game)):
            continue
        game = GAMES[ruleset.name].spreadsheet
        hands += [entry for entry in table.talk if len(entry.values) == size]
        if to_try.hints.numbers != "totals" and any(hand.details for hand in hands):
            settled = iter(game.settle(ruleset, [(h.values, h.details or {}) for h in hands]))
            for hand in hands:
                try:
                    hand.values = next(settled, hand.values)
                except Unclear as cause:
                    table.fail(str(cause), hand.place)


def _likeliest(hands: Sequence[Entry], rulesets: list[Ruleset], kind: str | None) -> Ruleset | None:
    """A ♠ is the queen in one game and trumps in another, so only one game may read the details."""

    def merit(ruleset: Ruleset) -> tuple[bool, int, int]:
        sample, own = hands[:50], GAMES[ruleset.name].spreadsheet.details
        legal = max(fit(ruleset, [hand.values for hand in sample], way).legal for way in READINGS)
        return ruleset.name == kind, legal, sum(n in own for h in sample for n in h.details or ())

    return max(rulesets, key=merit, default=None) if rulesets[1:] else next(iter(rulesets), None)


def settle_brackets(table: Table) -> None:
    """A second number in a cell is the running total, the hand's points, or else a detail."""
    hands = [entry for draft in table.drafts for entry in draft.entries if entry.mark is Mark.HAND]
    if not (bracket := next((hand.bracket for hand in hands if hand.bracket), None)):
        return
    firsts = [hand.values for hand in hands]
    seconds = [hand.totals or (None,) * len(hand.values) for hand in hands]
    cause = _("“%(text)s” has two numbers, and neither is the running total of the other.")
    doubt = Unreadable(cause % {"text": shortened(bracket[1])}, bracket[0])
    if runs_up(firsts, seconds):
        table.says = "points"
    elif all(len(second) - second.count(None) <= 1 for second in seconds):
        for hand, second in zip(hands, seconds, strict=True):
            for own in (Detail(side, n) for side, n in enumerate(second) if n is not None):
                hand.details, hand.doubt = {**(hand.details or {}), BRACKETED: own}, doubt
            hand.totals = None
    elif runs_up(seconds, firsts):
        is_full = all(None not in second for second in seconds)
        for hand, first, second in zip(hands, firsts, seconds, strict=True):
            hand.values, hand.totals = (second, first) if is_full else (first, None)
        table.says = "points" if is_full else "totals"
    else:
        table.fault = table.fault or doubt
