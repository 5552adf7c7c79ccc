"""Games as one long table, in CSV or XLSX: a row for each side in each line of each game."""

import codecs
import csv
import datetime as dt
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count
from typing import Any

import xlsxwriter
from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.engine.rows import Adjustment, Row, RuleChange, Written
from companion.engine.ruleset import Sides, house_options
from companion.exchange.exporting.scope import Scope
from companion.exchange.spreadsheets.columns import HEADINGS, Column, headings, rules_text, shielded
from companion.games.registry import GAMES
from companion.games.words import game_title
from companion.store.columns import Seats
from companion.store.folder import has_scratch_room
from companion.store.many_sheets import FACTS, ScoredGame, Scorer
from companion.store.models import Game, Night, Player
from companion.wording.language import _, language

Cell = str | int | dt.date | None
Cells = list[Cell]
Names = dict[str | None, str]
# What a format does to users' text.
Spell = Callable[[str], str]

EXCEL_ROWS = 1_048_576
# Excel counts days from 1900, and wrongly until that March.
EXCEL_EPOCH = dt.date(1900, 3, 1)
_WIDTHS: dict[Column | str, int] = {
    Column.DATE: 12,
    Column.PLAYER: 16,
    Column.PARTNER: 16,
    Column.NOTE: 30,
}
_AT = {column: index for index, column in enumerate(HEADINGS)} | {
    "taken": [*HEADINGS].index(Column.TAKEN)
}
_LINE, _HAND, _DEALER = _AT[Column.LINE], _AT[Column.HAND], _AT[Column.DEALER]
_SCORED, _TOTAL = _AT[Column.SCORED], _AT[Column.TOTAL]


def export_csv(db: Session, scope: Scope, separator: str) -> Iterator[bytes]:
    """In pieces, led by a byte order mark, without which Excel garbles ä and ö."""

    def spelt(rows: Iterable[Sequence[Cell]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        return text.getvalue().encode()

    yield codecs.BOM_UTF8 + spelt([headings(language.get())])
    for games in _games(db, scope, shielded):
        yield spelt(chain.from_iterable(games))


def export_xlsx(db: Session, scope: Scope) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(
        file, {"constant_memory" if has_scratch_room() else "in_memory": True}
    ) as book:
        date_format = book.add_format({"num_format": "yyyy-mm-dd"})
        worksheet, index = _new_worksheet(book), 0
        for game in chain.from_iterable(_games(db, scope, str)):
            if index + len(game) >= EXCEL_ROWS:
                worksheet, index = _new_worksheet(book), 0
            for row in game:
                index += 1
                for column, cell in enumerate(row):
                    if isinstance(cell, int):
                        worksheet.write_number(index, column, cell)
                    elif isinstance(cell, dt.date) and cell >= EXCEL_EPOCH:
                        worksheet.write_datetime(index, column, cell, date_format)
                    elif cell:
                        _write_text(worksheet, index, column, str(cell))
            worksheet.autofilter(0, 0, index, len(HEADINGS) - 1)
    return file.getvalue()


def _write_text(
    worksheet: "xlsxwriter.worksheet.Worksheet", row: int, column: int, text: str
) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and put it in the file unescaped.
        worksheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
    else:
        worksheet.write_string(row, column, text)


def _new_worksheet(book: xlsxwriter.Workbook) -> "xlsxwriter.worksheet.Worksheet":
    earlier = len(book.worksheets())
    worksheet = book.add_worksheet(_("Scores") + (f" {earlier + 1}" if earlier else ""))
    bold = book.add_format({"bold": True})
    for index, (column, heading) in enumerate(zip(HEADINGS, headings(language.get()), strict=True)):
        worksheet.set_column(index, index, max(len(heading) + 4, _WIDTHS.get(column, 0)))
        worksheet.write_string(0, index, heading, bold)
    worksheet.freeze_panes(1, 0)
    return worksheet


def _games(db: Session, scope: Scope, spell: Spell) -> Iterator[list[list[Cells]]]:
    """Some games at a time. The session may be closed in between."""
    scorer, numbers = Scorer(), count(1)
    players = select(Player.id, Player.name).filter_by(club_id=scope.club.id)
    dated = select(*FACTS, Night.date).join(Night).where(~Game.deleted)
    for ids in scope.game_ids(db):
        names: Names = {id_: spell(name) for id_, name in db.execute(players)}
        games = {game.id: game for game in db.execute(dated.where(Game.id.in_(ids)))}
        scored = scorer.score(db, list(games.values()))
        yield [_rows(next(numbers), games[i], scored[i], names, spell) for i in ids if i in games]


def _rows(number: int, game: Any, scored: ScoredGame, names: Names, spell: Spell) -> list[Cells]:
    sheet = scored.sheet
    ruleset, write = sheet.first_ruleset, GAMES[game.kind].spreadsheet.write
    about: dict[Column | str, Cell] = {
        Column.GAME: number,
        Column.DATE: game.date,
        Column.KIND: game_title(game.kind),
        Column.RULES: rules_text(house_options(ruleset, idle_too=sheet.changes_rules)),
    }
    seated, sides = game.seats, _sides(about, ruleset.sides, game.seats, names)
    rows = []
    for index, (seats, line) in enumerate(zip(scored.seatings, sheet.lines, strict=True), 1):
        if seats != seated:
            seated, sides = seats, _sides(about, ruleset.sides, seats, names)
        entry, hand = line.row.entry, line.number
        own = write(line.ruleset, entry) if hand and not isinstance(entry, Written) else ()
        asides = _asides(line.row, spell) if line.row.note or not hand else ()
        for side, sitters in enumerate(sides):
            row = sitters.copy()
            row[_LINE], row[_HAND], row[_DEALER] = index, hand, hand and line.dealer + 1
            row[_SCORED], row[_TOTAL] = line.scores[side], line.totals[side]
            for name, cell in own[side].items() if own else ():
                if name in _AT:
                    row[_AT[name]] = spell(cell) if isinstance(cell, str) else cell
            for place, aside in asides:
                row[place] = aside
            rows.append(row)
    return rows or sides


def _asides(row: Row, spell: Spell) -> list[tuple[int, Cell]]:
    entry = row.entry
    return [
        (_AT[Column.NOTE], spell(row.note)),
        (_AT[Column.PAPER_HANDS], entry.hands or None if isinstance(entry, Adjustment) else None),
        (_AT[Column.NEW_RULES], rules_text(entry.options if isinstance(entry, RuleChange) else {})),
    ]


def _sides(
    about: dict[Column | str, Cell], sides: Sides, seats: Seats, names: Names
) -> list[Cells]:
    """A row for each side, with what is the same in every line."""
    rows = []
    for first, *partners in sides:
        cells = about | {Column.SIDE: first + 1, Column.PLAYER: names.get(seats[first])}
        cells[Column.PARTNER] = names.get(seats[partners[0]]) if partners else None
        rows.append([*map(cells.get, HEADINGS)])
    return rows
