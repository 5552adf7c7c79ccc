"""A club's players: finding them by name, seating them and renaming them."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from companion.club.other_names import other_names, remember_names
from companion.limits import NAME_LENGTH, PLAYERS_PER_CLUB, Refusal, clean_line
from companion.store.columns import Seats, new_id, now
from companion.store.events import ClubEvent
from companion.store.models import Club, Game, Player
from companion.wording.faces import COLOURS, Face
from companion.wording.formats import alphabetical
from companion.wording.language import _


class TwoSeats(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(
            _("%(name)s is in two seats. If they are two people, add an initial.") % {"name": name}
        )
        self.name = name


def players_of(db: Session, club: Club) -> list[Player]:
    return list(db.scalars(select(Player).where(Player.club_id == club.id)))


def players_by_name(db: Session, club: Club) -> list[Player]:
    return sorted(players_of(db, club), key=lambda player: alphabetical(player.name))


def names_in_club(db: Session, club: Club) -> dict[str, str]:
    return {player.id: player.name for player in players_of(db, club)}


def faces_in_club(db: Session, club: Club) -> dict[str, Face]:
    return {player.id: player.face for player in players_of(db, club)}


class Roster:
    """Finds players by name, whatever the case, and adds those who are new."""

    def __init__(self, db: Session, club: Club) -> None:
        self._db, self._club = db, club
        self._players = {player.name.casefold(): player for player in players_of(db, club)}
        self._worn = Counter(each.colour for each in self._players.values() if not each.retired)

    @property
    def players(self) -> list[Player]:
        return list(self._players.values())

    def find(self, name: str) -> Player | None:
        return self._players.get(clean_line(name, NAME_LENGTH).casefold())

    def enrol(self, name: str, beside: Sequence[str | None] = ()) -> Player:
        """A new player gets the club's rarest colour that nobody `beside` them wears."""
        if player := self.find(name):
            return player
        if len(self._players) >= PLAYERS_PER_CLUB:
            raise Refusal(
                _("A club holds at most %(limit)d players.") % {"limit": PLAYERS_PER_CLUB}
            )
        player = Player(id=new_id(), club_id=self._club.id, name=clean_line(name, NAME_LENGTH))
        player.other_names = []
        near = [each.colour for other in beside if other and (each := self.find(other))]
        player.colour = min(range(len(COLOURS)), key=lambda each: (each in near, self._worn[each]))
        self._worn[player.colour] += 1
        self._admit(player)
        self._players[player.name.casefold()] = player
        return player

    def seat(self, names: Sequence[str | None]) -> Seats:
        """A blank name is a guest."""
        seats: Seats = []
        for name in names:
            player = self.enrol(name, names) if name and clean_line(name, NAME_LENGTH) else None
            if player and player.id in seats:
                raise TwoSeats(player.name)
            seats.append(player.id if player else None)
        return seats

    def _admit(self, player: Player) -> None:
        self._db.add(player)
        if player.name.casefold() in other_names(self._club, self.players):
            remember_names(self._db, self._club, {player.name: None})


def rename_player(db: Session, club: Club, player: Player, name: str) -> None:
    name = clean_line(name, NAME_LENGTH)
    if not name:
        raise Refusal(_("A player needs a name."))
    if Roster(db, club).find(name) not in (None, player):
        raise Refusal(_("The club already has a player called %(name)s.") % {"name": name})
    old_name, player.name = player.name, name
    remember_names(db, club, {old_name: player.id, name: None})
    refresh_open_tables(db, club)


def recolour_player(db: Session, club: Club, player: Player, colour: int) -> None:
    player.colour = colour
    refresh_open_tables(db, club)


def refresh_open_tables(db: Session, club: Club) -> None:
    """Makes the phones at recent games, and at events, fetch their page again."""
    recent = (Game.club_id == club.id) & (Game.changed_at > now() - timedelta(days=2))
    # Naming both values lets the index on (club_id, deleted, changed_at) serve.
    recent &= Game.deleted.in_([False, True])
    db.execute(update(Game).where(recent).values(version=Game.version + 1))
    db.execute(update(ClubEvent).filter_by(club_id=club.id).values(version=ClubEvent.version + 1))
