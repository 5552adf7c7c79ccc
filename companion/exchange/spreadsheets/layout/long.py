"""Gathers the records of a long table into hands, and finds the column that holds the scores."""

from collections.abc import Sequence

from companion.exchange.spreadsheets.cells.dates import day_key
from companion.exchange.spreadsheets.cells.headings import Role, detail_in
from companion.exchange.spreadsheets.cells.values import is_number, name_key, number_in
from companion.exchange.spreadsheets.grid.lines import Grid, Line
from companion.exchange.spreadsheets.layout.column_plan import counts_lines
from companion.exchange.spreadsheets.layout.details import details_of
from companion.exchange.spreadsheets.layout.long_records import (
    TOTALS_HAND,
    Fields,
    Record,
    fields_of,
    games_in,
)
from companion.exchange.spreadsheets.layout.sections import Section
from companion.exchange.spreadsheets.layout.tables import (
    Draft,
    Entry,
    Mark,
    Table,
    date_at,
    runs_up,
)
from companion.exchange.spreadsheets.remarks import not_read
from companion.exchange.spreadsheets.rule_fit import MOST_SIDES, RulesToTry
from companion.games.parts.spreadsheet import Values
from companion.wording.language import _

Hands = dict[int, dict[str, Record]]
# The column of scores for each player's slot on a line.
Source = tuple[int, ...]

_SAMPLE_GAMES = 30
_SAMPLE_HANDS = 30


def read_long(grid: Grid, section: Section, to_try: RulesToTry) -> Table:
    header = section.header = section.header or Line(section.body[0].number, ())
    table = Table(grid.place(header), "long")
    fields = fields_of(header, section.body, section.said)
    if not fields.players:
        return table
    grid.take(header)
    games = []
    for records in games_in(grid, section.body, fields, table):
        names: dict[str, str] = {}
        for record in records:
            names.setdefault(name_key(record.name), record.name)
        if len(names) > 2 * MOST_SIDES:
            cause = _(
                "%(count)d players can't be in one game. Add a column that numbers the games."
            )
            table.fail(cause % {"count": len(names)}, grid.place(records[0].line))
            return table
        games.append((names, _hands(grid, records, table)))

    sources = _sources(fields, section)
    if not sources or not games:
        return table

    def sample(source: Source) -> list[list[Values]]:
        return [
            [_peek(hand, names, source) for hand in list(hands.values())[:_SAMPLE_HANDS]]
            for names, hands in games[:_SAMPLE_GAMES]
        ]

    legal = {source: sum(map(to_try.legal, sample(source))) for source in sources}
    headed = [source for source, role in sources.items() if role in (Role.POINTS, Role.TOTAL)]
    # A column with another heading must do far better to be taken for the scores.
    source = max(sources, key=lambda source: legal[source] * (2 if source in headed else 1))
    if to_try.hints.numbers:
        wanted = Role.TOTAL if to_try.hints.numbers == "totals" else Role.POINTS
        source = max(
            (s for s in headed if sources[s] is wanted), key=legal.__getitem__, default=source
        )
    own = [values for game in sample(source)[:1] for values in game]
    check = next(
        (
            s
            for s in headed
            if s != source and sources[s] is Role.TOTAL and runs_up(own, sample(s)[0])
        ),
        None,
    )
    if sources[source] in (Role.POINTS, Role.TOTAL):
        table.says = "totals" if sources[source] is Role.TOTAL else "points"
    if heading := header.at(source[0]):
        table.remarks.tell(
            _("The scores are those under “%(heading)s”.") % {"heading": heading[:40]}
        )
    for other in sources:
        if other in (source, check) or counts_lines(other[0], section.body):
            continue
        if heading := header.at(other[0]):
            not_read(table.remarks, heading)
        else:
            table.remarks.warn(
                _("These numbers are not read as anybody's scores."), grid.place(column=other[0])
            )
    details = [
        (text, c)
        for c, text in enumerate(header.cells[:100])
        if detail_in(text) and c not in source
    ]
    for names, hands in games:
        draft = _draft(grid, table, fields, names, hands, source, check, details)
        days = {each.date and day_key(each.date.text) for each in (*table.drafts[-1:], draft)}
        if len(days) == 1 and Role.GAME not in fields.by_role:
            draft.after = "round" if fields.games else "numbers"
        table.drafts.append(draft)
    return table


def _hands(grid: Grid, records: Sequence[Record], table: Table) -> Hands:
    hands: Hands = {}
    for record in records:
        earlier = hands.setdefault(record.hand or 0, {}).setdefault(name_key(record.name), record)
        if earlier is record:
            continue
        words = {"name": record.name[:40], "row": earlier.line.number}
        if earlier.line.cells == record.line.cells and earlier.line is not record.line:
            table.remarks.warn(
                _("This repeats row %(row)d, and counts once.") % words, grid.place(record.line)
            )
        else:
            table.fail(
                _("%(name)s already has a score for this hand, on row %(row)d.") % words,
                grid.place(record.line),
            )
    return dict(sorted(hands.items()))


def _sources(fields: Fields, section: Section) -> dict[Source, Role | None]:
    """The columns that might hold the scores, likeliest first."""
    roles = (Role.POINTS, Role.TOTAL, Role.NAME, Role.ASIDE, Role.ADJUSTMENT, None)
    if len(fields.players) > 1:
        sets = {role: tuple(sorted(fields.by_role.get(role, ()))) for role in roles[:2]}
        return {s: role for role, s in sets.items() if len(s) == len(fields.players)}
    assert section.header is not None
    lines = section.body[:1000]
    width = max(len(line.cells) for line in lines)
    unheaded = range(len(section.header.cells), width)
    return {
        (column,): role
        for role in roles
        for column in [*fields.by_role.get(role, ()), *(() if role else unheaded)][:20]
        if any(is_number(line.at(column)) for line in lines)
    }


def _peek(hand: dict[str, Record], names: dict[str, str], source: Source) -> Values:
    records = (hand.get(name) for name in names)
    return tuple(number_in(r.line.at(source[r.slot])) if r else None for r in records)


def _draft(
    grid: Grid,
    table: Table,
    fields: Fields,
    names: dict[str, str],
    hands: Hands,
    source: Source,
    check: Source | None,
    details: Sequence[tuple[str, int]],
) -> Draft:
    entries: list[Entry] = []
    note, dealer = fields.first(Role.NOTE), fields.first(Role.DEALER)
    for number, hand in hands.items():
        lines = [record.line for record in hand.values()]
        dash = Line(lines[0].number, ["-"]), 0
        cells = [(r.line, source[r.slot]) if (r := hand.get(name)) else dash for name in names]
        mark = Mark.TOTAL if number == TOTALS_HAND else Mark.HAND
        entries.append(entry := table.entry(grid, cells, entries[-1] if entries else None, mark))
        entry.place = place = grid.place(lines[0])
        if mark is Mark.TOTAL:
            continue
        for name in (name for key, name in names.items() if key not in hand):
            table.remarks.warn(
                _("%(name)s has no row for this hand, which is read as no points.")
                % {"name": name[:40]},
                place,
            )
        entry.number, entry.dealer = number, lines[0].at(dealer)
        beside = ((f"{r.name} {text}", r.line.at(c)) for text, c in details for r in hand.values())
        entry.details = {**(entry.details or {}), **details_of(beside, [*names.values()])}
        entry.note = "; ".join(dict.fromkeys(filter(None, (line.at(note) for line in lines))))
        entry.totals = _peek(hand, names, check) if check else entry.totals
    first = next(iter(next(iter(hands.values())).values()))
    date = fields.first(Role.DATE)
    dated = first.dated_line or first.line
    return Draft(
        grid.place(first.line),
        tuple(names.values()),
        entries,
        date_at(grid, dated, date),
        " ".join(first.game),
    )
