"""Turns the lines of a draft into written hands, and tells them from totals and afterwords."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from companion.engine.rows import Adjustment, Row, Written
from companion.engine.ruleset import Ruleset
from companion.exchange.spreadsheets.cells.headings import is_name
from companion.exchange.spreadsheets.cells.talk import Talk, talk_in
from companion.exchange.spreadsheets.cells.values import DITTO, name_key, shortened
from companion.exchange.spreadsheets.games.seating import players_of
from companion.exchange.spreadsheets.games.tally import Tally
from companion.exchange.spreadsheets.layout.tables import Draft, Entry, Mark, sums_of
from companion.exchange.spreadsheets.reading import Numbers, Place, ReadRow
from companion.exchange.spreadsheets.remarks import Remarks, left_out, retracted
from companion.exchange.spreadsheets.rule_fit import flaw, is_slip, points_of
from companion.games.parts.spreadsheet import Values
from companion.wording.language import _


def tallies_of(
    draft: Draft, ruleset: Ruleset, numbers: Numbers, remarks: Remarks, starts: Mapping[Place, bool]
) -> list[Tally]:
    players = players_of(draft, ruleset)
    if not any(draft.headings) and sum(map(is_name, draft.title.split())) >= len(players) > 2:
        remarks.warn(_("No names were made out, so the players are guests."), draft.place)
    seats = {name_key(name): seat for seat, name in enumerate(players) if name}
    entries = _without_blanks(draft.entries, ruleset, numbers, remarks)
    tallies = [tally := Tally(ruleset, draft.place, remarks)]
    closed, previous, above = False, None, None
    for index, (entry, following) in enumerate(zip_longest(entries, entries[1:])):
        if entry.mark is Mark.TOTAL or _is_totals(entry, following, previous, tally, numbers):
            if entry.mark is not Mark.TOTAL:
                remarks.tell(_("A row that adds up the hands above it is read as their totals."))
            if closed := bool(tally.rows):
                tally.check(entry.values, entry.place)
            else:
                above = entry
            continue
        if (closed or previous or entry.after_gap) and _is_afterword(entry, tally, numbers):
            left_out(remarks, entry.place)
            continue
        afresh = closed and numbers == "points" and _has_own_totals(entries, index)
        may_start = tally.rows and entry.place not in starts
        if may_start and (afresh or _starts_again(entry, tally, numbers, closed)):
            remarks.warn(_("A new game is taken to start here, with no heading."), entry.place)
            tallies.append(tally := Tally(ruleset, entry.place, remarks))
        elif previous and entry.number and entry.number != previous + 1:
            remarks.warn(
                _("Hand %(number)d follows hand %(previous)d.")
                % {"number": entry.number, "previous": previous},
                entry.place,
            )
        elif _repeats(entry, entries[index - 1]) and tally.rows and numbers == "points":
            remarks.warn(_("This hand is the same as the one above. Both count."), entry.place)
        closed, previous = False, entry.number or previous
        if tally.rows or any(entry.values):
            tally.add(ReadRow(_row(entry, tally, numbers, seats), entry.place))
        elif entry.number:
            left_out(remarks, entry.place)
        if entry.totals and numbers == "points":
            tally.check(entry.totals, entry.place)
    if above and not tally.rows:
        left_out(remarks, above.place)
    elif above:
        tallies[0].check(above.values, above.place)
    return tallies


def _repeats(entry: Entry, above: Entry) -> bool:
    """Two moons alike, or two hands of pairs, are no rarity."""
    return entry.values == above.values and len({*entry.values}) > 2 and entry.number is None


def _is_afterword(entry: Entry, tally: Tally, numbers: Numbers) -> bool:
    """Nothing like a hand, and either labelled, as "To go" is, or a figure that stands alone."""
    alone = entry.after_gap and sum(value is not None for value in entry.values) == 1
    if entry.mark is not Mark.HAND or entry.number is not None or not (entry.labelled or alone):
        return False
    points = points_of(tally.ruleset, entry.values, tally.totals, numbers)
    reason = flaw(tally.ruleset, points, tally.totals)
    return bool(reason and not is_slip(tally.ruleset, reason))


def _row(entry: Entry, tally: Tally, numbers: Numbers, seats: dict[str, int]) -> Row:
    """A note would clear a hand's flag, so an impossible hand keeps only one that is a ruling."""
    points = points_of(tally.ruleset, entry.values, tally.totals, numbers)
    if entry.mark is Mark.ADJUSTMENT:
        may_replace = tally.hands and not flaw(tally.ruleset, points, tally.totals)
        if may_replace and Talk.CORRECTS in talk_in(entry.note):
            raise retracted(entry.note, entry.place)
        return Row(Adjustment(points), note=entry.note)
    if Talk.CANCELS in (said := talk_in(note := entry.note)):
        raise retracted(note, entry.place)
    if flaw(tally.ruleset, points, tally.totals):
        # Among running totals, a ditto mark can mean only one thing.
        if entry.doubt and not (numbers == "totals" and DITTO in (entry.details or ())):
            raise entry.doubt
        tally.flagged += 1
        words = {"note": shortened(note)}
        if Talk.RULING in said:
            tally.remarks.warn(
                _("The note “%(note)s” makes this hand the table's ruling.") % words, entry.place
            )
        elif note:
            tally.remarks.warn(
                _("The note “%(note)s” is left out, so that this hand is flagged.") % words,
                entry.place,
            )
            note = ""
    return Row(Written(points), seats.get(name_key(entry.dealer)), note)


def _without_blanks(
    entries: Sequence[Entry], ruleset: Ruleset, numbers: Numbers, remarks: Remarks
) -> list[Entry]:
    """Drops the lines prepared for hands that were never played: blanks, zeros, copied totals."""
    hands = [index for index, entry in enumerate(entries) if entry.mark is Mark.HAND]
    unplayed = set()
    while len(hands) > 1:
        last, before = entries[hands[-1]], entries[hands[-2]]
        if any(last.values) and not (numbers == "totals" and last.values == before.values):
            break
        if any(last.values):
            remarks.tell(_("Rows at the end that only repeat the totals are not hands."))
        unplayed.add(hands.pop())
    return [
        entry
        for index, entry in enumerate(entries)
        if index not in unplayed
        and (
            any(entry.values)
            or (entry.mark is Mark.HAND and entry.number is not None)
            or (0 in entry.values and _is_amid_hands(entries, index, ruleset, numbers))
        )
    ]


def _is_amid_hands(
    entries: Sequence[Entry], index: int, ruleset: Ruleset, numbers: Numbers
) -> bool:
    """Running totals can come back to zeros, but only by a legal hand."""
    around = entries[max(index - 1, 0) : index + 2]
    if [entry.mark for entry in around] != [Mark.HAND] * 3:
        return False
    before, entry, after = around
    totals = sums_of([before.values])
    if numbers == "totals" and flaw(ruleset, tuple(-total for total in totals), totals):
        return False
    return any(before.values) and any(after.values) and not (entry.after_gap or after.after_gap)


def _is_totals(
    entry: Entry, following: Entry | None, previous: int | None, tally: Tally, numbers: Numbers
) -> bool:
    """Whether a line with no label is no hand, but the sum of those above it."""
    if entry.mark is not Mark.HAND or not tally.hands:
        return False
    if entry.number and following and following.number == entry.number + 1:
        return False
    values = tuple(value or 0 for value in entry.values)
    unnumbered = previous is not None and entry.number is None
    if numbers == "totals":
        return unnumbered and values == tally.totals
    if (unnumbered or tally.ended_after) and values == tally.totals:
        return True
    reason = flaw(tally.ruleset, values, tally.totals)
    if not reason or tally.hands < 2 or (entry.number and values != tally.totals):
        return False
    if values == tally.totals:
        return True
    last = following is None or following.after_gap or following.mark is Mark.TOTAL
    off = sum(abs(value - total) for value, total in zip(values, tally.totals, strict=True))
    return last and not is_slip(tally.ruleset, reason) and off * 4 <= sum(map(abs, tally.totals))


def _has_own_totals(entries: Sequence[Entry], start: int) -> bool:
    """Whether the next row of totals adds up only the hands from here on."""
    run: list[Values] = []
    for index in range(start, len(entries)):
        if entries[index].mark is Mark.TOTAL:
            return entries[start].number is None and entries[index].values == sums_of(run)
        run.append(entries[index].values)
    return False


def _starts_again(entry: Entry, tally: Tally, numbers: Numbers, closed: bool) -> bool:
    over, set_apart = tally.ended_after is not None, closed or entry.after_gap
    if entry.mark is not Mark.HAND or entry.number is not None or not (over or set_apart):
        return False
    if numbers == "points":
        return over and set_apart
    zeros = (0,) * len(tally.totals)
    as_first, as_next = (
        points_of(tally.ruleset, entry.values, t, numbers) for t in (zeros, tally.totals)
    )
    reason = flaw(tally.ruleset, as_next, tally.totals)
    if not reason or is_slip(tally.ruleset, reason):
        return False
    return (over and max(as_next) < 0) or not flaw(tally.ruleset, as_first, zeros)
