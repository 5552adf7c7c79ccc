"""An import's players: the club's own, and the newcomers who wait in the draft."""

from collections.abc import Iterable, Sequence

from sqlalchemy.orm import Session

from companion.club.players import Roster
from companion.exchange.archive import StoredPlayer
from companion.exchange.importing.choices import Choices
from companion.exchange.record import Players
from companion.store.columns import Record, Seats
from companion.store.models import Club, Player


class DraftRoster(Roster):
    """Stores nobody. `members` holds the ids of those of the club's players that it has given."""

    def __init__(self, db: Session, club: Club, choices: Choices) -> None:
        super().__init__(db, club)
        self.newcomers: list[Player] = []
        self.members: set[str] = set()
        self.names: dict[str | None, str] = {each.id: each.name for each in self._players.values()}
        self._choices = choices
        self._seated: dict[Players, Seats] = {}

    def enrol(self, name: str, beside: Sequence[str | None] = ()) -> Player:
        player = super().enrol(name, beside)
        if player not in self.newcomers:
            self.members.add(player.id)
        return player

    def seat_as_written(self, players: Sequence[str | None]) -> Seats:
        """By the names that the file has for them."""
        if (key := tuple(players)) not in self._seated:
            self._seated[key] = self.seat(self._choices.seated(players))
        return self._seated[key]

    def add_exported(self, players: Iterable[StoredPlayer], ids: dict[str, str]) -> dict[str, str]:
        """Returns the id here of each who isn't taken for a guest. The club's stay as they are."""
        here = {}
        for each in players:
            if name := self._choices.seated([each.name])[0]:
                is_new, player = self.find(name) is None, self.enrol(name)
                if is_new:
                    player.id, player.retired = ids[each.id], each.retired
                    player.colour = player.colour if each.colour is None else each.colour
                    self.names[player.id] = player.name
                here[each.id] = player.id
        return here

    def rows(self, draft_id: str) -> list[Record]:
        return [
            {"club_id": draft_id, "id": player.id, "name": player.name}
            | {"retired": bool(player.retired), "colour": player.colour, "other_names": []}
            for player in self.newcomers
        ]

    def _admit(self, player: Player) -> None:
        self.newcomers.append(player)
        self.names[player.id] = player.name
