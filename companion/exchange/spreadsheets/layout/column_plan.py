"""Which columns of a table with players across hold whose scores, and what the others hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from companion.exchange.spreadsheets.cells.headings import Role, role_of
from companion.exchange.spreadsheets.cells.values import is_number, name_key, number_in
from companion.exchange.spreadsheets.grid.lines import Line, has_numbers
from companion.exchange.spreadsheets.layout.headed_columns import (
    SCORING,
    Column,
    columns_of,
    guess_roles,
)
from companion.exchange.spreadsheets.layout.sections import Section
from companion.exchange.spreadsheets.layout.tables import runs_up
from companion.games.parts.spreadsheet import Values

_SAMPLE = 12
_NO_HANDS = (Role.TOTAL, Role.SUMMARY)


@dataclass
class Plan:
    """`totals` go with `scores`, one each, where a table keeps both.

    Where hands are told `by_details` alone, `scores` are blank columns with the sides' names.
    """

    columns: list[Column]
    lines: int
    by_details: bool = False
    scores: list[Column] = field(default_factory=list)
    totals: list[Column] = field(default_factory=list)

    @property
    def others(self) -> list[Column]:
        used = {column.index for column in self.scores + self.totals}
        return [column for column in self.columns if column.index not in used]

    @cached_property
    def seats(self) -> list[int]:
        """The columns that name who sits behind each score, as "North" does for "North score"."""
        named = {name_key(c.text): c.index for c in self.others if c.words and not c.numbers}
        keys = [name_key(column.name) for column in self.scores]
        return [named[key] for key in keys] if all(keys) and named.keys() >= set(keys) else []

    def find(self, role: Role) -> list[int]:
        return [column.index for column in self.others if column.role is role]


def headed_plan(section: Section) -> Plan:
    """The plan that the headings and the look of the columns suggest."""
    lines = [line for line in section.body if has_numbers(line)]
    columns = columns_of(section, lines)
    guess_roles(columns, lines)
    for column in (column for column in columns if column.index in section.said):
        column.role = section.said[column.index]
        column.name = (column.name or column.text) * (column.role is Role.NAME)
    plan = Plan(columns, len(lines))
    plan.scores = [
        c
        for c in columns
        if section.said.get(c.index) is Role.NAME
        or (c.role in SCORING and c.name and _may_score(c))
    ]
    if sum(bool(column.name) for column in plan.scores) < 2:
        spare = [c for c in columns if c.numeric and c.role is None]
        plan.scores = sorted(plan.scores + spare, key=lambda column: column.index)
    _set_details_aside(plan)
    _pair_with_totals(plan, sample_of(section))
    if Role.GAME not in section.said.values():
        _games_as_hands(plan, lines)
    return plan


def sample_of(section: Section) -> list[Line]:
    lines = (
        line
        for line in section.body[: 4 * _SAMPLE]
        if sum(map(is_number, line.cells)) > 1
        and role_of(next(cell for cell in line.cells if cell)) not in _NO_HANDS
    )
    return list(lines)[:_SAMPLE]


def values_of(lines: Sequence[Line], columns: Sequence[Column]) -> list[Values]:
    rows = (tuple(number_in(line.at(column.index)) for column in columns) for line in lines)
    return [row for row in rows if any(row)]


def counts_lines(column: int, lines: Sequence[Line]) -> bool:
    numbers = [number_in(line.at(column)) for line in lines]
    return any(numbers == list(range(start, start + len(lines))) for start in (0, 1))


def _may_score(column: Column) -> bool:
    return column.numeric or not (column.words or column.dates)


def _games_as_hands(plan: Plan, lines: Sequence[Line]) -> None:
    """Where every line is a "game" of its own, the word means a hand."""
    games = [column for column in plan.others if column.role is Role.GAME]
    if games and not plan.find(Role.HAND) and len(lines) > 1:
        cells = [line.at(games[-1].index) for line in lines]
        if len(set(cells)) == len(cells) and all(cells[:2]):
            games[-1].role = Role.HAND


def _set_details_aside(plan: Plan) -> None:
    """Beside "Aino points", a column such as "Aino cards" is no other player."""
    owners = {name_key(c.name) for c in plan.scores if c.role is not Role.NAME}
    details = {
        c.index: name_key(c.name)
        for c in plan.scores
        if c.role is Role.NAME and name_key(c.name).rsplit(" ", 1)[0] in owners
    }
    if len(details) >= len(owners) > 1 and owners.isdisjoint(details.values()):
        plan.scores = [column for column in plan.scores if column.index not in details]


def _pair_with_totals(plan: Plan, sample: Sequence[Line]) -> None:
    """Finds a second column for every player, by its heading or by where it stands."""
    owned: dict[str, list[Column]] = {}
    for column in plan.scores:
        owned.setdefault(name_key(column.name), []).append(column)
    pairs = list(owned.values())
    if all(len(pair) == 1 for pair in pairs):
        spare = {c.index: c for c in plan.others if c.role in (None, *SCORING) and not c.name}
        pairs = [[c, spare[c.index + 1]] for c in plan.scores if c.index + 1 in spare]
    if len(pairs) < 2 or len(pairs) != len(owned) or any(len(pair) != 2 for pair in pairs):
        return
    first, second = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    for points, totals in ((first, second), (second, first)):
        labelled = all(c.role is Role.TOTAL for c in totals) and points[0].role is not Role.TOTAL
        rows = [line for line in sample if values_of([line], points) and values_of([line], totals)]
        if labelled or (rows and runs_up(values_of(rows, points), values_of(rows, totals))):
            for column, named in zip(points, first, strict=True):
                column.name = named.name
            plan.scores, plan.totals = points, totals
            return
