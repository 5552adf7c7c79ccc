"""Cuts a worksheet, top to bottom, into sections: titles, a header, and the lines under it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import itemgetter
from typing import Literal

from companion.exchange.spreadsheets.cells.dates import date_in, told
from companion.exchange.spreadsheets.cells.headings import (
    Role,
    detail_in,
    hand_number,
    heading_of,
    role_of,
)
from companion.exchange.spreadsheets.cells.values import (
    Kind,
    is_number,
    is_word,
    kind_of,
    number_in,
    score_in,
)
from companion.exchange.spreadsheets.grid.lines import UNSAVED, Line, has_numbers, starts_game

Layout = Literal["across", "down", "long"]

_LOOK_AHEAD = 12
_SCORES = (Kind.NUMBER, Kind.FIGURE, Kind.DASH)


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
        elif is_text(line) or (not current and len(_score_columns(line)) < 2):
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


def is_text(line: Line) -> bool:
    """No scores: at most a date, or the number of a game in a cell of its own."""
    count = sum(map(is_number, line.cells))
    if count != 1:
        return not count
    label, following, *_rest = (*filter(None, line.cells), "")
    return bool(told(label) and not following) or (
        role_of(label) in (Role.GAME, Role.DATE)
        and label.rstrip(":").isalpha()
        and is_number(following)
    )


def names_column(lines: Sequence[Line]) -> int | None:
    """Where the names stand, if these lines start with players, one of whom may be called Moon."""
    found = [column for column in map(_player_column, lines[:3]) if column is not None]
    agreed = len(found) > 1 and found[0] == found[1]
    return found[0] if agreed and all(is_word(line.at(found[0])) for line in lines[:2]) else None


def _player_column(line: Line) -> int | None:
    """Where the name stands, if the line is a name followed by scores."""
    for (column, text), (_next, following) in pairwise(
        filter(itemgetter(1), enumerate(line.cells))
    ):
        named = role_of(text) is Role.NAME or (
            role_of(text) in (Role.PLAYER, Role.TEAM) and text[-1].isdigit()
        )
        scored = kind_of(following) in _SCORES or (score_in(following) and has_numbers(line))
        if named and scored and is_word(text) and hand_number(text) is None:
            return column
    return None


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
    if named and last.number > before.number + 1 and len(_score_columns(last)) == 1:
        return [section.body.pop()] if section.layout == "across" else []
    return []


def _header_kind(
    line: Line, below: Sequence[Line], current: Section | None, only_across: bool
) -> Layout | None:
    if not only_across and _may_head(line):
        if _heads_long(line, below):
            return "long"
        if _heads_hands(line, below):
            return "down"
    if current and current.layout == "down" and _is_aside(line, current, below):
        return None
    return "across" if _heads_players(line, below, current) else None


def _may_head(line: Line) -> bool:
    """A quick look that spares most lines of a long file the closer ones."""
    first = next(filter(None, line.cells))
    return not is_number(first) or number_in(first) in (0, 1)


def _heads_players(line: Line, below: Sequence[Line], current: Section | None) -> bool:
    """Words that stand over columns of numbers."""
    words = {
        column
        for column, cell in enumerate(line.cells)
        if is_word(cell) or (kind_of(cell) is Kind.FIGURE and cell[0] == "=" and cell != UNSAVED)
    }
    if len(words) < 2 or not below:
        return False
    own = {column for column, cell in enumerate(line.cells) if is_number(cell)}
    if own:
        words = {column for column in words if not score_in(line.at(column))}
    if len(own) >= len(words):
        return False
    under: set[int] = set()
    for lower in below:
        if sum(is_word(lower.at(column)) for column in words | under) >= 2 and (
            not has_numbers(lower)
        ):
            break
        if not under and not has_numbers(lower) and sum(map(is_word, lower.cells)) >= 2:
            break
        under |= _score_columns(lower)
    over, first = words & under, current is None
    adjoins = current and current.body and line.number == current.body[-1].number + 1
    if adjoins and len(over) * 2 <= len(under):
        return False
    if not own:
        # Players who have taken nothing yet may have only blanks under them.
        return len(over) >= 2 or (len(over) == 1 and first and len(words) > 2)
    left, right = min(over, default=0), max(words)
    among = sum(left < column <= right for column in own)
    return len(over) >= 2 and (not among or (first and among * 2 < len(over)))


def _heads_hands(line: Line, below: Sequence[Line]) -> bool:
    """Hand numbers, or at least the word "player", over lines that each begin with a name."""
    label = next(cell for cell in line.cells if cell)
    if any(map(detail_in, line.cells[:3])) and role_of(label) in (Role.TEAM, Role.ASIDE):
        return False
    numbers = [_turn(cell) for cell in line.cells]
    counted = [number for number in numbers if number is not None]
    in_turn = bool(counted) and counted[0] in (0, 1)
    in_turn = in_turn and all(b == a + 1 or b == 1 < a for a, b in pairwise(counted))
    passes = sum(role_of(cell) is Role.ASIDE and not detail_in(cell) for cell in line.cells)
    by_pass = passes > 2 and not any(role_of(cell) is Role.NAME for cell in line.cells)
    by_pass = by_pass or sum(kind_of(cell) is Kind.DATE for cell in line.cells) > 1
    if not (in_turn or by_pass or role_of(label) in (Role.PLAYER, Role.TEAM)):
        return False
    rows = [lower for lower in below if has_numbers(lower)]
    if (column := names_column(rows)) is None:
        return False
    corner = line.at(column)
    if not in_turn:
        return (by_pass or role_of(corner) in (Role.PLAYER, Role.TEAM)) and not has_numbers(line)
    if any(number is not None for number in numbers[: column + 1]):
        return False
    return role_of(corner) is not Role.NAME or len(counted) >= 5 or not has_numbers(line)


def _turn(text: str) -> int | None:
    """Some call a hand a game."""
    if role_of(text) is Role.GAME:
        return number_in("".join(filter(str.isdigit, text)))
    return hand_number(text)


def _heads_long(line: Line, below: Sequence[Line]) -> bool:
    """A column of names, and either a column of hands or one of scores with names that recur."""
    if has_numbers(line):
        return False
    roles = [heading_of(cell).role for cell in line.cells]
    if Role.PLAYER not in roles and Role.TEAM not in roles:
        return False
    if any(hand_number(cell) is not None for cell in line.cells):
        return False
    who = [c for c, role in enumerate(roles) if role in (Role.PLAYER, Role.TEAM)]
    scored = Role.POINTS in roles or Role.TOTAL in roles
    named = [c for c in who if any(is_word(lower.at(c)) for lower in below[:3])]
    if not named:
        return len(who) == 1 and scored and Role.HAND in roles and Role.NAME not in roles
    others = roles.count(Role.NAME)
    if others > 1 + scored and (Role.PLAYER not in roles or roles.index(Role.NAME) < named[0]):
        return False
    names = [lower.at(named[0]) for lower in below if lower.at(named[0])]
    return Role.HAND in roles or (scored and len(set(names)) < len(names))


def _as_long(section: Section) -> Section | None:
    """A long table shows by its shape too: a hand's number, a name and a score on each line."""
    lines = [line for line in section.body[:200] if has_numbers(line)]
    if section.layout == "long" or not (who := names_column(lines)):
        return None
    if any(_score_columns(line) - set(range(who)) - {who + 1} for line in lines):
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


def _score_columns(line: Line) -> set[int]:
    return {column for column, cell in enumerate(line.cells) if kind_of(cell) in _SCORES}
