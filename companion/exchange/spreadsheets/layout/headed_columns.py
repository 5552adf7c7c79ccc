"""Each column of a table with players across, as its heading and its cells describe it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.exchange.spreadsheets.cells.dates import told
from companion.exchange.spreadsheets.cells.headings import (
    Heading,
    Role,
    game_in,
    hand_number,
    heading_of,
    is_given_name,
    is_side,
    pair_in,
    role_of,
)
from companion.exchange.spreadsheets.cells.values import Kind, is_word, kind_of, score_in
from companion.exchange.spreadsheets.grid.lines import Line
from companion.exchange.spreadsheets.layout.sections import Section

_LONG_SAMPLE = 200
SCORING = (Role.NAME, Role.POINTS, Role.TOTAL)


@dataclass
class Column:
    index: int
    text: str
    role: Role | None
    name: str
    numbers: int
    words: int
    dates: int
    explained: bool = True  # its numbers need no warning

    @property
    def title(self) -> str:
        """The heading, with the name that stands over it."""
        return self.text if self.name in self.text else f"{self.name} {self.text}"

    @property
    def numeric(self) -> bool:
        return self.numbers > 0 and self.numbers >= self.words + self.dates


def columns_of(section: Section, lines: Sequence[Line]) -> list[Column]:
    header = section.header or Line(0, ())
    width = max(len(line.cells) for line in (header, *lines))
    counts = [Counter[Kind | None]() for _ in range(width)]
    for line in lines:
        for count, cell in zip(counts, line.cells, strict=False):
            count[None if is_word(cell) and score_in(cell) else kind_of(cell)] += 1
    columns = []
    for index, (count, (role, name)) in enumerate(
        zip(counts, _headings(section, width), strict=True)
    ):
        numbers = count[Kind.NUMBER] + count[Kind.FIGURE]
        text, words, dates = header.at(index), count[Kind.WORD], count[Kind.DATE]
        if text or numbers or words or dates or count[None]:
            columns.append(Column(index, text, role, name, numbers, words, dates))
    return columns


def _headings(section: Section, width: int) -> list[Heading]:
    """Under a line of names, headings such as "points" and "total" belong to the name above."""
    header = section.header or Line(0, ())
    headings = [_numbered(header.at(index)) for index in range(width)]
    upper = [_numbered(line.at(index)) for line in section.titles[-1:] for index in range(width)]
    if len(own := {n: h.name for n, h in enumerate(headings) if h.role is Role.NAME}) == 2:
        for index in _stacked(own, upper):
            headings[index] = Heading(Role.NAME, _pair(upper[index].name, own[index]))
    if len(set(own.values())) > 1:
        return headings
    if sum(role is Role.NAME for role, _ in upper) < 2:
        return headings
    owner = ""
    named = [index for index, heading in enumerate(headings) if heading.role is Role.NAME]
    recurring = named if len(named) > 1 else []
    for index, above in enumerate(upper):
        owner = above.name if above.role else owner
        role = headings[index].role or above.role
        # A word that recurs under every name, such as "cards", is a detail of their score.
        name = f"{owner} {header.at(index)}" if index in recurring else owner
        headings[index] = Heading(role, name if role in (*SCORING, Role.ASIDE) else "")
    return headings


def _stacked(names: dict[int, str], upper: Sequence[Heading]) -> list[int]:
    """The two columns, if each has one more name above its own."""
    above = {index: name for index, (role, name) in enumerate(upper) if role is Role.NAME}
    titled = any(game_in(name) or told(name) or name in names.values() for name in above.values())
    return (
        list(names)
        if above.keys() == names.keys() and not titled and len({*names.values()}) > 1
        else []
    )


def _pair(above: str, below: str) -> str:
    if is_side(above) or is_side(below):
        return f"{below}: {above}" if is_side(below) else f"{above}: {below}"
    return next(filter(pair_in, (below, above)), f"{above} & {below}")


def _numbered(text: str) -> Heading:
    """ "Player 1" and "Team 2" are names, and "Team 2 score" belongs to one."""
    heading = heading_of(text)
    if any(map(is_given_name, pair_in(text) or [text])) or (
        heading.role in (Role.PLAYER, Role.TEAM) and (heading.name or text[-1].isdigit())
    ):
        return Heading(Role.NAME, " ".join(text.split()))
    if heading.role in SCORING and not heading.name and any(map(str.isdigit, text)):
        owner = re.search(r"([^\W\d_]*)[ _]?(\d+)", text)
        seated = owner and role_of(owner[1]) in (Role.PLAYER, Role.TEAM)
        return Heading(heading.role, owner[0 if seated else 2] if owner else "")
    return heading


def guess_roles(columns: Sequence[Column], lines: Sequence[Line]) -> None:
    """Of the columns that have no heading, or a name over words."""
    headed, leftmost = any(column.role is Role.NAME for column in columns), True
    for column in columns:
        if column.role is None or (column.role is Role.NAME and not column.numeric):
            if column.dates > column.numbers:
                column.role = Role.DATE
            elif role_of(lines[0].at(column.index)) is Role.GAME:
                column.role = Role.GAME
            elif leftmost and (column.numbers or column.words):
                column.role = counted_in(column, lines[:_LONG_SAMPLE], headed) or column.role
        leftmost = leftmost and not (column.numeric and column.role in (None, *SCORING))


def counted_in(column: Column, lines: Sequence[Line], headed: bool) -> Role | None:
    counted = [n for line in lines if (n := hand_number(line.at(column.index))) is not None]
    steps = [b - a == 1 or b == 1 < a for a, b in pairwise(counted)]
    if not counted:
        return None
    if sum(steps) * 4 >= len(steps) * 3 and (len(steps) > 1 or (headed and counted[0] in (0, 1))):
        return Role.HAND
    stays = headed and counted[0] == 1 and all(b - a in (0, 1) for a, b in pairwise(counted))
    return Role.GAME if stays else None
