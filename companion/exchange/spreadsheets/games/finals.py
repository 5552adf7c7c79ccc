"""Lists of final scores, a line to a game. Each game comes in as one row that ends it."""

from collections.abc import Sequence
from dataclasses import replace

from companion.engine.rows import Adjustment, Row
from companion.engine.ruleset import Ruleset
from companion.exchange.spreadsheets.cells.dates import day_key
from companion.exchange.spreadsheets.games.seating import players_of
from companion.exchange.spreadsheets.games.sides import at_the_table
from companion.exchange.spreadsheets.games.tally import Found, Tally
from companion.exchange.spreadsheets.games.which_game import candidates_for
from companion.exchange.spreadsheets.layout.tables import Draft, Mark, Table, sums_of
from companion.exchange.spreadsheets.reading import ReadRow
from companion.exchange.spreadsheets.remarks import Remarks, left_out
from companion.exchange.spreadsheets.rule_fit import RulesToTry, is_over
from companion.games.words import explain
from companion.wording.language import _

_LINES_TO_TRY = 30


def take_finals(table: Table, to_try: RulesToTry) -> Table | None:
    """Takes out the games whose lines are final scores, and gives them a draft each."""
    listed = [_is_list(draft, to_try) for draft in table.drafts]
    # In a list that has a draft for each line, an unfinished game or a slip goes with the rest.
    if sum(listed) * 2 >= len(listed):
        listed = [
            is_one or len(d.hands) <= 1 for is_one, d in zip(listed, table.drafts, strict=True)
        ]
    if not any(listed):
        return None
    finals = replace(table, drafts=[])
    for draft in (draft for draft, is_one in zip(table.drafts, listed, strict=True) if is_one):
        has_hands = bool(draft.hands)
        for entry in draft.entries:
            if entry.mark is not Mark.HAND and has_hands:
                left_out(table.remarks, entry.place)
            elif any(entry.values):
                date = entry.date or draft.date
                date = date and date._replace(year=draft.date and draft.date.year)
                finals.drafts.append(
                    at_the_table(replace(draft, place=entry.place, entries=[entry], date=date))
                )
    table.drafts = [draft for draft, is_one in zip(table.drafts, listed, strict=True) if not is_one]
    return finals


def _is_list(draft: Draft, to_try: RulesToTry) -> bool:
    if to_try.hints.numbers:
        return to_try.hints.numbers == "finals"
    entries = [e for e in draft.entries if e.mark is Mark.HAND and any(e.values)] or draft.entries
    over = sound = 0
    for entry in (entries := entries[:_LINES_TO_TRY]):
        totals = sums_of([at_the_table(replace(draft, entries=[entry])).entries[0].values])
        ended = [ruleset for ruleset in to_try.rulesets(len(totals)) if is_over(ruleset, totals)]
        over += bool(ended)
        sound += any(not ruleset.doubt_final(totals) for ruleset in ended)
        if not over and entry is entries[min(2, len(entries) - 1)]:
            return False
    return over * 3 >= len(entries) * 2 and sound * 2 >= len(entries)


def finished_games(
    lists: Sequence[Table], played: Sequence[Found], to_try: RulesToTry, remarks: Remarks
) -> list[Found]:
    """Beside games with hands, a list may only sum them up, so each line needs a day of its own."""
    known = {tuple(sorted(game.tally.totals)) for game in played}
    days = {day_key(game.date.text) for game in played if game.date} | {None}
    found = []
    for table in lists:
        lines = [(sums_of([draft.entries[0].values]), draft) for draft in table.drafts]
        if played and any(
            tuple(sorted(totals)) in known or (draft.date and day_key(draft.date.text)) in days
            for totals, draft in lines
        ):
            remarks.warn(
                _("These final scores are taken for a summary, and were left out."), table.place
            )
            continue
        if table.fault:
            raise table.fault
        remarks.take(table.remarks)
        remarks.tell(_("Each line of final scores is a finished game, with no hands."))
        found += [_game(draft, totals, to_try, remarks) for totals, draft in lines]
    return found


def _game(draft: Draft, totals: tuple[int, ...], to_try: RulesToTry, remarks: Remarks) -> Found:
    def oddness(ruleset: Ruleset) -> tuple[bool, bool, int]:
        miss = abs(max(totals) - (ruleset.target or 0))
        return not is_over(ruleset, totals), bool(ruleset.doubt_final(totals)), miss

    ruleset = min(candidates_for(draft, to_try), key=oddness)
    note = _("Final scores only") if is_over(ruleset, totals) else _("Totals from paper")
    if not is_over(ruleset, totals):
        remarks.warn(_("These scores end no game, so it comes in unfinished."), draft.place)
    elif doubt := ruleset.doubt_final(totals):
        remarks.warn(explain(doubt), draft.place)
    tally = Tally(ruleset, draft.place, remarks)
    tally.add(ReadRow(Row(Adjustment(totals), note=note), draft.place))
    return Found(tally, players_of(draft, ruleset), draft.date)
