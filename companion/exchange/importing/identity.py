"""What a complete export says of the club itself: its name, its clock and its agreements."""

from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.exchange.archive import StoredClub
from companion.exchange.importing.files import Contents
from companion.exchange.seasons import new_seasons
from companion.store.columns import Base, Record
from companion.store.models import Club, Game, HouseRules, RuleNote
from companion.store.seasons import Season


def take_on_identity(db: Session, club: Club, contents: Contents) -> Record:
    """A club that hasn't played becomes the one exported. Returns what an undo must put back."""
    stored = contents.club
    if stored is None or has_played(db, club):
        return {}
    was = {field: getattr(club, field) for field in ("name", "time_zone", "default_rules")}
    club.name, club.time_zone = club.name or stored.name, stored.time_zone or club.time_zone
    club.created_at = min(club.created_at, stored.created_at)
    defaults = _last_played(contents) if stored.default_rules is None else stored.default_rules
    club.default_rules = defaults | club.default_rules
    now = {field: getattr(club, field) for field in was}
    return {field: [value, now[field]] for field, value in was.items() if value != now[field]}


def has_played(db: Session, club: Club) -> bool:
    """A game that was deleted, or has no score, doesn't count."""
    games = select(Game.id).where(Game.club_id == club.id, ~Game.deleted, Game.rows.any())
    return db.scalar(games.limit(1)) is not None


def _last_played(contents: Contents) -> Record:
    """In the first release a new game started as the last one of its kind had."""
    exported = [(game, game.stored) for game in contents.legal if game.stored]
    exported.sort(key=lambda pair: (pair[0].date or date.min, pair[1].position))
    defaults = {}
    for game, stored in exported:
        ruleset = game.sheet.first_ruleset
        before = next((line.before for line in stored.log if line.action == "rules"), None)
        defaults[ruleset.name] = before or ruleset.options
    return defaults


def new_agreements(
    db: Session, club_id: str, stored: StoredClub | None, ids: dict[str, str]
) -> dict[type[Base], list[Record]]:
    """The rows for those house rules, seasons and rule notes that the club lacks."""
    houses = select(HouseRules.kind, HouseRules.name).where(HouseRules.club_id == club_id)
    notes = select(RuleNote.rule, RuleNote.date, RuleNote.text).filter_by(club_id=club_id)
    had = {tuple(row) for row in (*db.execute(houses), *db.execute(notes))}
    return {
        HouseRules: [
            {"id": ids[house.id], "club_id": club_id, "kind": house.game}
            | {"name": house.name, "options": house.rules}
            for house in (stored.house_rules if stored else ())
            if (house.game, house.name) not in had
        ],
        Season: new_seasons(db, club_id, stored, ids),
        RuleNote: [
            {"id": ids[note.id], "club_id": club_id, "rule": note.rule}
            | {"date": note.date, "text": note.text}
            for note in (stored.rule_notes if stored else ())
            if (note.rule, note.date, note.text) not in had
        ],
    }
