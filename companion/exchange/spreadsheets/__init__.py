"""Reads spreadsheets as people keep them. `reader.py` runs three steps, a folder each:

    grid/    bytes → grids of cells, be they a workbook's, a CSV's or typed in a note
    layout/  a grid → tables of numbers, by player and by game
    games/   tables → games: scores or not, points or totals, and of which game

They share `cells/` (what one cell says), `rule_fit.py` (how many hands a reading makes legal),
`remarks.py` (what the preview will say) and `reading.py` (the hints and the result). Last,
`accounts.py` and `asides.py` look for numbers and words that no step took, and `dating.py`
completes the dates.
Companion's own exports, laid out as in `columns.py`, skip the second step.
"""

from companion.exchange.spreadsheets.reader import read_spreadsheet
from companion.exchange.spreadsheets.reading import (
    Choice,
    Hints,
    Place,
    Question,
    ReadGame,
    Reading,
    ReadRow,
    Unreadable,
)

__all__ = [
    "Choice",
    "Hints",
    "Place",
    "Question",
    "ReadGame",
    "ReadRow",
    "Reading",
    "Unreadable",
    "read_spreadsheet",
]
