"""Cuts a section whose games stand side by side."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from companion.exchange.spreadsheets.cells.headings import Role
from companion.exchange.spreadsheets.cells.values import name_key
from companion.exchange.spreadsheets.grid.lines import Grid, Line
from companion.exchange.spreadsheets.layout.column_plan import headed_plan, sample_of, values_of
from companion.exchange.spreadsheets.layout.headed_columns import Column
from companion.exchange.spreadsheets.layout.sections import Section
from companion.exchange.spreadsheets.layout.tables import Table, runs_up
from companion.exchange.spreadsheets.rule_fit import RulesToTry
from companion.wording.language import _


def side_by_side(grid: Grid, section: Section, to_try: RulesToTry) -> list[Grid]:
    """The parts, or nothing if the section is one table."""
    plan = headed_plan(section)
    scores = plan.scores
    if len(scores) < 4 and not plan.totals:
        return []
    repeats = _repeats(scores)
    filled = {column.index for column in plan.columns}
    seams = [
        {index for index in filled if index - 1 not in filled},
        {c.index for c in plan.columns if c.role is Role.HAND},
        *({i for i, cell in enumerate(line.cells) if cell} for line in section.titles[-2:]),
    ]
    sample = sample_of(section)
    for seam in seams:
        cuts = _between_games(sorted(seam), scores)
        groups: list[list[Column]] = [[] for _cut in (0, *cuts)]
        for column in scores:
            groups[bisect(cuts, column.index)].append(column)
        if not cuts or any(_repeats(group) for group in groups):
            continue
        whole = 0 if repeats else to_try.legal(values_of(sample, scores))
        if repeats or max(to_try.legal(values_of(sample, group)) for group in groups) > whole + 1:
            return _parts(grid, section, cuts)
        if not whole and all(to_try.legal(values_of(sample, group)) for group in groups):
            return _parts(grid, section, cuts)
    if repeats and _between_games(repeats, scores) == repeats:
        return _parts(grid, section, repeats)
    return []


def without_echoes(tables: Sequence[Table]) -> Iterator[Table]:
    """Beside a table of points, its own running totals are no second game."""
    previous = None
    for table in tables:
        if previous and _echoes(previous, table):
            previous.remarks.tell(_("The running totals beside the points are not a second game."))
            continue
        yield (previous := table)


def _echoes(table: Table, other: Table) -> bool:
    if len(table.drafts) != 1 or len(other.drafts) != 1:
        return False
    one, two = table.drafts[0], other.drafts[0]
    if one.headings != two.headings or one.hands == two.hands or len(one.hands) != len(two.hands):
        return False
    return runs_up(one.hands, two.hands) or runs_up(two.hands, one.hands)


def _repeats(scores: Sequence[Column]) -> list[int]:
    """Where the names begin again."""
    seen: set[str] = set()
    cuts = []
    for column in scores:
        if column.name and name_key(column.name) in seen:
            cuts.append(column.index)
            seen = set()
        seen.add(name_key(column.name))
    return cuts


def _between_games(seam: Sequence[int], scores: Sequence[Column]) -> list[int]:
    """The cuts that leave at least two columns of scores on either side."""
    cuts: list[int] = []
    passed = used = 0
    for cut in seam:
        while passed < len(scores) and scores[passed].index < cut:
            passed += 1
        if passed - used >= 2 and len(scores) - passed >= 2:
            cuts.append(cut)
            used = passed
    return cuts


def _parts(grid: Grid, section: Section, cuts: Sequence[int]) -> list[Grid]:
    header: list[Line] = [section.header] if section.header else []
    whole = grid.part([*section.titles, *header, *section.body])
    return [whole.cut(range(start, stop)) for start, stop in pairwise([0, *cuts, whole.width])]
