"""A table with a line for each player: cut into games, and each turned to run across."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from companion.exchange.spreadsheets.cells.dates import told
from companion.exchange.spreadsheets.cells.headings import Role, role_of
from companion.exchange.spreadsheets.cells.values import name_key, number_in
from companion.exchange.spreadsheets.grid import limits
from companion.exchange.spreadsheets.grid.lines import Grid, Line, has_numbers, starts_game
from companion.exchange.spreadsheets.layout.line_kinds import is_text, names_column
from companion.exchange.spreadsheets.layout.sections import Section
from companion.exchange.spreadsheets.rule_fit import MOST_SIDES, RulesToTry


@dataclass
class Block:
    """One game's lines. `titles` include what stands to the left of the names."""

    titles: list[Line] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    key: tuple[str, ...] = ()


def turned_games(
    grid: Grid, section: Section, to_try: RulesToTry
) -> Iterator[tuple[Grid, list[Line]]]:
    """Each game as a grid with players across, and its titles."""
    column = names_column([line for line in section.body[:50] if has_numbers(line)]) or 0
    header = []
    if section.header:
        corner = list(section.header.cells)
        corner[column : column + 1] = ["#"]
        header = [Line(section.header.number, corner)]
    for block in _blocks(section, column, to_try):
        part = grid.part(header + block.lines)
        for line in block.lines:
            grid.take(line, range(column + 1))
        if len(part.lines) * part.width > limits.SPARSE_CELLS:
            raise limits.too_many_cells(grid.place(block.lines[0]))
        yield part.cut(range(column, part.width)).turn(), block.titles


def _blocks(section: Section, column: int, to_try: RulesToTry) -> list[Block]:
    header = section.header or Line(0, ())
    keys = [
        index
        for index in range(column)
        if role_of(header.at(index)) in (Role.GAME, Role.DATE, None)
        and (header.at(index) or told(section.body[0].at(index)))
    ]
    blocks = [block := Block()]
    for line in section.body:
        name = name_key(line.at(column))
        if is_text(line) and (starts_game(line) or not name):
            if block.lines:
                blocks.append(block := Block())
            block.titles.append(line)
            continue
        key = tuple(line.at(index) for index in keys)
        gap = bool(block.lines) and line.number > block.lines[-1].number + 1
        if len(line.cells) == column + 1 and (gap or len(name.split()) > 2):
            continue
        solid = len(block.lines) > 1 and block.lines[-1].number == block.lines[-2].number + 1
        new_key = any(key) and key != block.key and any(block.key)
        is_parted = gap and solid and role_of(name) is not Role.TOTAL
        is_parted = is_parted and _is_whole(block, section, column, to_try)
        if name in block.names or new_key or is_parted:
            blocks.append(block := Block())
        if not block.lines:
            block.key = key
            block.titles.append(Line(line.number, line.cells[:column]))
        block.lines.append(line)
        block.names |= {name} - {""}
    return [block for block in blocks if block.lines]


def _is_whole(block: Block, section: Section, column: int, to_try: RulesToTry) -> bool:
    """A blank line among a few players is stray, unless the hands above it add up."""
    if len(section.body) > MOST_SIDES + 1:
        return len(block.names) > 1
    hands = zip_longest(*(map(number_in, line.cells[column + 1 :][:12]) for line in block.lines))
    has_room = len(section.body) >= 2 * len(block.lines)
    return has_room and to_try.legal(first := list(hands)) * 2 > len(first)
