"""The nights of an import's draft, and each game's place among them."""

import datetime as dt
from collections.abc import Iterable, Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.club.nights import evening_date, find_tonight
from companion.exchange.archive import StoredNight
from companion.exchange.importing.night_notes import DraftNight
from companion.exchange.record import GameRecord
from companion.store.columns import Record, new_id
from companion.store.models import Club, Night


class DraftNights:
    """A game with no date goes to the day `undated`, or else joins tonight."""

    def __init__(self, db: Session, club: Club, undated: dt.date | None) -> None:
        tonight = find_tonight(db, club)
        self.today = tonight.date if tonight else evening_date(club)
        self.all: list[DraftNight] = []
        self._undated = undated or self.today
        self._had = dict(db.execute(select(Night.id, Night.date).filter_by(club_id=club.id)).all())
        self._by_date: dict[dt.date, DraftNight] = {}
        self._exported: dict[str, DraftNight] = {}

    @property
    def needed(self) -> list[DraftNight]:
        """Those that have a game, or a date that the club lacks."""
        dates = set(self._had.values())
        return [night for night in self.all if night.last_position or night.date not in dates]

    def add_exported(
        self, nights: Iterable[StoredNight], ids: Mapping[str, str], players: Mapping[str, str]
    ) -> None:
        """One that the club has keeps the date that it has there."""
        for night in nights:
            present = [players[id_] for id_ in night.present if id_ in players]
            date = self._had.get(night.id, night.date)
            self._exported[night.id] = self._add(ids[night.id], date, night, present)

    def place(self, game: GameRecord) -> tuple[DraftNight, int]:
        """Its night and its position there, which an export may give."""
        if game.stored and (night := self._exported.get(game.stored.night)):
            night.last_position = max(night.last_position, game.stored.position, 1)
            return night, game.stored.position
        return self.place_last(game.date)

    def place_last(self, date: dt.date | None) -> tuple[DraftNight, int]:
        date = date or self._undated
        night = self._by_date.get(date) or self._add(new_id(), date, StoredNight("", date), [])
        night.last_position += 1
        return night, night.last_position

    def rows(self, draft_id: str) -> list[Record]:
        return [
            {"club_id": draft_id, "id": night.id, "date": night.date} | night.details
            for night in self.needed
        ]

    def _add(self, id_: str, date: dt.date, stored: StoredNight, present: list[str]) -> DraftNight:
        details: Record = {"title": stored.title, "place": stored.place, "notes": stored.notes}
        details["present"] = list(dict.fromkeys(present))
        self.all.append(night := DraftNight(id_, date, stored.id, details))
        self._by_date.setdefault(date, night)
        return night
