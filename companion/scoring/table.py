"""A game as the people at its table see it: scored, and with names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy.orm import Session

from companion.engine.ruleset import Ruleset
from companion.engine.sheet import Line, Sheet
from companion.stats.derive import credited_seats
from companion.store.columns import Seats
from companion.store.models import Game, GameRow
from companion.store.names import faces_by_id
from companion.store.remembered import mark_of
from companion.store.sheets import sheet_of
from companion.wording.faces import Face, guest, told_apart
from companion.wording.names import Names, table_names


@dataclass(frozen=True)
class Table:
    """`people` has, by id, everyone who has sat there.

    With `seatings`, who sat there for each line, it can be shown without loading the game's rows.
    """

    game: Game
    sheet: Sheet
    people: dict[str, Face]
    seatings: Sequence[Seats] | None = None

    @property
    def ruleset(self) -> Ruleset:
        return self.sheet.ruleset

    @property
    def mark(self) -> object:
        """Differs whenever anything at the table does."""
        return mark_of(self.game), self.people

    @property
    def lines(self) -> list[tuple[GameRow, Line]]:
        return list(zip(self.game.live_rows, self.sheet.lines, strict=True))

    @property
    def numbers(self) -> dict[str, int | None]:
        """Each live row's number as a hand, by its id."""
        return {row.id: line.number for row, line in self.lines}

    @property
    def dealer(self) -> int:
        """Who deals the coming hand."""
        return self.sheet.dealer if self.game.next_dealer is None else self.game.next_dealer

    @cached_property
    def names(self) -> Names:
        return self.names_in(self.game.seats)

    @property
    def credited(self) -> Names:
        return self.names_in(self.credited_seats)

    @property
    def credited_seats(self) -> Seats:
        """Those whose result the game is."""
        seatings = self.seatings
        if seatings is None:
            seatings = [row.seats for row in self.game.live_rows]
        return credited_seats(self.sheet, seatings, self.game.seats)

    @property
    def faces(self) -> tuple[Face, ...]:
        return self.faces_in(self.game.seats)

    @property
    def side_faces(self) -> list[list[Face]]:
        """Of those credited, side by side."""
        return self.sides_in(self.credited_seats)

    @property
    def winning_faces(self) -> list[Face]:
        return [face for side in self.sheet.winners for face in self.side_faces[side]]

    def sides_in(self, seats: Seats) -> list[list[Face]]:
        faces = self.faces_in(seats)
        return [[faces[seat] for seat in side] for side in self.ruleset.sides]

    def players_in(self, seats: Seats) -> list[str | None]:
        return [self.people[seat].name if seat in self.people else None for seat in seats]

    def names_in(self, seats: Seats) -> Names:
        return table_names(self.players_in(seats), self.ruleset.sides)

    def faces_in(self, seats: Seats) -> tuple[Face, ...]:
        return told_apart(
            [
                self.people.get(player or "") or guest(self.names_in(seats).seats[seat], seat)
                for seat, player in enumerate(seats)
            ]
        )


def table_of(db: Session, game: Game, sheet: Sheet | None = None) -> Table:
    """`sheet` is the game's own, where the caller has it already."""
    seated = set(game.seats).union(*(row.seats for row in game.rows))
    return Table(game, sheet or sheet_of(game), faces_by_id(db, seated))
