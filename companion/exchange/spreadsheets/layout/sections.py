"""Cuts a worksheet, top to bottom, into sections: titles, a header, and the lines under it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from companion.exchange.spreadsheets.cells.dates import date_in
from companion.exchange.spreadsheets.cells.headings import Role, hand_number, role_of
from companion.exchange.spreadsheets.cells.values import Kind, is_word, kind_of, score_in
from companion.exchange.spreadsheets.grid.lines import Line, has_numbers, starts_game
from companion.exchange.spreadsheets.layout.line_kinds import (
    heads_hands,
    heads_long,
    heads_players,
    is_text,
    may_head,
    names_column,
    score_columns,
)

Layout = Literal["across", "down", "long"]

_LOOK_AHEAD = 12


@dataclass
class Section:
    """`body` includes the lines of text between its numbers. The user has `said` some roles."""

    layout: Layout
    titles: list[Line]
    header: Line | None
    body: list[Line] = field(default_factory=list)
    said: dict[int, Role] = field(default_factory=dict)


def sections_of(lines: Sequence[Line], *, only_across: bool = False) -> list[Section]:
    if not any(map(has_numbers, lines)):
        return []
    sections: list[Section] = []
    waiting: list[Line] = []
    for index, line in enumerate(lines):
        current = sections[-1] if sections else None
        below = lines[index + 1 : index + 1 + _LOOK_AHEAD]
        if layout := _header_kind(line, below, current, only_across):
            sections.append(Section(layout, _last_title(current) + waiting, line))
        elif current and not waiting and _is_pointless_player(line, current):
            current.body.append(line)
        elif is_text(line) or (not current and _is_lone_number(line)):
            waiting.append(line)
            continue
        elif current:
            current.body += [*waiting, line]
        else:
            down = not only_across and names_column([line, *below]) is not None
            sections.append(Section("down" if down else "across", waiting, None, [line]))
        waiting = []
    if sections:
        sections[-1].body += waiting
    sections = [section for section in sections if any(map(has_numbers, section.body))]
    return sections if only_across else [_as_long(section) or section for section in sections]


def _is_lone_number(line: Line) -> bool:
    """With no other score beside it, not even one in words such as "moon"."""
    return len(score_columns(line)) < 2 and not any(map(score_in, filter(is_word, line.cells[1:])))


def _is_pointless_player(line: Line, current: Section) -> bool:
    """A name with only blanks or dashes, right under the other players, is no title."""
    if current.layout != "down" or not current.body or has_numbers(line) or starts_game(line):
        return False
    adjoins = line.number == current.body[-1].number + 1
    return adjoins or any(kind_of(cell) is Kind.DASH for cell in line.cells)


def _last_title(section: Section | None) -> list[Line]:
    """Takes back a line such as "Cottage, 2026", set apart between a table and the next header."""
    if not section or len(section.body) < 2:
        return []
    before, last = section.body[-2:]
    label = next(filter(None, last.cells))
    named = is_word(label) and role_of(label) is Role.NAME
    if named and last.number > before.number + 1 and len(score_columns(last)) == 1:
        return [section.body.pop()] if section.layout == "across" else []
    return []


def _header_kind(
    line: Line, below: Sequence[Line], current: Section | None, only_across: bool
) -> Layout | None:
    if not only_across and may_head(line):
        if heads_long(line, below):
            return "long"
        if heads_hands(line, below):
            return "down"
    if current and current.layout == "down" and _is_aside(line, current, below):
        return None
    above = current.body[-1:] if current else None
    return "across" if heads_players(line, below, above) else None


def _as_long(section: Section) -> Section | None:
    """A long table shows by its shape too: a hand's number, a name and a score on each line."""
    lines = [line for line in section.body[:200] if has_numbers(line)]
    if section.layout == "long" or not (who := names_column(lines)):
        return None
    if any(score_columns(line) - set(range(who)) - {who + 1} for line in lines):
        return None
    hands = [hand_number(line.at(who - 1)) for line in lines]
    names = {line.at(who) for line in lines}
    if None in hands or len(lines) < 2 * max(len(names), len(set(hands))):
        return None
    header = section.header or Line(lines[0].number, ())
    cells = [header.at(column) for column in range(who + 2)]
    cells[who - 1 : who + 1] = "hand", "player"
    if who > 1 and role_of(cells[who - 2]) in (None, Role.NAME):
        cells[who - 2] = "date" if date_in(lines[0].at(who - 2)) else "game"
    return Section("long", section.titles, Line(header.number, cells), section.body)


def _is_aside(line: Line, current: Section, below: Sequence[Line]) -> bool:
    """A line of dealers or trumps among players who run down the page."""
    label = role_of(next(cell for cell in line.cells if cell))
    return label in (Role.DEALER, Role.ASIDE, Role.NOTE) and (
        not current.body or line.number == current.body[-1].number + 1 or not below
    )
