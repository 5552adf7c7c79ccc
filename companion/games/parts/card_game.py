"""All that the rest of the app knows of a game."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from companion.engine.ruleset import Ruleset
from companion.games.parts.demo import DemoTable
from companion.games.parts.fields import HandFields
from companion.games.parts.pad import Pad
from companion.games.parts.paper import Paper
from companion.games.parts.referee import Referee
from companion.games.parts.rulebook import Rulebook
from companion.games.parts.spreadsheet import Spreadsheet
from companion.games.parts.tallies import Tallies
from companion.games.parts.words import Words


@dataclass(frozen=True)
class CardGame:
    """A game's folder has one of these as `GAME` in its `game.py`. Three parts are required.

    `for_hands` changes a ruleset so that exactly so many hands end it, as at rotating tables.
    """

    rules: type[Ruleset]
    words: Words
    fields: HandFields
    pad: Pad = field(default_factory=Pad)
    rulebook: Rulebook | None = None
    referee: Referee | None = None
    tallies: Tallies = field(default_factory=Tallies)
    spreadsheet: Spreadsheet = field(default_factory=Spreadsheet)
    demo: tuple[DemoTable, ...] = ()
    for_hands: Callable[[Any, int], Ruleset] | None = None
    paper: Paper = field(default_factory=Paper)
