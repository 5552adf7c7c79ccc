"""Lets the rules choose the columns of scores, where the headings may have misled."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from companion.exchange.spreadsheets.cells.headings import (
    OUR_SIDE,
    Role,
    detail_in,
    role_of,
    strays,
)
from companion.exchange.spreadsheets.cells.values import name_key
from companion.exchange.spreadsheets.grid.lines import Line, has_numbers
from companion.exchange.spreadsheets.layout.column_plan import (
    Plan,
    counts_lines,
    headed_plan,
    sample_of,
    values_of,
)
from companion.exchange.spreadsheets.layout.headed_columns import SCORING, Column, counted_in
from companion.exchange.spreadsheets.layout.sections import Section
from companion.exchange.spreadsheets.layout.tables import partners_in
from companion.exchange.spreadsheets.rule_fit import MOST_SIDES, RulesToTry

_MOST_TO_TRY = 9


def plan_of(section: Section, to_try: RulesToTry) -> Plan:
    plan = headed_plan(section)
    if not (section.said or _sides_from_details(plan, section.body)):
        _let_rules_choose(plan, sample_of(section), to_try)
    return plan


def _let_rules_choose(plan: Plan, sample: Sequence[Line], to_try: RulesToTry) -> None:
    """Where hardly a hand is legal, a heading may have misled: tries a column more, or fewer."""
    filled = [column for column in plan.scores if values_of(sample, [column])]
    hands = values_of(sample, plan.scores)
    most = len(hands) // 2 + 1
    legal = max(to_try.legal(hands, most), to_try.legal(values_of(sample, filled), most))
    if plan.totals or legal >= most or partners_in(hands) or len(filled) > _MOST_TO_TRY:
        return
    best = legal
    for choice, needed in _other_choices(plan, filled, sample, legal):
        least = max(needed, best + 1)
        if least <= len(sample) and (found := to_try.legal(values_of(sample, choice))) >= least:
            best, plan.scores = found, choice
    if best < most:
        # A player whose cells can't be read is not to be lost: reading them names the cell.
        lost = [c for c in plan.others if c.role is Role.NAME and not c.numeric]
        lost = [c for c in lost if any(strays(line.at(c.index)) for line in sample)]
        plan.scores = sorted(plan.scores + lost, key=lambda column: column.index)
    for column in plan.others:
        if column.role is Role.NAME:
            is_left = plan.scores and column.index < plan.scores[0].index
            column.role = counted_in(column, sample, True) if is_left else None
    for column in plan.scores:
        column.name = (column.role in SCORING and column.name) or column.text


def _other_choices(
    plan: Plan, filled: Sequence[Column], sample: Sequence[Line], legal: int
) -> Iterator[tuple[list[Column], float]]:
    """Each with how many legal hands it takes to believe it: more to leave a column out."""
    spare = [c for c in plan.others if c.numeric and c.role is not Role.GAME][: MOST_SIDES + 1]
    for size in (1, 2):
        for added in combinations(spare, size):
            headed = any(column.role for column in added)
            choice = sorted((*plan.scores, *added), key=lambda column: column.index)
            yield choice, max(len(sample) * 0.7, 2) if headed else len(sample) / 2
    named = [c for c in spare if c.text and not counts_lines(c.index, sample)]
    yield sorted((*plan.scores, *named), key=lambda column: column.index), max(len(sample) * 0.7, 2)
    if filled and counts_lines(filled[0].index, sample):
        yield plan.scores[1:], max(len(sample) / 2, 2)
    # Slips can add up to a column by chance, so dropping one takes more hands than adding.
    for size in range(min(len(filled) - 1, MOST_SIDES), max(len(filled) - 4, 1), -1):
        for kept in combinations(filled, size):
            yield list(kept), max(len(sample) * 0.7, 2 + 2 * legal + len(filled) - size)


def _sides_from_details(plan: Plan, lines: Sequence[Line]) -> bool:
    """With no column for each side, one such as the bidder's may name the two."""
    details = [column for column in plan.others if detail_in(column.text)]
    if plan.scores[1:] or len(details) < 2 or any(c.name for c in details):
        return False
    for column in details[:MOST_SIDES]:
        cells = (
            re.sub(r"\d.*", "", line.at(column.index)).strip()
            for line in lines
            if has_numbers(line)
        )
        if (
            len(sides := {name_key(cell): cell for cell in cells if role_of(cell) is Role.NAME})
            == 2
        ):
            width = plan.columns[-1].index + 1
            names = sorted(sides.values(), key=lambda name: name.lower() not in OUR_SIDE)
            plan.scores = [
                Column(width + n, name, Role.NAME, name, 0, 0, 0) for n, name in enumerate(names)
            ]
            plan.by_details = True
            return True
    return False
