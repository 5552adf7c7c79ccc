"""Two entrants change places: by hand in a draw, or because they sat in each other's seats."""

from sqlalchemy.orm import Session

from companion.club.reseating import replace_players
from companion.events.running.drawing import refit
from companion.events.running.marks import Outdated, seating_mark
from companion.events.running.stored import entrant_number, entrants_of, round_of
from companion.limits import Refusal
from companion.scoring.log import Actor
from companion.store.events import ClubEvent
from companion.store.models import Game
from companion.wording.language import _


def swap_once(
    db: Session, stored: ClubEvent, actor: Actor, number: int, ids: tuple[str, str], seen: str
) -> None:
    """`seen` is the `seating_mark` that the desk's page had. Raises Outdated."""
    played, (one, other) = round_of(stored, number), (entrant_number(stored, each) for each in ids)
    if seen == seating_mark(played):
        swap(db, stored, actor, number, *ids)
    elif seen != seating_mark(played, {one: other, other: one}):
        raise Outdated(_("The round has changed since you saw it. Check it, and try again."))


def swap(
    db: Session, stored: ClubEvent, actor: Actor, number: int, one_id: str, other_id: str
) -> None:
    """Either may have the bye. Hands and slips stay with the seats, and so go to who sat there."""
    played, entrants = round_of(stored, number), entrants_of(stored)
    one, other = entrant_number(stored, one_id), entrant_number(stored, other_id)
    placed = {*played.byes, *(each for table in played.tables for each in table.entrants)}
    if one == other or not {one, other} <= placed:
        raise Refusal(_("Choose two entrants who are in this round."))
    swapped = {one: other, other: one}
    players: dict[str, str] = {}
    for leaving, coming in swapped.items():
        # A substitute may have come in during the round.
        for at in (number - 1, number):
            line_ups = entrants[leaving].line_up(at), entrants[coming].line_up(number)
            players.update(zip(*line_ups, strict=True))
    played.byes = [swapped.get(each, each) for each in played.byes]
    for table in played.tables:
        if swapped.keys() & table.entrants:
            table.entrants = [swapped.get(each, each) for each in table.entrants]
            if table.game_id and (game := db.get(Game, table.game_id)):
                replace_players(db, game, actor, players)
                _check_seats(game)
    refit(db, stored, redraw=False)


def _check_seats(game: Game) -> None:
    for seats in (game.seats, *(row.seats for row in game.rows)):
        if len(set(filter(None, seats))) < sum(map(bool, seats)):
            raise Refusal(_("That would put one player in two seats of a game."))
