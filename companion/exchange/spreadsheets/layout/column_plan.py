"""Which columns of a table with players across hold whose scores, and what the others hold."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, pairwise

from companion.exchange.spreadsheets.cells.dates import told
from companion.exchange.spreadsheets.cells.headings import (
    OUR_SIDE,
    Heading,
    Role,
    detail_in,
    game_in,
    hand_number,
    heading_of,
    is_given_name,
    is_side,
    pair_in,
    role_of,
    strays,
)
from companion.exchange.spreadsheets.cells.values import (
    Kind,
    is_number,
    is_word,
    kind_of,
    name_key,
    number_in,
    score_in,
)
from companion.exchange.spreadsheets.grid.lines import Line, has_numbers
from companion.exchange.spreadsheets.layout.sections import Section
from companion.exchange.spreadsheets.layout.tables import runs_up
from companion.exchange.spreadsheets.rule_fit import MOST_SIDES, RulesToTry
from companion.games.parts.spreadsheet import Values

_SAMPLE, _LONG_SAMPLE = 12, 200
_MOST_TO_TRY = 9
_SCORING = (Role.NAME, Role.POINTS, Role.TOTAL)
_NO_HANDS = (Role.TOTAL, Role.SUMMARY)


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


def plan_of(section: Section, to_try: RulesToTry) -> Plan:
    plan = headed_plan(section)
    if not (section.said or _sides_from_details(plan, section.body)):
        _let_rules_choose(plan, sample_of(section), to_try)
    return plan


def headed_plan(section: Section) -> Plan:
    """The plan that the headings and the look of the columns suggest."""
    lines = [line for line in section.body if has_numbers(line)]
    columns = _columns(section, lines)
    _guess_roles(columns, lines)
    for column in (column for column in columns if column.index in section.said):
        column.role = section.said[column.index]
        column.name = (column.name or column.text) * (column.role is Role.NAME)
    plan = Plan(columns, len(lines))
    plan.scores = [
        c
        for c in columns
        if section.said.get(c.index) is Role.NAME
        or (c.role in _SCORING and c.name and _may_score(c))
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


def _columns(section: Section, lines: Sequence[Line]) -> list[Column]:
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
        headings[index] = Heading(role, name if role in (*_SCORING, Role.ASIDE) else "")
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
    if pair_in(above) or pair_in(below) or is_side(above) or is_side(below):
        return (
            f"{below}: {above}"
            if is_side(below)
            else f"{above}: {below}"
            if is_side(above)
            else below
        )
    return f"{above} & {below}"


def _numbered(text: str) -> Heading:
    """ "Player 1" and "Team 2" are names, and "Team 2 score" belongs to one."""
    heading = heading_of(text)
    if any(map(is_given_name, pair_in(text) or [text])) or (
        heading.role in (Role.PLAYER, Role.TEAM) and (heading.name or text[-1].isdigit())
    ):
        return Heading(Role.NAME, " ".join(text.split()))
    if heading.role in _SCORING and not heading.name and any(map(str.isdigit, text)):
        owner = re.search(r"([^\W\d_]*)[ _]?(\d+)", text)
        seated = owner and role_of(owner[1]) in (Role.PLAYER, Role.TEAM)
        return Heading(heading.role, owner[0 if seated else 2] if owner else "")
    return heading


def _guess_roles(columns: Sequence[Column], lines: Sequence[Line]) -> None:
    """Of the columns that have no heading, or a name over words."""
    headed, leftmost = any(column.role is Role.NAME for column in columns), True
    for column in columns:
        if column.role is None or (column.role is Role.NAME and not column.numeric):
            if column.dates > column.numbers:
                column.role = Role.DATE
            elif role_of(lines[0].at(column.index)) is Role.GAME:
                column.role = Role.GAME
            elif leftmost and (column.numbers or column.words):
                column.role = _counted_in(column, lines[:_LONG_SAMPLE], headed) or column.role
        leftmost = leftmost and not (column.numeric and column.role in (None, *_SCORING))


def _counted_in(column: Column, lines: Sequence[Line], headed: bool) -> Role | None:
    counted = [n for line in lines if (n := hand_number(line.at(column.index))) is not None]
    steps = [b - a == 1 or b == 1 < a for a, b in pairwise(counted)]
    if not counted:
        return None
    if sum(steps) * 4 >= len(steps) * 3 and (len(steps) > 1 or (headed and counted[0] in (0, 1))):
        return Role.HAND
    stays = headed and counted[0] == 1 and all(b - a in (0, 1) for a, b in pairwise(counted))
    return Role.GAME if stays else None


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
        spare = {c.index: c for c in plan.others if c.role in (None, *_SCORING) and not c.name}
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


def _let_rules_choose(plan: Plan, sample: Sequence[Line], to_try: RulesToTry) -> None:
    """Where hardly a hand is legal, a heading may have misled: tries a column more, or fewer."""
    filled = [column for column in plan.scores if values_of(sample, [column])]
    hands = values_of(sample, plan.scores)
    most = len(hands) // 2 + 1
    legal = max(to_try.legal(hands, most), to_try.legal(values_of(sample, filled), most))
    if plan.totals or legal >= most or len(filled) > _MOST_TO_TRY:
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
            column.role = _counted_in(column, sample, True) if is_left else None
    for column in plan.scores:
        column.name = (column.role in _SCORING and column.name) or column.text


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
