"""All that an import is to write, gathered without holding up any writer."""

from collections.abc import Collection

from sqlalchemy import update
from sqlalchemy.orm import Session

from companion.club.other_names import remember_names
from companion.events.running.games import check_may_change
from companion.exchange.importing.amendments import Amendment, amendment
from companion.exchange.importing.draft_games import DraftGames
from companion.exchange.importing.draft_nights import DraftNights
from companion.exchange.importing.draft_players import DraftRoster
from companion.exchange.importing.event_rows import store_events
from companion.exchange.importing.events import coming_events
from companion.exchange.importing.game_rows import mark_of
from companion.exchange.importing.identity import new_agreements
from companion.exchange.importing.naming import names_to_remember
from companion.exchange.importing.night_notes import blanks_filled, fill_blanks
from companion.exchange.importing.plan import Arrival, Plan
from companion.exchange.importing.uploads import file_title
from companion.exchange.seasons import as_imported
from companion.scoring.log import Actor
from companion.store.bulk import insert_many
from companion.store.columns import Base, Record, new_id, now
from companion.store.imports import Import
from companion.store.models import Club, Game, HouseRules, Night, Player
from companion.store.seasons import Season


class Batch:
    """`records` and the rows that hang on `games` are for the draft.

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
        self.plan, self.actor = plan, actor
        self.keeps_ids = any(old == new for old, new in ids.items())
        self.ids = ids | {a.origin: a.game_id for a in plan.arrivals if a.game_id and a.game.stored}
        self.roster = DraftRoster(db, club, plan.choices)
        self.nights = DraftNights(db, club, plan.choices.date)
        if exported := plan.contents.club:
            self.ids |= (players := self.roster.add_exported(exported.players, self.ids))
            self.nights.add_exported(exported.nights, self.ids, players)

        self.games = DraftGames(db, club, plan, self.ids, self.roster, self.nights)
        self.amended: list[Amendment] = []
        self.records: dict[type[Base], list[Record]] = {Game: []}
        import_id = new_id()
        game_ids = [self._add(arrival, draft_id, import_id) for arrival in plan.arrivals]
        self.game_ids = game_ids[: len(plan.contents.games)]
        # Events are the host's to bring in.
        self.events = [] if sender else coming_events(db, club, plan, self.roster)
        self._filled = blanks_filled(db, club.id, self.nights.all)
        self.records |= {Player: self.roster.rows(draft_id), Night: self.nights.rows(draft_id)}
        self.names = names_to_remember(club, self.roster, plan.contents, plan.answered, self.ids)

        agreements = new_agreements(db, club.id, exported, self.ids)
        parts = (was, self.events, plan.continued, *self.records.values(), *agreements.values())
        self.adds = any(parts) or bool(self._filled)
        self.import_id = import_id if self.adds or self.amended else None
        if self.import_id:
            games = sum(not each.game.deleted for each in (*plan.new, *plan.continued))
            record = {"id": import_id, "club_id": draft_id, "name": file_title(name)}
            self.records[Import] = [record | {"games": games, "added": {}, "sender": sender}]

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
                for night in self.nights.needed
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

    def _add(self, arrival: Arrival, draft_id: str, import_id: str) -> str:
        """Returns the id that the game has in the club, or will have."""
        if arrival.game_id is None:
            self.records[Game].append(row := self.games.add(arrival, draft_id))
            return str(row["id"])
        if arrival.twin and arrival.keep:
            mark = mark_of(import_id, arrival.game_id, arrival)
            self.amended.append(
                amendment(arrival.twin, arrival.keep, mark, self.roster, self.nights)
            )
        return arrival.game_id
