"""Writing a file's events into a club, and taking them out again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy.orm import Session

from companion.events.event import Stage
from companion.events.running.codes import add_codes
from companion.events.running.drawing import add_round
from companion.events.running.settings import delete_event
from companion.events.running.stored import entrants_of, spelt
from companion.events.running.versions import event_version
from companion.exchange.event_record import EventRecord
from companion.exchange.importing.event_progress import people, slip_of
from companion.exchange.importing.events import ComingEvent
from companion.store.columns import Base, Record, new_id, now
from companion.store.events import ClubEvent, EventRound, EventTable

_NEVER_IN_A_FILE = ("id", "club_id", "created_at", "version", "deleted")


def store_events(
    db: Session, club_id: str, coming: Sequence[ComingEvent], game_ids: Sequence[str]
) -> Record:
    """Returns what `take_back_events` needs: their versions, and how the club had any before."""
    versions, before = {}, {}
    for record, _progress, had, _version in coming:
        if had:
            stored = db.get_one(ClubEvent, had)
            before[had] = _as_it_is(stored)
        else:
            own = record.fields.stored
            event_id = own.id if own and db.get(ClubEvent, own.id) is None else new_id()
            stored = ClubEvent(id=event_id, club_id=club_id, entrants=[], rounds=[], version=0)
            stored.created_at = own.created_at if own else now()
        _write(db, stored, record, game_ids)
        versions[stored.id] = event_version(db, stored.id)
    return {"events": versions, "events_before": before}


def take_back_events(db: Session, added: Mapping[str, Any]) -> None:
    """One that has changed since stays if the club had it, and is otherwise marked deleted."""
    for event_id, version in added.get("events", {}).items():
        if stored := db.get(ClubEvent, event_id):
            untouched = event_version(db, event_id) == version
            if before := added.get("events_before", {}).get(event_id):
                if untouched:
                    _put_back(db, stored, before)
            elif untouched:
                db.delete(stored)
            else:
                delete_event(stored)


def _write(db: Session, stored: ClubEvent, record: EventRecord, game_ids: Sequence[str]) -> None:
    event, fields, own = record.event, record.fields, record.fields.stored
    had = {people(each): each.id for each in entrants_of(stored)}
    entrants = list(zip(event.entrants, fields.entrants, strict=True))
    ids = [had.get(people(each)) or written.id or new_id() for each, written in entrants]
    if len(set(ids)) < len(ids):
        ids = [new_id() for _id in ids]
    games = {(r.number, t.number): t.game_id for r in stored.rounds for t in r.tables}
    _clear_rounds(db, stored)
    stored.name, stored.kind, stored.options = event.name, event.ruleset.name, event.ruleset.options
    stored.system, stored.length, stored.final = event.system.value, event.length, event.final
    stored.suggested_length = bool(own and own.suggested_length)
    stored.minutes, stored.seed = event.minutes, event.seed
    stored.dates = [day.isoformat() if day else None for day in event.dates]
    stored.entrants = spelt(replace(e, id=id_) for e, id_ in zip(event.entrants, ids, strict=True))
    for read, written in zip(event.rounds, fields.all_rounds, strict=True):
        played = add_round(stored, read)
        if read.stage is not Stage.DRAWN:
            played.ends_at, played.seconds_left = written.ends_at, written.seconds_left
            for table, seen, each in zip(played.tables, read.tables, written.tables, strict=True):
                ours = games.get((played.number, table.number))
                table.game_id = ours if each.game is None else game_ids[each.game]
                table.slip, table.cut_short = slip_of(each, seen.totals), each.cut_short
    db.add(stored)
    add_codes(db, stored)


def _clear_rounds(db: Session, stored: ClubEvent) -> None:
    """The games leave their versions behind, as an event's must never fall."""
    if stored in db:
        stored.version = (event_version(db, stored.id) or 0) + 1
        stored.rounds.clear()
        db.flush()


def _as_it_is(stored: ClubEvent) -> Record:
    rounds = [_columns(r) | {"tables": [*map(_columns, r.tables)]} for r in stored.rounds]
    return {"event": _columns(stored, *_NEVER_IN_A_FILE), "rounds": msgspec.to_builtins(rounds)}


def _put_back(db: Session, stored: ClubEvent, before: Record) -> None:
    _clear_rounds(db, stored)
    for name, value in before["event"].items():
        setattr(stored, name, value)
    for each in before["rounds"]:
        ends_at = each["ends_at"] and datetime.fromisoformat(each["ends_at"])
        tables = [EventTable(**table) for table in each["tables"]]
        stored.rounds.append(EventRound(**each | {"ends_at": ends_at, "tables": tables}))


def _columns(row: Base, *but: str) -> Record:
    return {each.key: getattr(row, each.key) for each in row.__table__.c if each.key not in but}
