"""Whether a file's event has gone further than the club's, by all that has happened in each."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from enum import Enum, auto

from companion.events.event import Entrant, Stage
from companion.exchange.event_record import EventRecord
from companion.exchange.event_shapes import TableFields
from companion.store.columns import Record
from companion.store.events import ClubEvent

# A round's stage, and each of its tables' entrants and slip.
_Round = tuple[str, Sequence[tuple[Sequence[int], Record | None]]]


class Headway(Enum):
    """Of the file's event. One that is `ASIDE` and the club's each have what the other lacks."""

    NEW = auto()
    NOTHING_NEW = auto()
    FURTHER = auto()
    ASIDE = auto()


def progress(
    stored: ClubEvent, ours: Sequence[Entrant], record: EventRecord, theirs: Sequence[Entrant]
) -> Headway:
    """Both lists of entrants have the club's names for their players."""
    our_rounds = [(r.stage, [(t.entrants, t.slip) for t in r.tables]) for r in stored.rounds]
    had, coming = set(_played(ours, our_rounds)), set(_played(theirs, _rounds(record)))
    # Who is entered changes until the first round.
    if had or not coming:
        had.update(_entered(ours))
    if coming or not any(each.stage != Stage.DRAWN for each in stored.rounds):
        coming.update(_entered(theirs))
    if coming <= had:
        return Headway.NOTHING_NEW
    alike = (stored.kind, stored.system) == (record.event.ruleset.name, record.event.system)
    return Headway.FURTHER if alike and had < coming else Headway.ASIDE


def slip_of(table: TableFields, totals: Sequence[int]) -> Record | None:
    if table.totals is None and table.winner is None:
        return None
    winner = None if table.winner is None else table.entrants.index(table.winner)
    return {"totals": list(totals), "winner": winner}


def people(entrant: Entrant) -> frozenset[str]:
    return frozenset(player.casefold() for player in entrant.players)


def _rounds(record: EventRecord) -> Iterator[_Round]:
    for read, written in zip(record.event.rounds, record.fields.all_rounds, strict=True):
        tables = zip(read.tables, written.tables, strict=True)
        yield read.stage, [(seen.entrants, slip_of(each, seen.totals)) for seen, each in tables]


def _played(entrants: Sequence[Entrant], rounds: Iterable[_Round]) -> Iterator[Hashable]:
    for number, (stage, tables) in enumerate(rounds):
        for seated, slip in tables if stage != Stage.DRAWN else ():
            table = number, tuple(people(entrants[each]) for each in seated)
            yield "met", table
            if slip:
                yield "slip", table, tuple(slip["totals"]), slip["winner"]
        if stage == Stage.CLOSED:
            yield "closed", number


def _entered(entrants: Sequence[Entrant]) -> Iterator[Hashable]:
    for each in entrants:
        yield "entered", people(each)
        if not each.absent:
            yield "came", people(each)
        if each.left is not None:
            yield "left", people(each), each.left
        for change in each.substitutes:
            yield "substitute", people(each), change.round, change.player.casefold()
