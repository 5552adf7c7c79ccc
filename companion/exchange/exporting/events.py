"""A club's events, as the game record spells them."""

from collections.abc import Mapping

import msgspec
from sqlalchemy.orm import Session

from companion.events.event import Entrant, Stage
from companion.events.running.loading import LiveEvent, LiveTable, load_event
from companion.events.running.stored import events_of
from companion.exchange import event_shapes as shapes
from companion.exchange.exporting.scope import Scope
from companion.store.events import EventRound, EventTable


def events_json(db: Session, scope: Scope, places: Mapping[str, int]) -> bytes:
    """The record's `events` field, if any. `places` has each game's index, by its id."""
    events = [] if scope.night else events_of(db, scope.club)[::-1]
    lines = [msgspec.json.encode(_event(load_event(db, each), places)) for each in events]
    return b'"events":[\n%b\n],\n' % b",\n".join(lines) if lines else b""


def _event(live: LiveEvent, places: Mapping[str, int]) -> shapes.EventFields:
    stored, event = live.stored, live.event
    rounds: dict[bool, list[shapes.RoundFields]] = {False: [], True: []}
    for played, tables in zip(stored.rounds, live.tables, strict=True):
        rounds[played.final].append(_round(played, tables, places))
    return shapes.EventFields(
        name=event.name,
        game=stored.kind,
        rules=stored.options,
        system=event.system,
        length=event.length,
        seed=event.seed,
        entrants=[_entrant(live, entrant) for entrant in event.entrants],
        rounds=rounds[False],
        final=shapes.FinalFields(event.final, tuple(rounds[True])) if event.final else None,
        minutes=event.minutes,
        dates=event.dates,
        stored=shapes.StoredEvent(stored.id, stored.created_at, stored.suggested_length),
    )


def _entrant(live: LiveEvent, entrant: Entrant) -> shapes.EntrantFields:
    people = live.people
    return shapes.EntrantFields(
        players=tuple(people[player].name for player in entrant.players),
        name=entrant.name or None,
        joined=entrant.joined if entrant.joined > 1 else None,
        left=entrant.left,
        absent=entrant.absent,
        substitutes=tuple(
            shapes.SubstituteFields(
                each.round, people[each.replaces].name, people[each.player].name
            )
            for each in entrant.substitutes
        ),
        id=entrant.id,
    )


def _round(
    played: EventRound, tables: list[LiveTable], places: Mapping[str, int]
) -> shapes.RoundFields:
    stage = Stage(played.stage)
    seated = zip(played.tables, tables, strict=True)
    spelt = tuple(_table(table, live, stage, places) for table, live in seated)
    return shapes.RoundFields(spelt, tuple(played.byes), stage, played.ends_at, played.seconds_left)


def _table(
    table: EventTable, live: LiveTable, stage: Stage, places: Mapping[str, int]
) -> shapes.TableFields:
    return shapes.TableFields(
        entrants=live.entrants,
        totals=live.totals if table.slip else None,
        winner=live.winners[0] if table.slip and table.slip["winner"] is not None else None,
        game=places.get(live.game_id or ""),
        cut_short=table.cut_short or (live.cut_short and stage is not Stage.CLOSED),
    )
