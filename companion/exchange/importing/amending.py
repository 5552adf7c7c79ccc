"""What a game of the club is to hold, once a file has carried it on or taken its place."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from companion.engine.rows import Row, Written
from companion.engine.sheet import Line, Sheet, score_sheet
from companion.engine.violation import Violation
from companion.exchange.importing.aligning import scores_of
from companion.exchange.importing.twins import Twin
from companion.store.columns import Record, Seats

Seat = Callable[[Sequence[str | None]], Seats]


def row_fields(line: Line, seats: Seats) -> Record:
    dealer = None if line.number is None else line.dealer
    return {
        "entry": line.row.entry.as_record(),
        "dealer": dealer,
        "note": line.row.note,
        "seats": seats,
    }


def carried_on(twin: Twin, seat: Seat) -> Record:
    """The club's players stay, except in a seat that changes hands in the new rows."""
    had, theirs = twin.standing.content, twin.theirs
    start = len(had["rows"])
    before = (theirs.players, *theirs.seatings)[start]
    rows, seats = [], had["seats"]
    for line, players in zip(theirs.sheet.lines[start:], theirs.seatings[start:], strict=True):
        each_seat = zip(twin.sitting, before, players, strict=True)
        seats = seat([ours if was == new else new for ours, was, new in each_seat])
        rows.append(row_fields(line, seats))
    return had | {"rows": had["rows"] + rows, "seats": seats}


def as_in_file(twin: Twin, seat: Seat) -> Record:
    had, theirs = twin.standing.content, twin.theirs
    date = twin.new_date.isoformat() if twin.new_date else had["date"]
    if twin.reordered and twin.takes_seats:
        theirs, sheet = twin.reordered, twin.reordered.sheet
    elif twin.tells_less:
        sheet = twin.ours.sheet
        theirs = replace(theirs, seatings=(theirs.last_players,) * len(sheet.lines))
        if not twin.other_players:
            return had | {"date": date}
    else:
        sheet = _with_our_cards(twin)
    stay = not (twin.other_players or twin.takes_seats)
    stay = stay and len({theirs.players, *theirs.seatings}) == 1
    stay = stay and all(row["seats"] == had["seats"] for row in had["rows"])
    rows = zip(sheet.lines, theirs.seatings, strict=True)
    return {
        "options": sheet.first_ruleset.options,
        "first_dealer": theirs.dealer if twin.certain or twin.takes_seats else twin.ours.dealer,
        "seats": had["seats"] if stay else seat(theirs.last_players),
        "date": date,
        "rows": [row_fields(line, had["seats"] if stay else seat(who)) for line, who in rows],
    }


def _with_our_cards(twin: Twin) -> Sheet:
    """Bare points tell less than the club's own row, where the two agree."""
    theirs = twin.theirs.sheet
    rows = [_fuller(ours, line) for ours, line in twin.pairs if line]
    with suppress(Violation):
        sheet = score_sheet(theirs.first_ruleset, rows, twin.ours.dealer)
        if scores_of(sheet) == scores_of(theirs):
            return sheet
    return theirs


def _fuller(ours: Line | None, theirs: Line) -> Row:
    if ours is None or not isinstance(theirs.row.entry, Written):
        return replace(theirs.row, dealer=theirs.dealer)
    if ours.scores == theirs.scores:
        return replace(ours.row, note=theirs.row.note or ours.row.note)
    return replace(theirs.row, dealer=ours.dealer)
