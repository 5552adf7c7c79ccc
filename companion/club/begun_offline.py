"""A game that a phone began by itself joins the club, on the night when it was played."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import update
from sqlalchemy.orm import Session

from companion.club.games import start_game
from companion.club.house_rules import keep_house_rules
from companion.club.next_game import Wish, take_seats
from companion.club.nights import tonight
from companion.club.players import Roster, names_in_club
from companion.games.registry import set_up
from companion.limits import Refusal
from companion.scoring.log import Actor
from companion.store.columns import now
from companion.store.models import Change, Club, Game
from companion.store.sheets import first_ruleset_of, sheet_of
from companion.wording.language import _

_OLDEST = timedelta(days=3650)


@dataclass(frozen=True)
class Sitter:
    """One who is new to the club has no `id`."""

    name: str
    id: str | None = None


@dataclass(frozen=True)
class Begun:
    """`age` is in seconds, as the phone's clock and the server's may disagree about the time.

    It is the rematch of the game `after`. With a `rules_name` the club keeps its options.
    """

    id: str
    kind: str
    options: dict[str, Any]
    players: list[Sitter | None]
    dealer: int
    age: int
    after: str | None = None
    rules_name: str = ""
    as_default: bool = False


def take_in(db: Session, club: Club, actor: Actor, begun: Begun) -> Game:
    """Once, however often it is sent. The same rematch, begun on another phone, stands for it."""
    if game := db.get(Game, begun.id):
        if game.club_id != club.id:
            raise Refusal(_("This game belongs to another club."))
        return game
    ruleset = set_up(begun.kind, len(begun.players), begun.options)
    known = names_in_club(db, club)
    names = [each and known.get(each.id or "", each.name) for each in begun.players]
    seats = Roster(db, club).seat([name or None for name in names])
    started = now() - timedelta(seconds=min(max(begun.age, 0), _OLDEST.total_seconds()))
    night = tonight(db, club, started)
    after = _game_in(db, club, begun.after)
    twin = _game_in(db, club, after.rematch_id) if after else None
    # One that had ended before this began is the game in between, which the phone never saw.
    if twin and twin.changed_at < started and sheet_of(twin).over:
        after, twin = twin, None
    if twin and (first_ruleset_of(twin), twin.seats, twin.night) == (ruleset, seats, night):
        return twin
    if begun.rules_name:
        # The name may have been taken meanwhile, which must not keep the game out.
        with suppress(Refusal):
            keep_house_rules(db, club, begun.rules_name, ruleset, as_default=begun.as_default)
    game = start_game(
        db, club, actor, ruleset, seats, dealer=begun.dealer, night=night, game_id=begun.id
    )
    game.started_at = started
    # Logged after a later game began, its start would pass for the game being opened again.
    db.execute(update(Change).where(Change.game_id == game.id).values(at=started))
    return take_seats(db, actor, Wish(ruleset, seats, after), game)


def _game_in(db: Session, club: Club, game_id: str | None) -> Game | None:
    game = db.get(Game, game_id) if game_id else None
    return game if game and game.club_id == club.id and not game.deleted else None
