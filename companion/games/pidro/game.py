"""Pidro, as the rest of the app sees it."""

from companion.games.parts.card_game import CardGame
from companion.games.parts.fields import HandFields
from companion.games.pidro.demo import DEMO
from companion.games.pidro.pad import PAD
from companion.games.pidro.paper import PAPER
from companion.games.pidro.referee import REFEREE
from companion.games.pidro.rulebook.book import RULEBOOK
from companion.games.pidro.rules.game import Pidro
from companion.games.pidro.spreadsheet import SPREADSHEET
from companion.games.pidro.tallies import TALLIES
from companion.games.pidro.words import WORDS

GAME = CardGame(
    rules=Pidro,
    words=WORDS,
    fields=HandFields(
        numbers=("bidder", "bid", "taken"),
        seats=("bidder",),
        words=("trump",),
        switches=("overcall",),
    ),
    pad=PAD,
    paper=PAPER,
    rulebook=RULEBOOK,
    referee=REFEREE,
    tallies=TALLIES,
    spreadsheet=SPREADSHEET,
    demo=DEMO,
)
