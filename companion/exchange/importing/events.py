"""A file's events, brought into a club and taken out again."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from companion.club.players import Roster, players_of
from companion.events import checks
from companion.events.event import Entrant, Stage, Substitute
from companion.events.running.codes import add_codes
from companion.events.running.drawing import add_round
from companion.events.running.settings import delete_event
from companion.events.running.stored import entrants_of, events_of, spelt
from companion.events.running.versions import event_version
from companion.exchange.event_record import EventRecord
from companion.exchange.event_shapes import TableFields
from companion.exchange.importing.plan import Plan
from companion.limits import Refusal
from companion.store.columns import Record, new_id, now
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.wording.language import _


def new_events(db: Session, club: Club, plan: Plan, roster: Roster) -> list[EventRecord]:
    """Those that the club lacks, with its players' ids in place of names."""
    if bad := plan.contents.bad_events:
        raise Refusal(
            _("Nothing was imported, as an event is wrong: %(cause)s") % {"cause": bad[0].message}
        )

    def club_name(name: str) -> str:
        return plan.choices.seated([name])[0] or name

    def enrolled(name: str) -> str:
        return roster.enrol(club_name(name)).id

    records = [each for each in plan.contents.events if isinstance(each, EventRecord)]
    names = {player.id: player.name for player in players_of(db, club)} if records else {}
    had: set[object] = set()
    for stored in events_of(db, club):
        entrants = [_renamed(each, lambda id_: names.get(id_, "")) for each in entrants_of(stored)]
        had |= {stored.id, _likeness(stored.name, stored.seed, entrants)}
    coming = []
    for record in records:
        event, own = record.event, record.fields.stored
        entrants = [_renamed(each, club_name) for each in event.entrants]
        if had.isdisjoint([own and own.id, _likeness(event.name, event.seed, entrants)]):
            if twice := checks.find_twice(entrants):
                raise checks.entered_twice(twice[1])
            seated = tuple(_renamed(each, enrolled) for each in event.entrants)
            coming.append(replace(record, event=replace(event, entrants=seated)))
    return coming


def store_events(
    db: Session, club_id: str, records: Sequence[EventRecord], game_ids: Sequence[str]
) -> dict[str, int | None]:
    """Returns their versions by their ids, for an undo."""
    ids = [_store(db, club_id, record, game_ids) for record in records]
    return {event_id: event_version(db, event_id) for event_id in ids}


def take_back_events(db: Session, versions: Mapping[str, int | None]) -> None:
    """One that has changed since is only marked deleted, so that it can be restored."""
    for event_id, version in versions.items():
        if stored := db.get(ClubEvent, event_id):
            if event_version(db, event_id) == version:
                db.delete(stored)
            else:
                delete_event(stored)


def _store(db: Session, club_id: str, record: EventRecord, game_ids: Sequence[str]) -> str:
    event, fields, own = record.event, record.fields, record.fields.stored
    ids = [each.id or new_id() for each in fields.entrants]
    if len(set(ids)) < len(ids):
        ids = [new_id() for _id in ids]
    stored = ClubEvent(
        id=own.id if own and db.get(ClubEvent, own.id) is None else new_id(),
        club_id=club_id,
        name=event.name,
        kind=event.ruleset.name,
        options=event.ruleset.options,
        system=event.system.value,
        length=event.length,
        suggested_length=bool(own and own.suggested_length),
        final=event.final,
        minutes=event.minutes,
        dates=[day.isoformat() if day else None for day in event.dates],
        seed=event.seed,
        entrants=spelt(replace(e, id=id_) for e, id_ in zip(event.entrants, ids, strict=True)),
        created_at=own.created_at if own else now(),
        rounds=[],
    )
    for read, written in zip(event.rounds, fields.all_rounds, strict=True):
        played = add_round(stored, read)
        if read.stage is not Stage.DRAWN:
            played.ends_at, played.seconds_left = written.ends_at, written.seconds_left
            for table, seen, each in zip(played.tables, read.tables, written.tables, strict=True):
                table.game_id = None if each.game is None else game_ids[each.game]
                table.slip, table.cut_short = _slip(each, seen.totals), each.cut_short
    db.add(stored)
    add_codes(db, stored)
    return stored.id


def _slip(table: TableFields, totals: Sequence[int]) -> Record | None:
    if table.totals is None and table.winner is None:
        return None
    winner = None if table.winner is None else table.entrants.index(table.winner)
    return {"totals": list(totals), "winner": winner}


def _renamed(entrant: Entrant, called: Callable[[str], str]) -> Entrant:
    changes = (
        Substitute(s.round, called(s.replaces), called(s.player)) for s in entrant.substitutes
    )
    return replace(entrant, players=tuple(map(called, entrant.players)), substitutes=tuple(changes))


def _likeness(name: str, seed: int, entrants: Iterable[Entrant]) -> object:
    return name, seed, frozenset(player.casefold() for each in entrants for player in each.players)
