"""Any game's blank score sheet, in the language in force. `templates/paper/sheet.html` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from string import ascii_uppercase

from companion.engine.rows import Written
from companion.engine.ruleset import Ruleset
from companion.games.option_words import house_rule_phrases
from companion.games.parts.paper import Column
from companion.games.registry import GAMES
from companion.games.words import game_title
from companion.wording.names import shortened

# How much of the names fits the dealer's column, and all the sides' headings together.
_DEALER_LETTERS = 8
_LETTERS_ACROSS = 56


@dataclass(frozen=True)
class Seat:
    letter: str
    name: str


@dataclass(frozen=True)
class BlankRow:
    """`dealer` is a name, or else the seat's letter. A heavier line follows one that `closes` a
    round of deals."""

    number: int
    dealer: str
    passing: str | None
    closes: bool


@dataclass(frozen=True)
class BlankSheet:
    title: str
    club: str
    house_rules: list[str]
    sides: list[list[Seat]]
    columns: list[Column]
    rows: list[BlankRow]
    reminders: list[str]


def blank_sheet(
    ruleset: Ruleset, names: Sequence[str] = (), club: str = "", page: int = 1
) -> BlankSheet:
    """`names` go clockwise from the first dealer. A later `page` carries on from the one before."""
    players, paper = ruleset.players, GAMES[ruleset.name].paper
    letters = list(ascii_uppercase[:players])
    names = [name for _letter, name in zip_longest(letters, names[:players], fillvalue="")]
    headings = shortened(names, _LETTERS_ACROSS // max(len(ruleset.sides), 4))
    dealers = shortened(names, _DEALER_LETTERS)
    rows = [
        BlankRow(
            hands + 1,
            dealers[hands % players] or letters[hands % players],
            ruleset.passing(hands),
            (hands + 1) % players == 0,
        )
        for hands in _hands_on(page, ruleset)
    ]
    return BlankSheet(
        game_title(ruleset.name),
        club,
        house_rule_phrases(ruleset),
        [[Seat(letters[seat], headings[seat]) for seat in side] for side in ruleset.sides],
        paper.columns(ruleset, letters),
        rows,
        paper.reminders(ruleset),
    )


def _hands_on(page: int, ruleset: Ruleset) -> range:
    """Counted from 0. They stop where not even a tie would keep the game going."""
    # A bigger table shares the points out more thinly, and so plays more hands.
    length = 16 if ruleset.players <= 4 else 18
    hands, level = range((page - 1) * length, page * length), (0,) * len(ruleset.sides)
    if (last := ruleset.max_hands) and last - 1 in hands:
        outcome = ruleset.outcome(level, last, Written(level))
        if outcome and outcome.winners:
            return range(hands.start, last)
    return hands
