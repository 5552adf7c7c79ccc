"""Results that the desk gives: a slip's totals, a walkover, or a game as it stands."""

from sqlalchemy.orm import Session

from companion.club.games import set_aside
from companion.engine.rows import MAX_POINTS, Adjustment, Points, Row
from companion.engine.ruleset import Ruleset
from companion.engine.violation import Reason
from companion.events.event import System, Table
from companion.events.results import Score, from_slip, leaders
from companion.events.running.drawing import following_results
from companion.events.running.loading import load_event
from companion.events.running.stored import (
    entrant_number,
    entrants_of,
    game_at,
    published_round,
    ruleset_of,
    table_of,
)
from companion.events.running.versions import bump, tell_tables
from companion.games.words import explain
from companion.limits import Refusal
from companion.scoring.commands import Append, Retract
from companion.scoring.final_scores import ScoresRefused
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out
from companion.store import sheets
from companion.store.events import ClubEvent, EventTable
from companion.store.models import Game
from companion.wording.language import _
from companion.wording.notes import note_words


class WinnerNeeded(Refusal):
    """The totals don't show who won."""


def enter_slip(
    db: Session,
    stored: ClubEvent,
    actor: Actor,
    number: int,
    table_number: int,
    totals: Points,
    winner_id: str | None = None,
    *,
    vouched: bool = False,
) -> None:
    """`totals` follow the table's entrants. In any round, it replaces the result there was.

    Raises WinnerNeeded, and ScoresRefused for odd totals, which are taken once `vouched` for.
    """
    table = table_of(published_round(stored, number), table_number)
    seated, game = tuple(table.entrants), game_at(db, table)
    ruleset = sheets.ruleset_of(game) if game else ruleset_of(stored)
    if len(totals) != len(seated) or any(abs(total) > MAX_POINTS for total in totals):
        raise Refusal(_("Give one total for each entrant at the table."))
    winner = _winner(stored, table, winner_id) if winner_id else None
    _check_winner(ruleset, seated, totals, winner)
    if not vouched and (odd := _doubt(ruleset, totals)):
        message = _("Check the scores.") + " " + explain(odd)
        raise ScoresRefused(message, odd.rule, _("The scores are right as written"))
    _keep(db, stored, actor, table, from_slip(ruleset, seated, totals, winner), winner)


def give_walkover(
    db: Session, stored: ClubEvent, actor: Actor, number: int, table_number: int, winner_id: str
) -> None:
    """A win at 0–0. Any hands that were played stay in the table's game."""
    if stored.system == System.ROTATION:
        raise Refusal(_("A rotation has no walkovers. Bring in a substitute, or swap with a bye."))
    table = table_of(published_round(stored, number), table_number)
    winner = _winner(stored, table, winner_id)
    _keep(db, stored, actor, table, Table(tuple(table.entrants), (0, 0), (winner,)), winner)


def end_as_it_stands(db: Session, stored: ClubEvent, number: int, table_number: int) -> None:
    """For a table that was between hands when the time ran out. The leader wins."""
    table = table_of(published_round(stored, number), table_number)
    table.cut_short = True
    if not load_event(db, stored).tables[number - 1][table_number - 1].winners:
        raise Refusal(_("Nobody leads at that table, so one more hand is played."))
    bump(stored)
    tell_tables(table)


def clear_result(
    db: Session, stored: ClubEvent, actor: Actor, number: int, table_number: int
) -> None:
    """Takes back what the desk has said, so that the table's own game counts again."""
    table = table_of(published_round(stored, number), table_number)
    with following_results(db, stored):
        if game := game_at(db, table):
            _take_out_slip(db, game, actor)
        table.slip, table.cut_short = None, False
    bump(stored)
    tell_tables(table)


def _winner(stored: ClubEvent, table: EventTable, entrant_id: str) -> int:
    if (winner := entrant_number(stored, entrant_id)) not in table.entrants:
        raise Refusal(_("The winner must be one of this table's entrants."))
    return winner


def _check_winner(
    ruleset: Ruleset, seated: tuple[int, ...], totals: Points, winner: int | None
) -> None:
    ahead, target = leaders(ruleset, seated, totals), ruleset.target
    both_home = not ruleset.lowest_wins and target is not None and min(totals) >= target
    if winner is None and both_home:
        raise WinnerNeeded(_("Both have reached %(target)d, so say who won.") % {"target": target})
    if winner is None and len(ahead) == len(seated) == 2:
        raise WinnerNeeded(_("The totals are level, so say who won."))
    if winner is not None and winner not in ahead and not both_home:
        raise Refusal(_("With those totals, that entrant can't have won."))


def _doubt(ruleset: Ruleset, totals: Points) -> Reason | None:
    """Time may have cut the game short after any hand."""
    odd = ruleset.doubt_final(totals)
    if odd is None and ruleset.max_hands:
        doubts = [ruleset.doubt_after(totals, n) for n in range(1, ruleset.max_hands + 1)]
        odd = doubts[-1] if all(doubts) else None
    return odd


def _keep(
    db: Session,
    stored: ClubEvent,
    actor: Actor,
    table: EventTable,
    result: Table,
    winner: int | None,
) -> None:
    place = None if winner is None else table.entrants.index(winner)
    slip = {"totals": list(result.totals), "winner": place}
    if slip != table.slip:
        with following_results(db, stored):
            if game := game_at(db, table):
                _take_out_slip(db, game, actor)
                if not sheets.sheet_of(game).over:
                    _end_game(db, stored, actor, game, result)
            table.slip = slip
    bump(stored)
    tell_tables(table)


def _end_game(db: Session, stored: ClubEvent, actor: Actor, game: Game, result: Table) -> None:
    """So that the club's statistics count it, if by the game's own rules the slip ends it alike."""
    sheet, entrants = sheets.sheet_of(game), entrants_of(stored)
    sides = Score.of(sheet, game.seats).sides_of([entrants[n].everyone for n in result.entrants])
    by_side = dict(zip(sides, result.entrants, strict=True))
    totals = tuple(result.total_of(by_side[side]) for side in sorted(sides))
    rest = tuple(total - had for total, had in zip(totals, sheet.totals, strict=True))
    hands = sheet.ruleset.max_hands or 0
    if hands and sheet.ruleset.doubt_after(totals, hands):
        hands = 0
    row = Row(Adjustment(rest, max(0, hands - sheet.hands)), note=_("From the result slip"))
    fits = any(totals) and all(abs(points) <= MAX_POINTS for points in rest)
    if fits and {by_side[side] for side in sheet.add(row).winners} == set(result.winners):
        carry_out(db, game, Append(actor, row))
    else:
        set_aside(db, game, actor)


def _take_out_slip(db: Session, game: Game, actor: Actor) -> None:
    for row in game.live_rows:
        if note_words(row.note) == _("From the result slip"):
            carry_out(db, game, Retract(actor, row.id, row.revision))
