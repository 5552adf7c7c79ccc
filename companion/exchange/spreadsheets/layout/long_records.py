"""A table with a line for each player in each hand, in any order."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.exchange.spreadsheets.cells.dates import day_key, is_date
from companion.exchange.spreadsheets.cells.headings import Role, hand_number, heading_of, role_of
from companion.exchange.spreadsheets.cells.values import (
    cell_key,
    is_empty,
    is_number,
    is_word,
    name_key,
)
from companion.exchange.spreadsheets.grid.lines import Grid, Line
from companion.exchange.spreadsheets.layout.tables import Table
from companion.exchange.spreadsheets.remarks import left_out
from companion.wording.language import _

TOTALS_HAND = 10**9


@dataclass(slots=True)
class Record:
    """One player's line. `slot` says which of them, where a line has several."""

    line: Line
    game: tuple[str, ...]
    day: str
    hand: int | None
    name: str
    slot: int
    dated_line: Line | None


@dataclass
class Fields:
    """The columns of a long table by what they hold."""

    by_role: dict[Role | None, list[int]]
    players: list[int]
    games: list[int]
    hand: int | None

    def first(self, role: Role) -> int | None:
        return next(iter(self.by_role.get(role, ())), None)


def fields_of(header: Line, lines: Sequence[Line], said: Mapping[int, Role]) -> Fields:
    by_role: dict[Role | None, list[int]] = {}
    # Plain headings go before those with other words: "score" before "bonus score".
    columns = {*range(len(header.cells)), *said}
    for column in sorted(
        columns, key=lambda c: (c not in said, bool(heading_of(header.at(c)).name), c)
    ):
        role, name = heading_of(header.at(column))
        if name and role in (Role.HAND, Role.GAME, Role.DEALER):
            role = Role.NAME
        if role in (None, Role.NAME) and is_date(lines[0].at(column)):
            role = Role.DATE
        role = Role.POINTS if said.get(column) is Role.NAME else said.get(column, role)
        by_role.setdefault(role, []).append(column)
    sample = lines[:200]
    who = by_role.get(Role.PLAYER) or by_role.get(Role.TEAM, [])
    players = [c for c in who if any(is_word(line.at(c)) for line in sample)] or who
    if len(players) not in (len(by_role.get(role, ())) for role in (Role.POINTS, Role.TOTAL)) or (
        not all(any(map(str.isdigit, header.at(c))) for c in players)
    ):
        players = players[:1]
    hands = sorted(
        by_role.get(Role.HAND, []),
        key=lambda c: (
            (distinct := len({line.at(c) for line in sample})) == len(sample),
            -distinct,
        ),
    )
    games = by_role.get(Role.GAME) or [
        c for c in hands[1:2] if len({line.at(c) for line in sample}) < len(sample)
    ]
    if len(players) == 1 and hands and len({line.at(hands[0]) for line in sample}) == len(sample):
        # A different number on every line counts lines, not hands.
        hands = hands if any(not line.at(hands[0]) for line in sample) else []
    return Fields(by_role, players, games, hands[0] if hands else None)


def games_in(grid: Grid, lines: Sequence[Line], fields: Fields, table: Table) -> list[list[Record]]:
    """The records of each game, with every hand numbered."""
    records = _records(grid, lines, fields, table)
    days: dict[tuple[object, ...], str] = {}
    by_day = any(days.setdefault((r.game, r.hand), r.day) != r.day for r in records)
    by_day = by_day or not fields.games
    groups: dict[tuple[str, ...], list[Record]] = {}
    for record in records:
        groups.setdefault((record.day if by_day else "", *record.game), []).append(record)
    first_seen = {day: n for n, day in enumerate(dict.fromkeys(key[0] for key in groups))}
    keys = list(groups)
    if all(re.fullmatch(r"\D{0,10}\d{1,9}|", part) for key in keys for part in key[1:]):
        keys.sort(key=lambda key: (first_seen[key[0]], *map(_figure, key[1:])))
    if fields.hand is None and _one_hand_each(list(groups.values())):
        return _games_as_hands([groups[key] for key in keys])
    games = []
    for key in keys:
        group = groups[key]
        if fields.hand is None:
            turns: Counter[str] = Counter()
            for record in group:
                turns[name_key(record.name)] += 1
                record.hand = turns[name_key(record.name)]
        games += [group] if any(map(str.isdigit, "".join(key[1:]))) else _restarts(group)
    return games


def _one_hand_each(groups: Sequence[Sequence[Record]]) -> bool:
    names = {name_key(record.name) for group in groups for record in group}
    return len(groups) > 1 and all(len(group) == len(names) for group in groups)


def _games_as_hands(groups: Sequence[list[Record]]) -> list[list[Record]]:
    """Where every "game" is one line for each player, the word means a hand."""
    days: dict[str, list[Record]] = {}
    for group in groups:
        game = days.setdefault(group[0].day, [])
        for record in group:
            record.hand = len(game) // len(group) + 1
        game += group
    return list(days.values())


def _figure(text: str) -> int:
    return int("".join(filter(str.isdecimal, text)) or 0)


def _records(grid: Grid, lines: Sequence[Line], fields: Fields, table: Table) -> list[Record]:
    """A blank game, date, hand or player repeats the one above, as under a merged cell."""
    date = fields.first(Role.DATE)
    carried = [c for c in (*fields.games, date, fields.hand, *fields.players) if c is not None]
    above = dict.fromkeys(carried, "")
    labels: dict[str, int] = {}
    records: list[Record] = []
    dated_line = None
    for line in lines:
        if not any(line.at(column) for column in fields.players) and not (
            sum(map(is_number, line.cells)) > 1 and is_number(line.at(fields.hand))
        ):
            continue
        grid.take(line)
        if role_of(line.at(fields.players[0])) is Role.TOTAL:
            left_out(table.remarks, grid.place(line))
            continue
        dated_line = line if day_key(line.at(date)) else dated_line
        above |= {column: text for column in carried if not is_empty(text := line.at(column))}
        hand = None
        if fields.hand is not None:
            text = above[fields.hand]
            if role_of(text) in (Role.TOTAL, Role.POINTS):
                hand = TOTALS_HAND
            elif (hand := hand_number(text)) is None:
                if not text:
                    table.fail(
                        _("The number of the hand is missing."), grid.place(line, fields.hand)
                    )
                hand = labels.setdefault(text, len(labels) + 1)
        day = day_key(above[date]) if date is not None else ""
        game = tuple(cell_key(above[column]) for column in fields.games)
        for slot, column in enumerate(fields.players):
            if name := (above[column] if len(fields.players) == 1 else line.at(column)):
                records.append(
                    Record(line, game, day, hand, " ".join(name.split()), slot, dated_line)
                )
    return records


def _restarts(records: list[Record]) -> list[list[Record]]:
    """Where games have no numbers, a new one starts when the hands begin again."""
    falls = [n for n, (a, b) in enumerate(pairwise(records), 1) if (b.hand or 0) < (a.hand or 0)]
    runs = [records[start:stop] for start, stop in pairwise([0, *falls, len(records)])]
    if all(len({r.name for r in run}) > 1 and _is_full(run) for run in runs):
        return runs
    games: list[list[Record]] = [[]]
    seen: set[tuple[int | None, str]] = set()
    for record in records:
        spot = (record.hand, name_key(record.name))
        if spot in seen and record.hand == 1:
            games.append([])
            seen = set()
        seen.add(spot)
        games[-1].append(record)
    return games


def _is_full(run: Sequence[Record]) -> bool:
    hands, names = {r.hand for r in run}, {name_key(r.name) for r in run}
    return run[0].hand in (0, 1) and len(run) == len(hands) * len(names)
