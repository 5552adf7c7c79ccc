"""A file's games as rows of the database, gathered without holding up any writer."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from companion.club.nights import evening_date, find_tonight
from companion.club.other_names import remember_names
from companion.club.players import Roster
from companion.events.running.games import check_may_change
from companion.exchange.archive import StoredClub, StoredGame, StoredNight
from companion.exchange.importing.amending import as_in_file, carried_on
from companion.exchange.importing.event_rows import store_events
from companion.exchange.importing.events import coming_events
from companion.exchange.importing.game_rows import NewGame, mark_of
from companion.exchange.importing.identity import new_agreements
from companion.exchange.importing.naming import names_to_remember
from companion.exchange.importing.night_notes import DraftNight, blanks_filled, fill_blanks
from companion.exchange.importing.plan import Arrival, Plan
from companion.exchange.importing.rewriting import Rewrite, rewrite
from companion.exchange.importing.twins import Keep, Twin
from companion.exchange.importing.uploads import file_title
from companion.exchange.record import GameRecord
from companion.exchange.seasons import as_imported
from companion.scoring.log import Actor
from companion.store.bulk import chunks, insert_many
from companion.store.columns import Base, Record, Seats, new_id, now
from companion.store.imports import Import
from companion.store.models import Club, Game, HouseRules, Night, Player
from companion.store.seasons import Season

# A spreadsheet has no clock, so its games are taken to have begun in the early evening.
EVENING = dt.time(18)


class Amendment(NamedTuple):
    """A change to a game of the club, and the `mark` that ties it to the import."""

    rewrite: Rewrite
    mark: Record


def taken_by_games(db: Session, ids: Collection[str]) -> set[str]:
    taken = (select(Game.id).where(Game.id.in_(chunk)) for chunk in chunks(list(ids)))
    return {game_id for query in taken for game_id in db.scalars(query)}


class DraftRoster(Roster):
    """Stores nobody. `members` holds the ids of those of the club's players that it has given."""

    def __init__(self, db: Session, club: Club) -> None:
        super().__init__(db, club)
        self.newcomers: list[Player] = []
        self.members: set[str] = set()
        self.names: dict[str | None, str] = {each.id: each.name for each in self._players.values()}

    def enrol(self, name: str, beside: Sequence[str | None] = ()) -> Player:
        player = super().enrol(name, beside)
        if player not in self.newcomers:
            self.members.add(player.id)
        return player

    def _admit(self, player: Player) -> None:
        self.newcomers.append(player)
        self.names[player.id] = player.name


class Batch:
    """`records` and the rows of `games` are for the draft.

    `ids` gives the id here of all that has one in an export.

    `was` is what the import changes in the club itself. With nothing to add, `import_id` is None.
    """

    def __init__(
        self,
        db: Session,
        club: Club,
        draft_id: str,
        plan: Plan,
        ids: dict[str, str],
        name: str,
        actor: Actor,
        was: Record,
        sender: str = "",
    ) -> None:
        for arrival in plan.continued if sender else ():
            check_may_change(db, db.get_one(Game, arrival.game_id), at_desk=False)
        self.records: dict[type[Base], list[Record]] = defaultdict(list)
        self.plan, self.actor, self.roster = plan, actor, DraftRoster(db, club)
        self.keeps_ids = any(old == new for old, new in ids.items())
        self.ids = ids | {a.origin: a.game_id for a in plan.arrivals if a.game_id and a.game.stored}
        self.own_ids = {each.game.id for each in plan.new if each.game.id}
        self.own_ids -= taken_by_games(db, self.own_ids)
        self.nights: dict[str, DraftNight] = {}
        self.games: list[NewGame] = []
        self.amended: list[Amendment] = []
        self._club, self._draft_id, self._choices, self._now = club, draft_id, plan.choices, now()
        self._seats: dict[tuple[str | None, ...], Seats] = {}
        self._by_date: dict[dt.date, DraftNight] = {}
        self._exported_nights: dict[str, DraftNight] = {}
        # Ids in order go to the end of an index, where random ones would rewrite it at each step.
        self._new_ids = sorted((new_id() for _game in plan.new), reverse=True)
        self._options = cache(attrgetter("options"))
        tonight = find_tonight(db, club)
        self._today = tonight.date if tonight else evening_date(club)
        had = dict(db.execute(select(Night.id, Night.date).filter_by(club_id=club.id)).all())
        if plan.contents.club:
            self._add_club(plan.contents.club, had)
        import_id = new_id()
        game_ids = [self._add_arrival(import_id, arrival) for arrival in plan.arrivals]
        self.game_ids = game_ids[: len(plan.contents.games)]
        # Events are the host's to bring in.
        self.events = [] if sender else coming_events(db, club, plan, self.roster)
        self._filled = blanks_filled(db, club.id, self.nights.values())
        self._add_players_and_nights(set(had.values()))
        self.names = names_to_remember(club, self.roster, plan.contents, plan.answered, self.ids)
        agreements = new_agreements(db, club.id, plan.contents.club, self.ids)
        parts = (was, self.events, plan.continued, *self.records.values(), *agreements.values())
        self.adds = any(parts) or bool(self._filled)
        self.import_id = import_id if self.adds or self.amended else None
        if self.import_id:
            games = sum(not each.game.deleted for each in (*plan.new, *plan.continued))
            record = {"id": import_id, "club_id": draft_id, "name": file_title(name)}
            self.records[Import].append(record | {"games": games, "added": {}, "sender": sender})

    def complete(self, db: Session, club_id: str, was: Record, joined: Collection[str]) -> None:
        """In the last transaction: adds the agreements, and notes what an undo must take back."""
        fill_blanks(db, self._filled)
        added: Record = {
            "club": was,
            "names": remember_names(db, db.get_one(Club, club_id), self.names),
            "holds": [each.game_id for each in self.plan.arrivals if each.game_id],
            **store_events(db, club_id, self.events, self.game_ids),
            "filled": self._filled,
            "players": sorted(player.id for player in self.roster.newcomers),
            "nights": {
                night.id: [
                    *(night.details[field] for field in ("title", "place", "notes")),
                    len(night.details["present"]),
                ]
                for night in self.nights.values()
                if night.id not in joined
            },
        }
        agreements = new_agreements(db, club_id, self.plan.contents.club, self.ids)
        added["houses_as"] = {h["id"]: [h["name"], h["options"]] for h in agreements[HouseRules]}
        added["seasons_as"] = as_imported(agreements[Season])
        for table, rows in agreements.items():
            insert_many(db, table, rows)
            added[table.__tablename__] = [row["id"] for row in rows]
        db.execute(update(Import).filter_by(id=self.import_id).values(added=added, at=now()))

    def seats(self, players: Sequence[str | None]) -> Seats:
        if (key := tuple(players)) not in self._seats:
            self._seats[key] = self.roster.seat(self._choices.seated(players))
        return self._seats[key]

    def _add_club(self, stored: StoredClub, had: dict[str, dt.date]) -> None:
        """What the club has already, by name or by date, stays as it is."""
        for each in stored.players:
            if name := self._choices.seated([each.name])[0]:
                is_new, player = self.roster.find(name) is None, self.roster.enrol(name)
                if is_new:
                    player.id, player.retired = self.ids[each.id], each.retired
                    self.roster.names[player.id] = player.name
                    player.colour = player.colour if each.colour is None else each.colour
                self.ids[each.id] = player.id
        seatable = {each.id for each in stored.players if self._choices.seated([each.name])[0]}
        for night in stored.nights:
            present = [self.ids[id_] for id_ in night.present if id_ in seatable]
            self._exported_nights[night.id] = self._add_night(
                self.ids[night.id], had.get(night.id, night.date), night, present
            )

    def _add_players_and_nights(self, had: set[dt.date]) -> None:
        draft = {"club_id": self._draft_id}
        self.records[Player] = [
            draft
            | {"id": player.id, "name": player.name}
            | {"retired": bool(player.retired), "colour": player.colour, "other_names": []}
            for player in self.roster.newcomers
        ]
        self.nights = {
            night.id: night
            for night in self.nights.values()
            if night.last_position or night.date not in had
        }
        self.records[Night] = [
            draft | {"id": night.id, "date": night.date} | night.details
            for night in self.nights.values()
        ]

    def _add_arrival(self, import_id: str, arrival: Arrival) -> str:
        if arrival.game_id is None:
            game = self._add_game(arrival.game)
            self.games.append(NewGame(game["id"], game["version"], arrival))
            return str(game["id"])
        if arrival.twin and arrival.keep:
            self._amend(arrival.twin, arrival.keep, mark_of(import_id, arrival.game_id, arrival))
        return arrival.game_id

    def _amend(self, twin: Twin, keep: Keep, mark: Record) -> None:
        had = twin.standing.content
        if keep is Keep.CLUB:
            self.amended.append(Amendment(Rewrite(twin.standing), mark | {"replaced": {}}))
            return
        wanted = (carried_on if keep is Keep.LONGER else as_in_file)(twin, self.roster.seat)
        done = rewrite(twin.standing, wanted, self.roster.names)
        if keep is Keep.LONGER:
            mark["added_rows"] = [row["id"] for row in done.added]
        else:
            mark["replaced"] = {"before": had, "after": wanted}
        if wanted["date"] != had["date"]:
            night = self._night_of(twin.theirs)
            night.last_position += 1
            done.game |= {"night_id": night.id, "position": night.last_position}
        self.amended.append(Amendment(done, mark))

    def _add_game(self, game: GameRecord) -> Record:
        stored, ruleset = game.stored, game.sheet.first_ruleset
        night = (stored and self._exported_nights.get(stored.night)) or self._night_of(game)
        position = night.last_position + 1
        if stored and stored.night in self._exported_nights:
            position = stored.position
        night.last_position = max(night.last_position, position, 1)
        for players in dict.fromkeys(game.seatings):
            self.seats(players)
        record = {
            "club_id": self._draft_id,
            "night_id": night.id,
            "position": position,
            "kind": ruleset.name,
            "options": self._options(ruleset),
            "first_dealer": game.dealer,
            "deleted": game.deleted,
            "stale": True,
        }
        record |= self._restored(stored) if stored else self._fresh(game, night.date)
        self.records[Game].append(record)
        return record

    def _fresh(self, game: GameRecord, date: dt.date) -> Record:
        # Under its own id, the game isn't doubled if its phone goes on to send it by itself.
        game_id = game.id if game.id and game.id in self.own_ids else self._new_ids.pop()
        began = self._now
        if date < self._today:
            began = dt.datetime.combine(date, EVENING, ZoneInfo(self._club.time_zone))
        return {
            "id": game_id,
            "seats": self.seats(game.last_players),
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
                self.seats(kept.row["players"])
        return {
            "id": self.ids[stored.id],
            "seats": self.seats(stored.players),
            "next_dealer": stored.next_dealer,
            "bid": stored.bid,
            "bid_version": stored.bid_version,
            "version": stored.version,
            "rematch_id": self.ids.get(stored.rematch) if stored.rematch else None,
            "set_aside": stored.set_aside,
            "started_at": stored.started_at,
            "changed_at": stored.changed_at,
        }

    def _night_of(self, game: GameRecord) -> DraftNight:
        date = game.date or self._choices.date or self._today
        return self._by_date.get(date) or self._add_night(new_id(), date, StoredNight("", date), [])

    def _add_night(
        self, night_id: str, date: dt.date, stored: StoredNight, present: list[str]
    ) -> DraftNight:
        details: Record = {"title": stored.title, "place": stored.place, "notes": stored.notes}
        details["present"] = list(dict.fromkeys(present))
        night = self.nights[night_id] = DraftNight(night_id, date, stored.id, details)
        self._by_date.setdefault(date, night)
        return night
