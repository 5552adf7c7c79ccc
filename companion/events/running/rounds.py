"""A round from its publishing to its close, and the ways back."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from companion.club.attendance import mark_present
from companion.club.games import mark_deleted, set_aside, start_game
from companion.club.nights import night_on, tonight
from companion.events import final
from companion.events.draw import next_round
from companion.events.event import SEATS, Entrant, Event, Round, Stage
from companion.events.extra_tables import extra_tables
from companion.events.running.drawing import check_decided, refit, stored_tables
from companion.events.running.entrants import keep_entrants
from companion.events.running.loading import load_event
from companion.events.running.slips import give_walkover
from companion.events.running.stored import entrants_of, game_at, published_round, round_of
from companion.events.running.versions import bump, tell_tables
from companion.limits import Refusal
from companion.scoring.log import Actor
from companion.store.columns import Seats
from companion.store.events import ClubEvent, EventTable
from companion.store.models import Game
from companion.store.neighbours import many_tables
from companion.wording.language import _


def publish_round(db: Session, stored: ClubEvent, actor: Actor, number: int) -> None:
    """Each table gets a game of the club: tonight, or on the round's own date."""
    played = round_of(stored, number)
    if played.stage != Stage.DRAWN:
        return
    event = load_event(db, stored).event
    if played.final:
        _check_finalists(event)
    _start_games(db, stored, actor, event, number, played.tables)
    played.stage = Stage.PLAYING.value
    there = set(event.field)
    for at, table in enumerate(played.tables, 1):
        # A knock-out draws even those who have left.
        if len(left := there.intersection(table.entrants)) == 1:
            give_walkover(db, stored, actor, number, at, event.entrants[left.pop()].id)
    refit(db, stored, redraw=False)


def seat_latecomers(db: Session, stored: ClubEvent, actor: Actor, number: int) -> None:
    """Adds the `extra_tables` to the round in play. Those at them have no bye after all."""
    played, extra = published_round(stored, number), extra_tables(load_event(db, stored).event)
    seated = {each for table in extra for each in table.entrants}
    entrants = enumerate(entrants_of(stored))
    keep_entrants(db, stored, [_before(e, number) if n in seated else e for n, e in entrants])
    event, tables = load_event(db, stored).event, stored_tables(extra, len(played.tables) + 1)
    _start_games(db, stored, actor, event, number, tables)
    played.tables.extend(tables)
    played.byes = [each for each in played.byes if each not in seated]
    refit(db, stored, redraw=False)


def close_round(db: Session, stored: ClubEvent, actor: Actor, number: int) -> None:
    """From here on its results change only at the desk."""
    played, live = published_round(stored, number), load_event(db, stored)
    if played.stage == Stage.CLOSED:
        return
    check_decided(live.event, number)
    with many_tables(db, stored.club_id):
        for table in live.tables[number - 1]:
            if table.cut_short:
                set_aside(db, db.get_one(Game, table.game_id), actor)
    played.stage = Stage.CLOSED.value
    bump(stored)
    tell_tables(*played.tables)


def reopen_round(stored: ClubEvent, number: int) -> None:
    played = published_round(stored, number)
    if played.stage == Stage.CLOSED:
        _check_last(stored, number)
        played.stage = Stage.PLAYING.value
        bump(stored)
        tell_tables(*played.tables)


def take_back_round(db: Session, stored: ClubEvent, actor: Actor, number: int) -> None:
    """One that is only drawn, or in which nothing has been entered but walkovers.

    Its blank games are deleted as any game is, so a hand that waits on a phone can be rescued.
    """
    if number > len(stored.rounds):
        return
    played, games = round_of(stored, number), []
    _check_last(stored, number)
    for at, table in enumerate(played.tables, 1):
        game = db.get(Game, table.game_id) if table.game_id else None
        begun = game_at(db, table) and game and (game.live_rows or game.bid)
        if begun or (table.slip and any(table.slip["totals"])):
            raise Refusal(_("Table %(n)d has started, so the round stays.") % {"n": at})
        games += [game] if game else []
    with many_tables(db, stored.club_id):
        for game in games:
            mark_deleted(db, game, actor, deleted=True)
    stored.rounds.pop()
    bump(stored, *games)
    keep_entrants(db, stored, [_before(each, number) for each in entrants_of(stored)])


def _before(entrant: Entrant, number: int) -> Entrant:
    """Whatever was to hold from the round after `number` now holds from that one."""
    changes = tuple(replace(each, round=min(each.round, number)) for each in entrant.substitutes)
    entrant = replace(entrant, joined=min(entrant.joined, number), substitutes=changes)
    if entrant.left is None or entrant.left < number:
        return entrant
    if entrant.joined == number:
        return replace(entrant, left=None, absent=True)
    return replace(entrant, left=number - 1)


def _check_finalists(event: Event) -> None:
    """A hand may have been corrected since the draw."""

    def through(drawn: Round) -> set[int]:
        for_gold = event.final_rounds and event.coming == last
        return set(drawn.tables[0].entrants if for_gold else drawn.entrants)

    last, due = len(event.main_rounds) + final.length(event), next_round(event)
    if due is None or not due.final or through(due) != through(event.rounds[-1]):
        raise Refusal(_("This draw no longer fits the results. Take it back and draw again."))


def _check_last(stored: ClubEvent, number: int) -> None:
    if number < len(stored.rounds):
        raise Refusal(_("Take back round %(n)d first.") % {"n": len(stored.rounds)})


def _start_games(
    db: Session,
    stored: ClubEvent,
    actor: Actor,
    event: Event,
    number: int,
    tables: Sequence[EventTable],
) -> None:
    club, day = stored.club, event.date_of(number)
    night = night_on(db, club, day) if day else tonight(db, club)
    with many_tables(db, stored.club_id):
        for table in tables:
            seats = _seats(event, table, number)
            table.game_id = start_game(db, club, actor, event.ruleset, seats, night=night).id
    mark_present(night, (p for each in event.field for p in event.entrants[each].line_up(number)))


def _seats(event: Event, table: EventTable, number: int) -> Seats:
    seated = {
        seat: player
        for side, entrant in zip(event.ruleset.sides, table.entrants, strict=True)
        for seat, player in zip(side, event.entrants[entrant].line_up(number), strict=True)
    }
    return [seated[seat] for seat in range(SEATS)]
