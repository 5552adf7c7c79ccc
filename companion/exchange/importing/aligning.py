"""A file's game put as the club has its own, so that only what matters differs."""

from contextlib import suppress
from dataclasses import replace

from companion.engine.rows import Adjustment, Row, Written
from companion.engine.sheet import Line, Sheet, score_sheet
from companion.engine.violation import Violation
from companion.exchange.importing.likeness import Order, in_order, seat_order
from companion.exchange.importing.outline import Outline
from companion.exchange.record import GameRecord


def aligned(theirs: GameRecord, ours: GameRecord) -> GameRecord | None:
    """In the club's order of seats, with bare points for hands. None if it is so already."""
    if theirs.last_players == ours.last_players:
        return None
    order = seat_order(*(Outline.of(g.sheet, g.last_players, g.date) for g in (ours, theirs)))
    if list(order) == sorted(order):
        return None
    rows = (_moved(line, order) for line in theirs.sheet.lines)
    sheet = score_sheet(theirs.sheet.first_ruleset, rows, ours.dealer)
    seatings = (theirs.players, *theirs.seatings)
    first, *later = (tuple(players[seat] for seat in order) for players in seatings)
    return replace(theirs, sheet=sheet, players=first, seatings=tuple(later), dealer=ours.dealer)


def has_cards(game: GameRecord) -> bool:
    rows = (line.row for line in game.sheet.lines)
    return any(row.is_hand and not isinstance(row.entry, Written) for row in rows)


def under_rules_of(ours: GameRecord, theirs: GameRecord) -> GameRecord:
    """A score sheet's rules are a guess, so the club's hold wherever they fit as well."""
    ruleset = ours.sheet.first_ruleset
    if ruleset.options != theirs.sheet.first_ruleset.options:
        with suppress(Violation):
            rows = (line.row for line in theirs.sheet.lines)
            ruled = replace(theirs, sheet=score_sheet(ruleset, rows, theirs.dealer))
            if ruled.flags <= theirs.flags and scores_of(ruled.sheet) == scores_of(theirs.sheet):
                return ruled
    return theirs


def scores_of(sheet: Sheet) -> list[object]:
    return [line.scores for line in sheet.lines]


def _moved(line: Line, order: Order) -> Row:
    entry, points = line.row.entry, in_order(line.scores, order)
    if isinstance(entry, Adjustment):
        entry = replace(entry, points=points)
    return Row(Written(points) if line.row.is_hand else entry, note=line.row.note)
