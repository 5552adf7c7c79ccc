"""What people have decided about a file."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.exchange.record import GameRecord, Players

# In place of a twin's key, for all that have no answer of their own.
THE_REST = "rest"


@dataclass(frozen=True)
class Choices:
    """`names` gives the club's name for a name in the file, case-folded; blank makes a guest.

    `date` is for the games that have none. Without it they join tonight. `twins` holds what to
    keep of each twin, by its key. With None nobody is asked: the club's games stay, and
    those of the file that are only like them are added.
    """

    names: Mapping[str, str] = field(default_factory=dict)
    date: dt.date | None = None
    twins: Mapping[str, str] | None = None

    def seated(self, players: Sequence[str | None]) -> Players:
        return tuple((name and self.names.get(name.casefold(), name)) or None for name in players)

    def renamed(self, game: GameRecord) -> GameRecord:
        seatings = tuple(map(self.seated, game.seatings))
        return replace(game, players=self.seated(game.players), seatings=seatings)
