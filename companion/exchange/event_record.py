"""The game record's `events`: each is read apart from the others, and a fault names its field."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import msgspec

from companion.engine.violation import Violation
from companion.events import checks, final
from companion.events.event import SEATS, Entrant, Event, Round, Stage, Substitute, Table
from companion.events.results import Score, from_game, from_slip
from companion.exchange.event_shapes import EntrantFields, EventFields, RoundFields, TableFields
from companion.exchange.record import MOST_STRAYS, YEARS, BadGame, GameRecord, legible, strays
from companion.games.registry import game_named, set_up
from companion.games.words import explain
from companion.limits import NAME_LENGTH, TITLE_LENGTH, Refusal, clean_line
from companion.wording.language import _

MAX_EVENTS = 2000

Games = Sequence[GameRecord | BadGame]


@dataclass(frozen=True)
class EventRecord:
    event: Event
    fields: EventFields


@dataclass(frozen=True)
class BadEvent:
    """`field` is a path, such as `events[0].rounds[1].byes`. The message begins with it."""

    field: str
    message: str


class _Fault(Exception):
    """Holds a path within the event, and what is wrong there."""


def read_events(
    sources: object, games: Games, warnings: list[str]
) -> tuple[EventRecord | BadEvent, ...]:
    """Adds a sentence to `warnings` for each of an event's first few unknown fields."""
    if sources is None:
        return ()
    if not isinstance(sources, list) or len(sources) > MAX_EVENTS:
        raise Refusal(
            _("“events” must be a list of at most %(limit)d events.") % {"limit": MAX_EVENTS}
        )
    events: list[EventRecord | BadEvent] = []
    taken: set[int] = set()
    for index, source in enumerate(sources):
        try:
            fields = _shaped(source)
            reader = _Reader(fields, games, taken)
            events.append(EventRecord(reader.read(), fields))
            taken |= reader.used
            unknown = islice(_unknown(source, fields, f"events[{index}]"), MOST_STRAYS)
            warnings.extend(f"{path}: {sentence}" for path, sentence in unknown)
        except _Fault as fault:
            path = f"events[{index}]{fault.args[0]}"
            events.append(BadEvent(path, legible(f"{path}: {fault.args[1]}")))
    return tuple(events)


def _shaped(source: object) -> EventFields:
    try:
        return msgspec.convert(source, EventFields)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause, _at, path = str(error).partition(" - at `$")
        raise _Fault(path.rstrip("`")[:200], f"{cause[:200]}.") from None


def _unknown(source: Any, shaped: object, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(shaped, msgspec.Struct):
        known = shaped.__struct_fields__
        yield from ((path, sentence) for sentence in strays(source, known))
        for name in filter(source.get, known):
            yield from _unknown(source[name], getattr(shaped, name), f"{path}.{name}")
    elif isinstance(shaped, list | tuple):
        for index, each in enumerate(shaped):
            yield from _unknown(source[index], each, f"{path}[{index}]")


@contextmanager
def _field(path: str) -> Iterator[None]:
    try:
        yield
    except Violation as violation:
        raise _Fault(path, explain(violation.reason)) from None
    except Refusal as refusal:
        raise _Fault(path, str(refusal)) from None
    except _Fault as fault:
        raise _Fault(path + fault.args[0], fault.args[1]) from None


class _Reader:
    """`taken` holds the games of the events before this one, and `used` its own."""

    def __init__(self, fields: EventFields, games: Games, taken: set[int]) -> None:
        self._fields, self._games, self._taken = fields, games, taken
        self.used: set[int] = set()

    def read(self) -> Event:
        fields, event = self._fields, self._settings()
        entrants = []
        for index, entrant in enumerate(fields.entrants):
            with _field(f".entrants[{index}]"):
                entrants.append(self._entrant(entrant))
        if twice := checks.find_twice(entrants):
            raise _Fault(f".entrants[{twice[0]}].players", str(checks.entered_twice(twice[1])))
        event = replace(event, entrants=tuple(entrants))
        if len(fields.rounds) > fields.length:
            raise _Fault(".rounds", _("There are more rounds than “length” allows."))
        for index, each in enumerate(fields.all_rounds):
            in_final = index - len(fields.rounds)
            with _field(f".rounds[{index}]" if in_final < 0 else f".final.rounds[{in_final}]"):
                read = self._round(event, each, is_final=in_final >= 0)
                event = replace(event, rounds=(*event.rounds, read))
        return event

    def _settings(self) -> Event:
        fields, size = self._fields, self._fields.final.size if self._fields.final else 0
        with _field(".name"):
            name = clean_line(fields.name, TITLE_LENGTH)
        with _field(".game"):
            game_named(fields.game)
        with _field(".rules"):
            ruleset = set_up(fields.game, SEATS, fields.rules)
        with _field(".system"):
            checks.check_system(ruleset, fields.system)
        with _field(".final.size"):
            checks.check_final(fields.system, size)
        with _field(".entrants"):
            checks.check_room(fields.system, len(fields.entrants))
        for index, day in enumerate(fields.dates):
            if day and day.year not in YEARS:
                wrong = _("“%(text)s” is not a date such as 2026-03-14.") % {"text": day}
                raise _Fault(f".dates[{index}]", wrong)
        event = Event(name, ruleset, fields.system, fields.length, fields.seed, ())
        return replace(event, final=size, minutes=fields.minutes, dates=fields.dates)

    def _entrant(self, fields: EntrantFields) -> Entrant:
        with _field(".players"):
            players = tuple(map(_player, fields.players))
            checks.check_players(self._fields.system, len(players))
        with _field(".name"):
            name = clean_line(fields.name or "", NAME_LENGTH)
        entrant = Entrant(players, name, fields.joined or 1, fields.left, fields.absent)
        if entrant.left and entrant.left < entrant.joined:
            raise _Fault(".left", _("An entrant can't leave before it has joined."))
        for index, each in enumerate(fields.substitutes):
            with _field(f".substitutes[{index}]"):
                change = Substitute(each.round, _player(each.replaces), _player(each.player))
                if change.replaces not in entrant.line_up(change.round):
                    raise Refusal(_("That player isn't playing for this entrant."))
                entrant = replace(entrant, substitutes=(*entrant.substitutes, change))
        return entrant

    def _round(self, event: Event, fields: RoundFields, *, is_final: bool) -> Round:
        if len(event.published) < len(event.rounds):
            raise Refusal(_("The round before this one has only been drawn."))
        placed: set[int] = set()

        def place(entrants: Sequence[int]) -> None:
            for n in entrants:
                if n >= len(event.entrants):
                    raise Refusal(_("There is no entrant %(n)d. They count from 0.") % {"n": n})
                if n in placed:
                    raise Refusal(_("Entrant %(n)d is in this round twice.") % {"n": n})
                entrant = event.entrants[n]
                # A finalist who leaves is still drawn, and gives a walkover.
                if entrant.absent or not (is_final or entrant.plays_in(event.coming)):
                    raise Refusal(
                        _("Entrant %(n)d hasn't joined by this round, or has left.") % {"n": n}
                    )
                placed.add(n)

        tables = []
        for index, table in enumerate(fields.tables):
            with _field(f".tables[{index}]"):
                with _field(".entrants"):
                    place(table.entrants)
                tables.append(self._table(event, table, fields.stage))
        with _field(".byes"):
            place(fields.byes)
        read = Round(tuple(tables), fields.byes, is_final, fields.stage or Stage.CLOSED)
        if is_final and not final.fits(event, read):
            raise _Fault(".tables", _("These tables don't fit the final's size."))
        if fields.stage is None and not read.is_decided:
            return replace(read, stage=Stage.PLAYING)
        return read

    def _table(self, event: Event, fields: TableFields, stage: Stage | None) -> Table:
        entrants, totals, winner = fields.entrants, fields.totals, fields.winner
        if len(entrants) != event.system.table_size:
            size = {"size": event.system.table_size}
            raise _Fault(".entrants", _("A table seats %(size)d entrants.") % size)
        if winner is not None and winner not in entrants:
            raise _Fault(".winner", _("The winner must be one of this table's entrants."))
        table = Table(entrants)
        if fields.game is not None:
            with _field(".game"):
                score = self._score(event, fields.game)
            players = [[p.casefold() for p in event.entrants[each].everyone] for each in entrants]
            cut_short = fields.cut_short or stage is Stage.CLOSED
            table = from_game(event.ruleset, entrants, players, score, cut_short=cut_short)
        elif totals is None and (stage is None or winner is not None):
            raise Refusal(_("A table needs “totals” or a “game”."))
        if totals is None and winner is None:
            return table
        totals = table.totals if totals is None else totals
        if len(totals) != len(entrants):
            raise _Fault(".totals", _("Give one total for each entrant at the table."))
        table = from_slip(event.ruleset, entrants, totals, winner)
        if not table.winners:
            raise _Fault(".winner", _("The totals are level, so say who won."))
        return table

    def _score(self, event: Event, index: int) -> Score:
        if index >= len(self._games):
            raise Refusal(_("There is no game %(n)d. They count from 0.") % {"n": index})
        game = self._games[index]
        if isinstance(game, BadGame):
            raise Refusal(game.message)
        if index in self.used or index in self._taken:
            raise Refusal(_("That game was played at another table."))
        self.used.add(index)
        ruleset = game.sheet.ruleset
        if (ruleset.name, len(ruleset.sides)) != (event.ruleset.name, event.system.table_size):
            raise Refusal(_("That game isn't of the kind that this event plays."))
        return Score.of(game.sheet, [name and name.casefold() for name in game.last_players])


def _player(name: str) -> str:
    if not (cleaned := clean_line(name, NAME_LENGTH)):
        raise Refusal(_("A player needs a name."))
    return cleaned
