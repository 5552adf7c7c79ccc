"""Hearts, as the rest of the app sees it."""

from companion.engine.violation import Violation
from companion.games.hearts.demo import DEMO
from companion.games.hearts.pad import PAD
from companion.games.hearts.paper import PAPER
from companion.games.hearts.referee import REFEREE
from companion.games.hearts.rulebook.book import RULEBOOK
from companion.games.hearts.rules.game import Hearts
from companion.games.hearts.spreadsheet import SPREADSHEET
from companion.games.hearts.tallies import TALLIES
from companion.games.hearts.words import WORDS
from companion.games.parts.card_game import CardGame
from companion.games.parts.fields import HandFields

GAME = CardGame(
    rules=Hearts,
    words=WORDS,
    fields=HandFields(
        by_seat=("hearts",),
        takers="cards",
        words=("moon",),
        switches=("sun",),
        blank=lambda seat: Violation("hearts.points", "count_missing", seat=seat),
        unfinished=("hearts_missing", "card_missing", "moon_choice_needed"),
    ),
    pad=PAD,
    paper=PAPER,
    rulebook=RULEBOOK,
    referee=REFEREE,
    tallies=TALLIES,
    spreadsheet=SPREADSHEET,
    demo=DEMO,
    for_hands=Hearts.for_hands,
)
