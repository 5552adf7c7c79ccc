"""Where games really start: a new page or round may cut one, and the user has the last word."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product

from companion.engine.ruleset import Ruleset
from companion.exchange.spreadsheets.layout.tables import Draft, Mark, Table, sums_of
from companion.exchange.spreadsheets.reading import Choice, Question
from companion.exchange.spreadsheets.rule_fit import (
    READINGS,
    RulesToTry,
    ends_after,
    fit,
    is_over,
)
from companion.wording.language import _

_USUAL_ROUND = 4
_HANDS_TO_LOOK_AT = 12


def joined(tables: Sequence[Table], to_try: RulesToTry) -> list[Table]:
    starts = to_try.hints.starts
    for table in tables:
        table.drafts = [part for draft in table.drafts for part in _cut(draft, to_try)]
    rounds = {id(draft) for run in _runs(tables) for draft in _later_rounds(run, to_try)}
    kept: list[Table] = []
    for table in tables:
        drafts, table.drafts = table.drafts, []
        kept.append(table)
        for draft in drafts:
            owner = kept[-2] if len(kept) > 1 and not table.drafts else table
            before = owner.drafts[-1] if owner.drafts else None
            said = starts.get(draft.entries[0].place)
            if not before or said or not _fits_on(before, draft, insisted=said is False):
                table.drafts.append(draft)
            elif (
                said is False
                or draft.after == "page"
                or id(draft) in rounds
                or _runs_on(before, draft, to_try, owner is table)
            ):
                _append(before, draft, owner)
                if owner is not table:
                    owner.remarks.take(table.remarks)
                    owner.fault, table = owner.fault or table.fault, owner
                    kept.pop()
            else:
                table.drafts.append(draft)
    return kept


def _cut(draft: Draft, to_try: RulesToTry) -> Iterator[Draft]:
    cuts = [
        n for n, entry in enumerate(draft.entries) if n and to_try.hints.starts.get(entry.place)
    ]
    yield replace(draft, entries=draft.entries[: cuts[0]]) if cuts else draft
    for start, stop in pairwise([*cuts, len(draft.entries)]):
        first = draft.entries[start]
        entries, date = draft.entries[start:stop], first.date or draft.date
        yield replace(draft, place=first.place, entries=entries, date=date, after="")


def _fits_on(before: Draft, after: Draft, *, insisted: bool) -> bool:
    return before.headings == after.headings or (
        insisted and len(before.headings) == len(after.headings)
    )


def _append(before: Draft, after: Draft, table: Table) -> None:
    """Hands whose numbers start again are numbered on."""
    last = next((entry.number for entry in reversed(before.entries) if entry.number), 0)
    if last and after.entries[0].number == last + 1:
        after.entries[0].after_gap = True
    else:
        table.remarks.tell(_("A game goes on past a new round or heading until it is over."))
        after.entries[0].after_gap = False
        for entry in after.entries:
            entry.number = entry.number and entry.number + last
    before.entries += after.entries


def _runs_on(before: Draft, after: Draft, to_try: RulesToTry, same_table: bool) -> bool:
    """Whether its hands' numbers do, under a repeated header, or its totals."""
    recent, first = before.entries[-_HANDS_TO_LOOK_AT:], after.entries[0]
    last = next((entry.number for entry in reversed(recent) if entry.number), None)
    if last and first.number == last + 1 and not same_table:
        return True
    hands = [entry for entry in recent if entry.mark is Mark.HAND]
    if not hands or first.mark is not Mark.HAND:
        return False
    zeros, beside = (0,) * len(first.values), hands[-1].totals
    totals = tuple(
        next((v for v in reversed(c) if v is not None), 0)
        for c in zip(*(h.values for h in hands), strict=True)
    )
    if beside and first.totals and any(beside):
        totals = sums_of([beside])
        carried = sums_of([beside, first.values]) == sums_of([first.totals])
        return carried and not any(is_over(r, totals) for r in to_try.rulesets(len(zeros))[:1])
    if to_try.hints.numbers == "points":
        return False
    earlier, later = [hand.values for hand in hands], after.hands[:_HANDS_TO_LOOK_AT]
    ways = product(to_try.rulesets(len(zeros)), READINGS)
    best = max(ways, key=lambda way: fit(way[0], earlier + later, way[1]), default=None)
    if not best or best[1] == "points" or is_over(ruleset := best[0], totals):
        return False
    # Running totals go on if they fit better as one game than as two. A heading between
    # the two takes one more legal hand to overrule.
    whole = fit(ruleset, earlier + later, "totals")
    apart = fit(ruleset, earlier, "totals").plus(fit(ruleset, later, "totals"))
    if not after.after:
        return whole.legal > max(apart.legal, 1)
    is_round = after.after == "round" or len(before.hands) % _USUAL_ROUND == 0
    is_led_on = is_round or not fit(ruleset, later[:1], "totals").near
    return whole.legal > 1 and (whole > apart or (whole == apart and is_led_on))


def _runs(tables: Sequence[Table]) -> list[list[Draft]]:
    runs: list[list[Draft]] = []
    for draft in (draft for table in tables for draft in table.drafts):
        if not (runs and draft.after and draft.headings == runs[-1][-1].headings):
            runs.append([])
        runs[-1].append(draft)
    return [run for run in runs if run[1:]]


def _later_rounds(run: Sequence[Draft], to_try: RulesToTry) -> list[Draft]:
    """Hands counted 1–4, 1–4, 1–2 are one game, if it ends at the last of them and no sooner."""
    sides, size = len(run[0].headings), max(len(draft.hands) for draft in run)
    sample = [hand for draft in run[:_HANDS_TO_LOOK_AT] for hand in draft.hands][:100]
    ruleset: Ruleset | None = max(
        to_try.rulesets(sides), key=lambda each: fit(each, sample, "points"), default=None
    )
    titled = any(draft.after == "round" for draft in run)
    if (
        not ruleset
        or to_try.hints.restarts == "game"
        or not (titled or size in (ruleset.players, _USUAL_ROUND))
    ):
        return []
    if fit(ruleset, sample, "points").near * 2 <= len(sample):
        return []
    later, hands, any_ended = [], list(run[0].hands), False
    for before, draft in pairwise([*run, None]):
        assert before
        end = ends_after(ruleset, hands)
        if end and end < len(hands) > size and not to_try.hints.restarts:
            return []
        any_ended |= bool(end) and len(hands) > size
        if draft and not end and len(before.hands) == size:
            later.append(draft)
            hands += draft.hands
        elif draft:
            hands = list(draft.hands)
    unsaid = [draft for draft in later if draft.entries[0].place not in to_try.hints.starts]
    if unsaid and not (any_ended or titled or to_try.hints.restarts):
        choices = Choice("round", _("The same game goes on")), Choice("game", _("A new game"))
        cause = _("The hands' numbers start again here, though the game is not over.")
        raise Question(cause, unsaid[0].entries[0].place, "restarts", choices)
    return later
