"""Changing who sits in a seat of a game that has begun."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import takewhile

from sqlalchemy.orm import Session

from companion.club.attendance import mark_present
from companion.club.players import Roster, rename_player
from companion.limits import Refusal
from companion.scoring.commands import Order, Reorder, Ticket
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out, log_change
from companion.store.columns import Record, Seats, new_id
from companion.store.models import Game, GameRow, Player
from companion.store.names import names_by_id
from companion.store.sheets import sheet_of
from companion.wording.language import _


def take_over(db: Session, game: Game, actor: Actor, seat: int, name: str) -> None:
    """From the next hand on. Those played stay with whoever played them. Blank is a guest."""
    if sheet_of(game).over:
        raise Refusal(_("The game is over, so there is no seat to take over."))
    if not game.live_rows:
        correct_seat(db, game, actor, seat, name)
        return
    with _logged(db, game, actor):
        (player,) = Roster(db, game.club).seat([name])
        game.seats = _seated(db, game.seats, seat, player)


def correct_seat(db: Session, game: Game, actor: Actor, seat: int, name: str) -> None:
    """Names a guest, or puts right the wrong player, in all the rows since they sat down."""
    (player,) = Roster(db, game.club).seat([name])
    sitter = game.seats[seat]
    if player and player != sitter and player in game.seats and not game.live_rows:
        # Before the first hand, two players may simply change places.
        other = game.seats.index(player)
        order = tuple({seat: other, other: seat}.get(each, each) for each in range(len(game.seats)))
        ticket = Ticket(new_id(), game.version, era=game.club.era)
        reorder(db, game, actor, ticket, order, "seats")
        return
    with _logged(db, game, actor):
        played = takewhile(lambda row: row.seats[seat] == sitter, game.rows[::-1])
        seatings: list[Game | GameRow] = [game, *played]
        for each in seatings:
            each.seats = _seated(db, each.seats, seat, player)


def replace_players(db: Session, game: Game, actor: Actor, others: Mapping[str, str]) -> None:
    """All along it was `others` who sat in these players' seats."""
    with _logged(db, game, actor):
        seatings: list[Game | GameRow] = [game, *game.rows]
        for each in seatings:
            each.seats = [seat and others.get(seat, seat) for seat in each.seats]


def reorder(
    db: Session, game: Game, actor: Actor, ticket: Ticket, order: Order, scores: str
) -> None:
    carry_out(db, game, Reorder(actor, ticket, order, scores, tuple(_names(db, game)["names"])))


def rename_sitter(db: Session, game: Game, actor: Actor, seat: int, name: str) -> None:
    """The same player, under a new name in all the club's games."""
    player_id = game.seats[seat]
    if player_id is None:
        correct_seat(db, game, actor, seat, name)
        return
    with _logged(db, game, actor):
        rename_player(db, game.club, db.get_one(Player, player_id), name)


def _seated(db: Session, seats: Seats, seat: int, player: str | None) -> Seats:
    if player and player in seats and seats[seat] != player:
        raise Refusal(
            _("%(name)s has another seat in this game.")
            % {"name": names_by_id(db, [player])[player]}
        )
    return [player if index == seat else sitter for index, sitter in enumerate(seats)]


@contextmanager
def _logged(db: Session, game: Game, actor: Actor) -> Iterator[None]:
    seats, before = game.seats, _names(db, game)
    yield
    if (after := _names(db, game)) != before:
        mark_present(game.night, set(game.seats) - set(seats))
        log_change(db, game, actor, "seats", before=before, after=after)


def _names(db: Session, game: Game) -> Record:
    names = names_by_id(db, game.seats)
    return {"names": [names[seat] if seat else None for seat in game.seats]}
