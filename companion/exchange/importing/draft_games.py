"""An import's new games as rows: made afresh, or as a complete export had stored them."""

import datetime as dt
from collections.abc import Collection, Mapping
from functools import cache
from operator import attrgetter
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.exchange.archive import StoredGame
from companion.exchange.importing.draft_nights import DraftNights
from companion.exchange.importing.draft_players import DraftRoster
from companion.exchange.importing.game_rows import NewGame
from companion.exchange.importing.plan import Arrival, Plan
from companion.exchange.record import GameRecord
from companion.store.bulk import chunks
from companion.store.columns import Record, new_id, now
from companion.store.models import Club, Game

# A spreadsheet has no clock, so its games are taken to have begun in the early evening.
EVENING = dt.time(18)


def taken_by_games(db: Session, ids: Collection[str]) -> set[str]:
    taken = (select(Game.id).where(Game.id.in_(chunk)) for chunk in chunks(list(ids)))
    return {game_id for query in taken for game_id in db.scalars(query)}


class DraftGames:
    """`own_ids` are the ids that phones gave to these games, and that are free here."""

    def __init__(
        self,
        db: Session,
        club: Club,
        plan: Plan,
        ids: Mapping[str, str],
        roster: DraftRoster,
        nights: DraftNights,
    ) -> None:
        self.all: list[NewGame] = []
        self.own_ids = {each.game.id for each in plan.new if each.game.id}
        self.own_ids -= taken_by_games(db, self.own_ids)
        self._ids, self._seat, self._nights = ids, roster.seat_as_written, nights
        self._time_zone, self._now = club.time_zone, now()
        # Ids in order go to the end of an index, where random ones would rewrite it at each step.
        self._new_ids = sorted((new_id() for _game in plan.new), reverse=True)
        self._options = cache(attrgetter("options"))

    def add(self, arrival: Arrival, draft_id: str) -> Record:
        """Returns its row."""
        game, ruleset = arrival.game, arrival.game.sheet.first_ruleset
        night, position = self._nights.place(game)
        for players in dict.fromkeys(game.seatings):
            self._seat(players)
        row: Record = {
            "club_id": draft_id,
            "night_id": night.id,
            "position": position,
            "kind": ruleset.name,
            "options": self._options(ruleset),
            "first_dealer": game.dealer,
            "deleted": game.deleted,
            "stale": True,
        }
        row |= self._restored(game.stored) if game.stored else self._fresh(game, night.date)
        self.all.append(NewGame(row["id"], row["version"], arrival))
        return row

    def _fresh(self, game: GameRecord, date: dt.date) -> Record:
        # Under its own id, the game isn't doubled if its phone goes on to send it by itself.
        game_id = game.id if game.id and game.id in self.own_ids else self._new_ids.pop()
        began = self._now
        if date < self._nights.today:
            began = dt.datetime.combine(date, EVENING, ZoneInfo(self._time_zone))
        return {
            "id": game_id,
            "seats": self._seat(game.last_players),
            "next_dealer": None,
            "bid": None,
            "bid_version": 0,
            "version": 1,
            "rematch_id": None,
            "set_aside": False,
            "started_at": began,
            "changed_at": began,
        }

    def _restored(self, stored: StoredGame) -> Record:
        for kept in stored.rows:
            if kept.row:
                self._seat(kept.row["players"])
        return {
            "id": self._ids[stored.id],
            "seats": self._seat(stored.players),
            "next_dealer": stored.next_dealer,
            "bid": stored.bid,
            "bid_version": stored.bid_version,
            "version": stored.version,
            "rematch_id": self._ids.get(stored.rematch) if stored.rematch else None,
            "set_aside": stored.set_aside,
            "started_at": stored.started_at,
            "changed_at": stored.changed_at,
        }
