"""Gives a game one column for each side: absent players left out, and partners together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import combinations, pairwise
from operator import itemgetter

from companion.exchange.spreadsheets.cells.values import shortened
from companion.exchange.spreadsheets.games.evidence import FEW_HANDS
from companion.exchange.spreadsheets.layout.tables import Draft, Mark, Table, pairings, partners_in
from companion.exchange.spreadsheets.reading import Unreadable
from companion.exchange.spreadsheets.remarks import Remarks
from companion.exchange.spreadsheets.rule_fit import MOST_SIDES, RulesToTry
from companion.games.parts.spreadsheet import Values
from companion.games.registry import GAMES
from companion.wording.formats import listed
from companion.wording.language import _

# After more hands without a mark than this, a player is likelier away than lucky.
_LUCKY_HANDS = 6
_USUAL_TABLE = 4


def by_sides(table: Table, to_try: RulesToTry) -> list[Draft]:
    remarks = table.remarks
    # First too, or a partner whose column is merged with the other's would seem to be away.
    drafts = [_with_partners_joined(draft, to_try, remarks) for draft in table.drafts]
    if table.layout != "long":
        drafts = [part for draft in drafts for part in _by_company(draft)]
        roster = table.layout == "across" and _is_roster(drafts)
        present = (_without_absent(draft, to_try, remarks, roster=roster) for draft in drafts)
        drafts = [_with_partners_joined(draft, to_try, remarks) for draft in present]
    for draft in drafts:
        _doubt_players(draft, remarks)
    return [_with_partners_added(draft, to_try, remarks) for draft in drafts]


def at_the_table(draft: Draft) -> Draft:
    """A line of final scores with one column a side."""
    present = [(n,) for n, value in enumerate(draft.entries[0].values) if value is not None]
    draft = _regrouped(draft, present)
    pairs = partners_in([draft.entries[0].values])
    return _regrouped(draft, pairs) if pairs else draft


def _doubt_players(draft: Draft, remarks: Remarks) -> None:
    named = [(n, name) for n, name in enumerate(draft.headings[: MOST_SIDES + 1]) if name]
    is_crowd = len(named) > _USUAL_TABLE and len(draft.hands) > FEW_HANDS
    for column, name in named:
        if is_crowd and all(hand[column] == 0 for hand in draft.hands):
            doubt = _("%(name)s never takes a point. If that is no player, leave the scores out.")
            remarks.warn(doubt % {"name": shortened(name)}, draft.place)
    # Where blanks are left out, a name that is misspelt or inflected makes one more player.
    for (one, first), (other, second) in combinations(named, 2):
        if first[:2] != second[:2] or any(None not in (h[one], h[other]) for h in draft.hands):
            continue
        if SequenceMatcher(None, first[:40], second[:40]).ratio() > 0.7:
            doubt = _("%(names)s never score in the same hand. Are they one player?")
            remarks.warn(doubt % {"names": listed([first, second])}, draft.place)


def _by_company(draft: Draft) -> list[Draft]:
    """Where a column is filled on one side of a gap and blank on the other, the players change."""
    gaps = [n for n, e in enumerate(draft.entries) if n and e.after_gap and e.mark is Mark.HAND]
    runs = [draft.entries[start:stop] for start, stop in pairwise([0, *gaps, None])]
    parts = [replace(draft, entries=run, place=run[0].place) for run in runs if gaps]
    is_clear = all(len(part.hands) > FEW_HANDS for part in parts) and all(map(_writes_zeros, parts))
    return parts if is_clear and len({(*_present(part),) for part in parts}) > 1 else [draft]


def _writes_zeros(draft: Draft) -> bool:
    """Or has none to write. Then a column of blanks is less likely to mean no points."""
    present = _present(draft)
    scores = {hand[column] for hand in draft.hands for column in present}
    return 0 in scores or None not in scores


def _is_roster(drafts: Sequence[Draft]) -> bool:
    """Whether the columns are a whole club's, of whom only some sit at each game."""
    if len(drafts) < 2 or len(drafts[0].headings) <= _USUAL_TABLE:
        return False
    short_handed = [draft for draft in drafts if len(_present(draft)) < len(draft.headings)]
    return len(short_handed) == len(drafts) or any(len(d.hands) > FEW_HANDS for d in short_handed)


def _present(draft: Draft) -> list[int]:
    hands = [hand for hand in draft.hands if any(hand)]
    return [c for c in range(len(draft.headings)) if any(hand[c] is not None for hand in hands)]


def _without_absent(draft: Draft, to_try: RulesToTry, remarks: Remarks, *, roster: bool) -> Draft:
    columns, present = range(len(draft.headings)), _present(draft)
    if len(present) == len(columns) or len(present) < 2:
        return draft
    smaller = _regrouped(draft, [(column,) for column in present])
    with_them, without = to_try.legal(draft.hands), to_try.legal(smaller.hands)
    played = sum(map(any, draft.hands))
    is_spare = len(present) >= _USUAL_TABLE and played > FEW_HANDS and _writes_zeros(draft)
    lucky = played <= _LUCKY_HANDS and len(columns) <= MOST_SIDES and not (roster or is_spare)
    words = {"names": listed([draft.headings[c] or "?" for c in columns if c not in present][:10])}
    if with_them > without or (with_them == without and lucky):
        remarks.warn(_("Counted as playing, with no points yet: %(names)s.") % words, draft.place)
        return draft
    if not all(draft.headings[column] for column in present) and any(draft.headings):
        cause = _("The names don't stand over the scores. There are none under %(names)s.")
        raise Unreadable(cause % words, draft.place)
    if roster:
        remarks.tell(_("A player with no scores in a game is taken to have sat it out."))
    else:
        remarks.warn(_("Left out, with no scores at all: %(names)s.") % words, draft.place)
    return smaller


def _with_partners_joined(draft: Draft, to_try: RulesToTry, remarks: Remarks) -> Draft:
    if pairs := partners_in(draft.hands):
        joined = _regrouped(draft, pairs)
        if to_try.legal(joined.hands) > to_try.legal(draft.hands):
            remarks.tell(_("Two players with the same score in every hand are partners."))
            return joined
    return draft


def _with_partners_added(draft: Draft, to_try: RulesToTry, remarks: Remarks) -> Draft:
    count = len(draft.headings)
    for_pairs = (GAMES[kind].spreadsheet.pairs_option for kind in to_try.kinds)
    if (
        pairings(count)
        and not to_try.rulesets(count)
        and any(map(to_try.hints.options.get, for_pairs))
    ):
        remarks.tell(_("The points of partners, who sit opposite, are added together."))
        return _regrouped(
            draft, pairings(count)[0], lambda values: sum(value or 0 for value in values)
        )
    return draft


def _regrouped(
    draft: Draft,
    groups: Sequence[tuple[int, ...]],
    merge: Callable[[Values], int | None] = itemgetter(0),
) -> Draft:
    def regroup(values: Values) -> Values:
        return tuple(merge(tuple(values[column] for column in group)) for group in groups)

    headings = tuple(
        " & ".join(filter(None, (draft.headings[column] for column in group))) or None
        for group in groups
    )
    sides: dict[int | None, int] = {
        column: side for side, group in enumerate(groups) for column in group
    }
    entries = [
        replace(
            entry,
            values=regroup(entry.values),
            totals=entry.totals and regroup(entry.totals),
            details={
                k: d._replace(side=sides.get(d.side)) for k, d in (entry.details or {}).items()
            },
        )
        for entry in draft.entries
    ]
    return replace(draft, headings=headings, entries=entries)
