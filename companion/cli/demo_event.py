"""The made-up club's tournament, played out through the desk's own steps."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import update
from sqlalchemy.orm import Session

from companion.engine.ruleset import Ruleset
from companion.engine.sheet import Sheet
from companion.events.entrant_list import Listed
from companion.events.event import System
from companion.events.running.drawing import draw_round
from companion.events.running.entrants import add_entrants
from companion.events.running.rounds import close_round, publish_round
from companion.events.running.settings import Settings, create_event
from companion.games.parts.demo import Regular
from companion.scoring.commands import Append
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out
from companion.store.models import Change, Club, Game
from companion.store.names import names_by_id

# Three rounds at three tables, two semi-finals, the final and the bronze game.
EVENT_GAMES = 13
_ROUNDS, _FINAL_ROUNDS = 3, 2
_ROUND_LENGTH = timedelta(minutes=50)
_VISITORS = {"Malax 1": ("Saga", "Åke"), "Malax 2": ("Kaj", "Gun")}


def play_event(
    db: Session,
    club: Club,
    ruleset: Ruleset,
    regulars: Sequence[Regular],
    start: datetime,
    seed: int,
    play: Callable[[Sequence[Regular]], Sheet],
) -> list[str]:
    """A Monrad for the regulars and two visiting pairs. Returns its games' ids."""
    dates = (start.date(),) * (_ROUNDS + _FINAL_ROUNDS)
    settings = Settings("The Village Cup", ruleset, System.MONRAD, _ROUNDS, 4, dates=dates)
    event, game_ids = create_event(db, club, settings), []
    event.seed, event.created_at = seed, start
    names, people = [each.name for each in regulars], {each.name: each for each in regulars}
    pairs = [Listed(two) for two in zip(names[::2], names[1::2], strict=True)]
    add_entrants(db, event, [*pairs, *(Listed(two, team) for team, two in _VISITORS.items())])
    for number in range(1, len(dates) + 1):
        draw_round(db, event, number)
        publish_round(db, event, Actor(), number)
        for table in event.rounds[-1].tables:
            game = db.get_one(Game, table.game_id)
            seated = names_by_id(db, game.seats)
            at_table = [seated[seat] for seat in game.seats if seat]
            for line in play([people.get(n, Regular(n, 1, 1, 1, 0)) for n in at_table]).lines:
                carry_out(db, game, Append(Actor(), line.row))
            game.night.title, game.night.place = event.name, "The village hall"
            game_ids.append(game.id)
        close_round(db, event, Actor(), number)
    for number, played in enumerate(event.rounds):
        _move_back(db, [each.game_id for each in played.tables], start + number * _ROUND_LENGTH)
    return game_ids


def _move_back(db: Session, game_ids: list[str | None], start: datetime) -> None:
    times = {"started_at": start, "changed_at": start + _ROUND_LENGTH}
    db.execute(update(Game).where(Game.id.in_(game_ids)).values(times))
    db.execute(update(Change).where(Change.game_id.in_(game_ids)).values(at=start))
