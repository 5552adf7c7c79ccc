"""What a file holds, be it a game record, a complete export or a spreadsheet."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from companion.engine.rows import Row
from companion.exchange.archive import StoredClub
from companion.exchange.event_record import BadEvent, EventRecord, read_events
from companion.exchange.importing.archive_checks import check_unique, read_club, with_stored
from companion.exchange.record import RECORD_FIELDS, BadGame, GameReader, GameRecord, strays
from companion.exchange.record_file import MAX_BYTES, looks_like_json, read_record
from companion.exchange.spreadsheets import Hints, ReadGame, ReadRow, Unreadable, read_spreadsheet
from companion.limits import Refusal
from companion.wording.language import _

PHONES_GAMES = 500
PHONES_BYTES = 1 << 20

# Told how many games are done, and how many there are.
Progress = Callable[[int, int], None]


def unwatched(done: int, count: int) -> None:
    pass


@dataclass(frozen=True)
class Contents:
    """`how` and `warnings` are sentences. `deleted` holds a complete export's deleted games."""

    digest: str
    games: tuple[GameRecord | BadGame, ...]
    how: tuple[str, ...]
    warnings: tuple[str, ...] = ()
    is_spreadsheet: bool = False
    club: StoredClub | None = None
    deleted: tuple[GameRecord, ...] = ()
    events: tuple[EventRecord | BadEvent, ...] = ()

    @property
    def legal(self) -> list[GameRecord]:
        return [game for game in self.games if isinstance(game, GameRecord)]

    @property
    def faults(self) -> list[tuple[int, BadGame]]:
        """The illegal games, by their numbers."""
        return [(n, game) for n, game in enumerate(self.games, 1) if isinstance(game, BadGame)]

    @property
    def bad_events(self) -> list[BadEvent]:
        return [event for event in self.events if isinstance(event, BadEvent)]

    @property
    def ids(self) -> Iterator[str]:
        """Every id that a complete export gives to something."""
        if club := self.club:
            for parts in (
                club.players,
                club.nights,
                club.house_rules,
                club.rule_notes,
                club.seasons,
            ):
                yield from (part.id for part in parts)
        for game in (*self.legal, *self.deleted):
            if game.stored:
                yield game.stored.id
                yield from (row.id for row in game.stored.rows)

    @property
    def names(self) -> list[str]:
        """Everyone who sits at a game or enters an event, once each, in order of appearance."""
        found: dict[str, str] = {}
        for game in self.legal:
            for players in dict.fromkeys((game.players, *game.seatings)):
                for name in filter(None, players):
                    found.setdefault(name.casefold(), name)
        for record in self.events:
            for entrant in record.event.entrants if isinstance(record, EventRecord) else ():
                for name in entrant.everyone:
                    found.setdefault(name.casefold(), name)
        return list(found.values())


def read_file(data: bytes, hints: Hints | None = None, progress: Progress = unwatched) -> Contents:
    """Raises Unreadable, or its subclass Question. An illegal game is no reason to."""
    if len(data) > MAX_BYTES:
        raise Unreadable(_("A file may be at most %(size)d MB.") % {"size": MAX_BYTES >> 20})
    digest = _digest(data)
    if looks_like_json(data):
        try:
            return _record_contents(digest, read_record(data), hints, progress)
        except Refusal as refusal:
            raise Unreadable(str(refusal)) from None
    reading = read_spreadsheet(data, hints)
    games, reader = [], GameReader()
    for game in reading.games:
        games.append(reader.read(_as_record(game), str(game.place)))
        progress(len(games), len(reading.games))
    return Contents(digest, tuple(games), reading.how, reading.warnings, is_spreadsheet=True)


def read_phones_file(data: bytes) -> Contents:
    """For a player, who may bring a few games, but nothing else that an export holds."""
    try:
        if not looks_like_json(data):
            raise Refusal(_("This isn't a file saved by Companion. The host can import sheets."))
        games = read_record(data)["games"]
        if len(games) > PHONES_GAMES:
            raise Refusal(
                _("Only the host can import more than %(limit)d games at once.")
                % {"limit": PHONES_GAMES}
            )
        return _record_contents(_digest(data), {"games": [*map(_bare, games)]}, None, unwatched)
    except Refusal as refusal:
        raise Unreadable(str(refusal)) from None


def _bare(source: Any) -> Any:
    if isinstance(source, dict) and isinstance(stored := source.pop("stored", None), dict):
        source["id"] = stored.get("id")
    return source


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _record_contents(
    digest: str, record: dict[str, Any], hints: Hints | None, progress: Progress
) -> Contents:
    club = None if record.get("club") is None else read_club(record["club"])
    games, deleted, reader, sources = [], [], GameReader(), record["games"]
    for index, source in enumerate(sources):
        games.append(_exported_game(reader, source))
        # Each game takes the memory that its source gives up.
        sources[index] = None
        progress(len(games), len(sources))
    for source in club.deleted_games if club else ():
        game = _exported_game(reader, source)
        if isinstance(game, BadGame):
            raise Refusal(
                _("One of the deleted games is damaged: %(cause)s") % {"cause": game.message}
            )
        deleted.append(replace(game, deleted=True))
    how = _("Read as a complete export.") if club else _("Read as a game record.")
    warnings = list(strays(record, RECORD_FIELDS))
    events = read_events(record.get("events"), games, warnings)
    if hints and hints != Hints():
        warnings.append(_("A game record states its own game and rules, so those were used."))
    contents = Contents(digest, tuple(games), (how,), tuple(warnings), False, club, tuple(deleted))
    check_unique("id", [*contents.ids, *(game.id for game in contents.legal if game.id)])
    return replace(contents, events=events)


def _exported_game(reader: GameReader, source: Any) -> GameRecord | BadGame:
    game = reader.read(source)
    if isinstance(game, GameRecord) and source.get("stored") is not None:
        return with_stored(game, source["stored"])
    return game


def _as_record(game: ReadGame) -> dict[str, Any]:
    return {
        "game": game.kind,
        "players": list(game.players),
        "dealer": next((line.row.dealer for line in game.rows if line.row.is_hand), None),
        "date": game.date and game.date.isoformat(),
        "rules": game.options,
        "rows": list(map(_row_of, game.rows)),
    }


def _row_of(line: ReadRow) -> Row | dict[str, Any]:
    """Spelt as in a record if it has more than a hand, so that it is checked as a record's is."""
    row = Row(line.played, line.row.dealer, line.row.note) if line.played else line.row
    if row.is_hand and not (row.note or line.players):
        return row
    players = line.players and list(line.players)
    return row.entry.as_record() | {"dealer": row.dealer, "note": row.note, "players": players}
