"""What a game's own screens say of the event that it is played in."""

from dataclasses import dataclass

from flask import g, url_for

from companion.club.links import Role
from companion.events.running.games import Place, place_of
from companion.events.running.stored import entrants_of
from companion.events.words import entrant_title
from companion.store.models import Game
from companion.store.names import names_by_id
from companion.web.core.transaction import db
from companion.wording.language import _


@dataclass(frozen=True)
class AtTable:
    place: Place

    @property
    def url(self) -> str:
        event = self.place.event
        return url_for("follow.page", club_id=event.club_id, event_id=event.id)

    @property
    def title(self) -> str:
        place = self.place
        in_final = place.event.rounds[place.round - 1].final
        round_ = _("Final rounds") if in_final else _("Round %(n)d") % {"n": place.round}
        return " · ".join((round_, _("Table %(n)d") % {"n": place.table}))

    @property
    def is_settled(self) -> bool:
        """Whether its result is the desk's to change."""
        return self.place.closed or self.place.result.by_slip

    @property
    def is_locked(self) -> bool:
        return self.is_settled and g.role < Role.HOST

    @property
    def takes_no_hands(self) -> bool:
        return self.is_locked if self.is_settled else self.place.result.cut_short

    @property
    def onward(self) -> str | None:
        """A phone leaves the table once the round is closed."""
        return self.url if self.place.closed else None

    @property
    def totals(self) -> list[tuple[str, int, bool]]:
        """Each entrant's title and total, and whether it won."""
        result, entrants = self.place.result, entrants_of(self.place.event)
        names = names_by_id(db(), (p for each in result.entrants for p in entrants[each].line_up()))
        return [
            (entrant_title(entrants[each], names), total, each in result.winners)
            for each, total in zip(result.entrants, result.totals, strict=False)
        ]


def at_table(game: Game) -> AtTable | None:
    place = place_of(db(), game)
    return AtTable(place) if place else None
