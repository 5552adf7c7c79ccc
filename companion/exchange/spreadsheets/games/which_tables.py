"""Tells the tables of hands from summaries and the like, which are left out with a warning."""

from collections.abc import Sequence

from companion.exchange.spreadsheets.accounts import unread, untaken
from companion.exchange.spreadsheets.cells.headings import Role, game_in, heading_of, strays
from companion.exchange.spreadsheets.cells.values import name_key, shortened
from companion.exchange.spreadsheets.games.evidence import FEW_HANDS, Evidence, which_numbers
from companion.exchange.spreadsheets.games.seating import names_pairs
from companion.exchange.spreadsheets.games.sides import by_sides
from companion.exchange.spreadsheets.games.which_game import candidates_for
from companion.exchange.spreadsheets.grid.lines import UNSAVED, Grid
from companion.exchange.spreadsheets.layout.details import settle
from companion.exchange.spreadsheets.layout.tables import Table, sums_of
from companion.exchange.spreadsheets.reading import Place, Unreadable
from companion.exchange.spreadsheets.remarks import Remarks
from companion.exchange.spreadsheets.rule_fit import RulesToTry
from companion.games.words import game_title
from companion.wording.formats import either
from companion.wording.language import _


def score_tables(
    found: Sequence[tuple[Grid, Sequence[Table]]],
    to_try: RulesToTry,
    remarks: Remarks,
    *,
    needed: bool,
) -> list[Evidence]:
    """Raises Unreadable if one is `needed` and there is none."""
    every = []
    for grid, tables in found:
        if not tables:
            remarks.warn(_("No scores were found here."), Place(grid.name))
        for table in tables:
            table.drafts = by_sides(table, to_try)
            settle(table, to_try)
            every.append(Evidence(table, to_try))
    standings = _standings(every)
    sound = [each.table for each in every if each.holds_scores and id(each) not in standings]
    company = {mark for table in sound for mark in _likenesses(table)}
    forced = needed and not sound and to_try.hints.numbers
    kept, dropped = [], []
    for evidence in every:
        table = evidence.table
        is_game = evidence.holds_scores or (
            evidence.hands and (forced or _is_game(evidence, company))
        )
        if is_game and id(evidence) not in standings:
            if table.fault:
                raise table.fault
            remarks.take(table.remarks)
            kept.append(evidence)
        elif table.fault and _has_brackets(table) and found[0][0].typed:
            raise table.fault
        elif table.drafts or table.remarks.warnings:
            remarks.warn(_("These numbers don't look like hands, and were left out."), table.place)
            dropped.append(evidence)
    legal = sum(evidence.legal for evidence in kept)
    if needed and not (kept and (forced or legal or not dropped)):
        raise _no_scores([grid for grid, _tables in found], dropped or every, to_try)
    return kept


def _standings(every: Sequence[Evidence]) -> set[int]:
    """A lone line that is no hand, and sums up a game of the file or is laid out unlike it."""
    played = [evidence for evidence in every if evidence.hands > 1 and evidence.holds_scores]
    layouts = {evidence.table.layout for evidence in played}
    games = [draft.hands for evidence in played for draft in evidence.table.drafts]
    ends = {(*sorted(sums_of(part)),) for hands in games for part in (hands, hands[-1:])}
    return {
        id(each)
        for each in every
        if played and each.hands == 1 and not each.legal
        if (*sorted(sums_of(each.games[0])),) in ends
        or not (each.table.layout in layouts or each.is_near)
    }


def _has_brackets(table: Table) -> bool:
    """In a note, two numbers to a name are typed of hands, not of standings."""
    return any(entry.bracket for draft in table.drafts for entry in draft.entries)


def _likenesses(table: Table) -> set[tuple[object, ...]]:
    """What the tables of one file share: their players, or their shape within a worksheet."""
    headings = table.drafts[0].headings
    names = {(table.layout, name_key(name)) for name in headings if name}
    return {(table.place.worksheet, table.layout, len(headings)), *names}


def _is_game(evidence: Evidence, company: set[tuple[object, ...]]) -> bool:
    """With hardly a legal hand, a game still shows by its company, its headings or small slips."""
    table, draft = evidence.table, evidence.table.drafts[0]
    if not evidence.opens_like_a_game or heading_of(draft.title).role is Role.SUMMARY:
        return False
    if not evidence.to_try.rulesets(len(draft.headings)):
        return False
    if _likenesses(table) & company:
        # One line that is nothing like a hand is the standings.
        return evidence.hands > 1 or evidence.is_near
    numbered = any(entry.number for entry in draft.entries)
    announced = bool(evidence.to_try.hints.game or game_in(draft.title) or table.says)
    if table.itemised and not numbered:
        return False
    if not evidence.is_near:
        return announced and numbered
    # Any two columns of small numbers hold a legal hand now and then.
    telling = evidence.legal > 0 and (len(draft.headings) > 2 or names_pairs(draft))
    return announced or telling or evidence.hands <= FEW_HANDS


def _no_scores(grids: Sequence[Grid], every: Sequence[Evidence], to_try: RulesToTry) -> Unreadable:
    for evidence in every:
        table = evidence.table
        if table.fault:
            return table.fault
        if evidence.is_near and not table.itemised:
            cause = _("Hardly a hand here is possible. If these are scores, say of which kind.")
            return which_numbers(cause, table.place)
        if table.drafts:
            if not to_try.variants(len(table.drafts[0].headings)):
                candidates_for(table.drafts[0], to_try)
            cause = _("These numbers are not hands of %(games)s, as points or as totals.")
            cause %= {"games": either([game_title(kind) for kind in to_try.kinds])}
            entry = table.drafts[0].entries[0]
            totals = sums_of([entry.values])
            if totals[2:] and any(not r.doubt_final(totals) for r in to_try.rulesets(len(totals))):
                return which_numbers(cause, entry.place, finals=True)
            return Unreadable(cause, entry.place)
    for grid in grids:
        for line in grid.lines:
            cells = [line.at(column) for column in untaken(grid, line)]
            if UNSAVED in cells or sum(len(strays(cell)) for cell in cells) > 1:
                return unread(grid, line)
    if not (grids := [grid for grid in grids if grid.lines]):
        return Unreadable(_("The file holds no games."))
    first = grids[0].lines[0]
    return Unreadable(
        _("No scores were found under “%(text)s”. A score sheet has numbers for each player.")
        % {"text": shortened(", ".join(filter(None, first.cells)))},
        grids[0].place(first),
    )
