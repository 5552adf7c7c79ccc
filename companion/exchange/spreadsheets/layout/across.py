"""A table with a column for each player and a line for each hand."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from companion.exchange.spreadsheets.cells.headings import Role, detail_in, is_name
from companion.exchange.spreadsheets.cells.values import number_in
from companion.exchange.spreadsheets.grid import limits
from companion.exchange.spreadsheets.grid.lines import Grid, Line, has_numbers
from companion.exchange.spreadsheets.layout.column_choice import plan_of
from companion.exchange.spreadsheets.layout.column_plan import Plan
from companion.exchange.spreadsheets.layout.header_mending import with_header_mended
from companion.exchange.spreadsheets.layout.line_walk import Walk
from companion.exchange.spreadsheets.layout.sections import Section
from companion.exchange.spreadsheets.layout.tables import Draft, Entry, Mark, Table, sums_of
from companion.exchange.spreadsheets.remarks import not_read
from companion.exchange.spreadsheets.rule_fit import MOST_SIDES, RulesToTry
from companion.wording.language import _


def read_across(grid: Grid, section: Section, to_try: RulesToTry) -> Table:
    section = with_header_mended(section, to_try)
    plan = plan_of(section, to_try)
    if section.header:
        grid.take(section.header)
    table = Table(
        grid.place(section.header or section.body[0]), "down" if grid.turned else "across"
    )
    if len(plan.scores) < 2:
        return table
    _doubt_names(grid, section, plan, table)
    roles = {column.role for column in plan.scores}
    if plan.totals or roles == {Role.POINTS}:
        table.says = "points"
    elif roles == {Role.TOTAL}:
        table.says = "totals"
    first = plan.scores[0]
    table.itemised = any(
        c.index < first.index and c.role in (Role.NAME, Role.HAND) and c.words >= first.numbers
        for c in plan.others
    )
    if len(plan.columns) * len(section.body) > max(
        limits.SPARSE_CELLS, limits.SPARSE_RATIO * sum(len(n.cells) for n in section.body)
    ):
        raise limits.too_many_cells(table.place)
    _explain_others(plan, section.body, table)
    for game in Walk(grid, plan, table).games(_dated_upward(section.body, plan)):
        game.entries = _in_order(_with_totals_between(_with_hands(game.entries), table))
        if plan.by_details or any(any(e.values) or e.details for e in game.entries):
            game.place = game.entries[0].place if table.drafts else table.place
            table.drafts.append(game)
    if _ends_in_grand_total(drafts := table.drafts):
        if len(drafts[0].hands) <= MOST_SIDES and all(draft.after for draft in drafts[1:]):
            drafts[-1].after = "round"
        else:
            last = drafts[-1].entries.pop()
            table.remarks.tell(_("The last row adds up all the games."), last.place)
    return table


def _explain_others(plan: Plan, lines: Sequence[Line], table: Table) -> None:
    """The numbers of a column that stays unexplained get a warning in the end."""
    sums = [sum(number_in(line.at(c.index)) or 0 for c in plan.scores) for line in lines]
    for column in plan.others:
        if column.role in (Role.HAND, Role.GAME, Role.DATE, Role.NOTE) or detail_in(column.text):
            continue
        adds_up = column.numbers and all(
            number_in(n.at(column.index)) in (None, total)
            for n, total in zip(lines, sums, strict=True)
        )
        column.explained = bool(
            adds_up or (column.role not in (None, Role.NAME) and not column.name)
        )
        if column.explained and column.numbers:
            not_read(table.remarks, column.text)


def _doubt_names(grid: Grid, section: Section, plan: Plan, table: Table) -> None:
    """Of first names over surnames, or seats over players, either line may be the one meant."""
    if not (section.titles and section.header and plan.scores[2:]):
        return
    line = section.titles[-1]
    upper = {line.at(column.index) for column in plan.scores}
    if all(map(is_name, upper)) and upper.isdisjoint(column.name for column in plan.scores):
        cause = _("These may be names too, but the players are named by the line below.")
        table.remarks.warn(cause, grid.place(line))


def _dated_upward(lines: list[Line], plan: Plan) -> list[Line]:
    """Some write the date beside a game's last line, and nowhere else."""
    if (column := next(iter(plan.find(Role.DATE)), None)) is None:
        return lines
    scored = list(filter(has_numbers, lines))
    if scored[0].at(column) or not scored[-1].at(column):
        return lines
    dated, date = [], ""
    for line in reversed(lines):
        date, cells = line.at(column) or date, [*line.cells, *[""] * (column - len(line.cells))]
        cells[column : column + 1] = [date]
        dated.append(line._replace(cells=cells) if has_numbers(line) else line)
    return dated[::-1]


def _with_hands(entries: list[Entry]) -> list[Entry]:
    """Where every line is labelled a total, they are running totals."""
    if len(entries) > 1 and all(entry.mark is Mark.TOTAL for entry in entries):
        return [replace(entry, mark=Mark.HAND) for entry in entries]
    return entries


def _with_totals_between(entries: list[Entry], table: Table) -> list[Entry]:
    """Some write the totals under every hand, or under every hand but the first."""
    rows = [entry.values for entry in entries]
    first = 1 if rows[:1] == rows[1:2] else 2

    def adds_up(n: int) -> bool:
        return any(rows[n - 1]) and sums_of([rows[n]]) == sums_of(rows[max(n - 2, 0) : n])

    sums = list(takewhile(adds_up, range(first, len(rows), 2)))
    if len(sums) > 1 and all(entries[n].mark is Mark.HAND for n in sums):
        table.remarks.tell(_("A row that adds up the hands above it is read as their totals."))
        for n in sums:
            entries[n].mark = Mark.TOTAL
    return entries


def _in_order(entries: list[Entry]) -> list[Entry]:
    """Hands that were sorted some other way go back in turn, if their numbers are all there."""
    hands = [entry for entry in entries if entry.mark is Mark.HAND]
    numbers = sorted(entry.number or 0 for entry in hands)
    if numbers != list(range(1, len(hands) + 1)):
        return entries
    in_turn = iter(sorted(hands, key=lambda entry: entry.number or 0))
    return [next(in_turn) if entry.mark is Mark.HAND else entry for entry in entries]


def _ends_in_grand_total(drafts: Sequence[Draft]) -> bool:
    if len(drafts) < 2 or (last := drafts[-1].entries[-1]).mark is not Mark.TOTAL:
        return False
    return last.values == sums_of([hand for draft in drafts for hand in draft.hands])
