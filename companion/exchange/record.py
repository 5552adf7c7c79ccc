"""The game record, format 1: each game read and scored apart from the others."""

import datetime as dt
import marshal
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from companion.engine.rows import Row, whole_number
from companion.engine.ruleset import Ruleset
from companion.engine.sheet import Sheet, read_entry, score_sheet
from companion.engine.violation import Violation
from companion.exchange.archive import StoredGame
from companion.games.registry import GAMES, set_up
from companion.games.words import explain
from companion.limits import NAME_LENGTH, NOTE_LENGTH, ROWS_PER_GAME, Refusal, clean_line
from companion.wording.formats import either
from companion.wording.language import _
from companion.wording.names import Names, table_names
from companion.wording.reasons import NOBODY

FORMAT = 1
RECORD_FIELDS = ("format", "games", "events", "club")
GAME_FIELDS = ("game", "players", "dealer", "date", "rules", "rows", "stored")
MOST_STRAYS = 10
MOST_REMEMBERED = 50_000
YEARS = range(1800, 3000)

# A name for each seat, or None for a guest.
Players = tuple[str | None, ...]


@dataclass(frozen=True)
class GameRecord:
    """A legal game. `players` began it, and `seatings` says who sat there in each of its rows.

    `place` says where in a spreadsheet it stands, and `notes` names its unknown fields.
    `id` stays the same however often a phone saves the game.
    Only a complete export gives `stored`, and games that are `deleted`.
    """

    sheet: Sheet
    players: Players
    seatings: tuple[Players, ...]
    dealer: int = 0
    date: dt.date | None = None
    place: str = ""
    notes: tuple[str, ...] = ()
    stored: StoredGame | None = None
    deleted: bool = False
    id: str | None = None

    @property
    def last_players(self) -> Players:
        return self.seatings[-1] if self.seatings else self.players

    @property
    def flags(self) -> int:
        return sum(line.flag is not None for line in self.sheet.lines)

    @property
    def late(self) -> int:
        """How many rows come after the one that ended the game."""
        return len(self.sheet.lines) - self.sheet.counted

    def names_of(self, players: Players) -> Names:
        return table_names(players, self.sheet.ruleset.sides)


@dataclass(frozen=True)
class BadGame:
    """Why a game can't have happened. `row` counts from 1, and is None for its players or rules."""

    message: str
    rule: str | None = None
    row: int | None = None
    place: str = ""


def read_game(source: object, place: str = "") -> GameRecord | BadGame:
    """One member of a record's `games`, whatever it holds."""
    return GameReader().read(source, place)


class GameReader:
    """Reads what a file repeats only once, and lets its games share the result."""

    def __init__(self) -> None:
        self._rulesets: dict[object, Ruleset] = {}
        self._rows: dict[object, Row] = {}

    def read(self, source: object, place: str = "") -> GameRecord | BadGame:
        """Among its "rows" may be some that have been read already."""
        number, sheet = None, None
        seatings: list[Players] = []
        try:
            if not isinstance(source, Mapping):
                raise Refusal(_("A game must be an object with “game”, “players” and “rows”."))
            first = players = _players(source.get("players"))
            sheet = self._blank(source, len(players))
            dealer = sheet.dealer
            date, rows = read_date(source.get("date")), _rows(source.get("rows"))
            for row in rows:
                number = len(seatings) + 1
                if isinstance(row, dict) and row.get("players") is not None:
                    players = read_new_players(row["players"], len(players))
                sheet = sheet.add(row if isinstance(row, Row) else self._row(sheet, row))
                seatings.append(players)
        except Violation as violation:
            names = table_names(players, sheet.ruleset.sides) if sheet else NOBODY
            message = legible(explain(violation.reason, names))
            return BadGame(message, violation.reason.rule, number, place)
        except Refusal as refusal:
            return BadGame(legible(str(refusal)), None, number, place)
        game_id = _id(source.get("id"))
        notes = strays(source, (*GAME_FIELDS, "id") if game_id else GAME_FIELDS)
        return GameRecord(sheet, first, tuple(seatings), dealer, date, place, notes, id=game_id)

    def _row(self, sheet: Sheet, source: object) -> Row:
        """How a row reads depends on the game, but not on its rules."""
        if (row := self._rows.get(spelling := (sheet.ruleset.name, _spelling(source)))) is None:
            row = read_row(sheet, source)
            if len(self._rows) < MOST_REMEMBERED:
                self._rows[spelling] = row
        return row

    def _blank(self, source: Mapping[str, object], players: int) -> Sheet:
        kind, options, dealer = source.get("game"), source.get("rules"), source.get("dealer")
        if (ruleset := self._rulesets.get(spelling := _spelling((kind, players, options)))) is None:
            ruleset = self._rulesets[spelling] = _ruleset(kind, players, options)
        return score_sheet(ruleset, dealer=0 if dealer is None else whole_number(dealer, "dealer"))


def _spelling(value: Any) -> object:
    """A key that tells 1, 1.0 and True apart."""
    try:
        return marshal.dumps(value, 2)
    except ValueError:
        return repr(value)


def strays(source: Mapping[str, object], known: Collection[str]) -> tuple[str, ...]:
    """A sentence for each of the first few unknown fields, as it may be a known one misspelt."""
    names = [name for name in source if name not in known]
    return tuple(
        _("“%(field)s” is no part of a game record, and was left out.")
        % {"field": legible(name[:40])}
        for name in names[:MOST_STRAYS]
    )


def legible(text: str) -> str:
    """For quoting JSON, which can spell control codes and half a character. A page can't."""
    return re.sub("[\0-\x1f\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", text)


def read_row(sheet: Sheet, row: object) -> Row:
    if not isinstance(row, Mapping):
        raise Refusal(
            _("A row must be an object that holds a hand, “points”, “adjust” or “rules”.")
        )
    fields = dict(row)
    fields.pop("players", None)
    dealer, note = fields.pop("dealer", None), fields.pop("note", None)
    if not isinstance(note, str | None):
        raise Refusal(_("A note must be text."))
    return Row(
        read_entry(sheet.ruleset, fields),
        None if dealer is None else whole_number(dealer, "dealer"),
        clean_line(note, NOTE_LENGTH) if note else "",
    )


def read_date(value: object) -> dt.date | None:
    if value is None or value == "":
        return None
    try:
        if isinstance(value, str) and re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", value):
            date = dt.date.fromisoformat(value)
            if date.year in YEARS:
                return date
    except ValueError:
        pass
    raise Refusal(_("“%(text)s” is not a date such as 2026-03-14.") % {"text": str(value)[:20]})


def _id(value: object) -> str | None:
    """Another program's kind of id is only an unknown field."""
    return value if isinstance(value, str) and re.fullmatch("[0-9a-f]{16}", value) else None


def _ruleset(kind: object, players: int, options: object) -> Ruleset:
    if not isinstance(kind, str):
        raise Refusal(_("“game” must name the game: %(games)s.") % {"games": either(list(GAMES))})
    if not isinstance(options, Mapping | None):
        raise Refusal(_("“rules” must give each option's value by its name."))
    return set_up(kind, players, options)


def _rows(rows: object) -> list[object]:
    if not isinstance(rows, list):
        raise Refusal(_("“rows” must be a list, even if it is empty."))
    if len(rows) > ROWS_PER_GAME:
        raise Refusal(_("A game holds at most %(limit)d rows.") % {"limit": ROWS_PER_GAME})
    return rows


def _players(value: object) -> Players:
    if not isinstance(value, list) or not all(isinstance(name, str | None) for name in value):
        raise Refusal(_("“players” must be a list of names, with null for a guest."))
    return _cleaned(*value)


@lru_cache(maxsize=4096)
def _cleaned(*value: str | None) -> Players:
    players = tuple(clean_line(name or "", NAME_LENGTH) or None for name in value)
    seated = set()
    for name in filter(None, players):
        if name.casefold() in seated:
            raise Refusal(
                _("%(name)s is in two seats. If they are two people, add an initial.")
                % {"name": name}
            )
        seated.add(name.casefold())
    return players


def read_new_players(value: object, seats: int) -> Players:
    players = _players(value)
    if len(players) != seats:
        raise Refusal(
            _("This game has %(seats)d seats, but the row names %(count)d players.")
            % {"seats": seats, "count": len(players)}
        )
    return players
