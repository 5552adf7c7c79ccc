"""Step 3, tables → games: the rules tell which tables hold scores, and how to read them."""

from collections.abc import Sequence

from companion.exchange.spreadsheets.games.evidence import FEW_HANDS, Evidence, conventions
from companion.exchange.spreadsheets.games.hands import tallies_of
from companion.exchange.spreadsheets.games.seating import players_of
from companion.exchange.spreadsheets.games.tally import Found
from companion.exchange.spreadsheets.games.which_game import rulesets_of, suggest_rules
from companion.exchange.spreadsheets.reading import Numbers
from companion.exchange.spreadsheets.remarks import Remarks
from companion.exchange.spreadsheets.rule_fit import RulesToTry
from companion.wording.language import _

# Trying every house rule is slow, and the advice soon repeats itself.
_GAMES_TO_ADVISE_ON = 50


def games_in(
    tables: Sequence[Evidence], to_try: RulesToTry, remarks: Remarks
) -> tuple[list[Found], Numbers | None]:
    """The games, and the convention that all their tables keep, if they keep one."""
    chosen = conventions(tables)
    alike = len(set(chosen)) <= 1
    drafts = []
    for evidence, numbers in zip(tables, chosen, strict=True):
        _describe(evidence, numbers, remarks, alike=alike)
        drafts += [(draft, numbers) for draft in evidence.table.drafts]
    found: list[Found] = []
    for (draft, numbers), ruleset in zip(drafts, rulesets_of(drafts, to_try), strict=True):
        players = players_of(draft, ruleset)
        if not all(players):
            remarks.tell(_("Players whom the sheet doesn't name are guests."))
        tallies = tallies_of(draft, ruleset, numbers, remarks, to_try.hints.starts)
        if len(found) < _GAMES_TO_ADVISE_ON and any(tally.flagged for tally in tallies):
            suggest_rules(draft, ruleset, numbers, to_try, remarks)
        found += [Found(tally, players, draft.date) for tally in tallies if tally.rows]
    return found, next(iter(chosen), "points") if alike else None


def _describe(evidence: Evidence, numbers: Numbers, remarks: Remarks, *, alike: bool) -> None:
    table = evidence.table
    remarks.tell(
        {
            "across": _("Each player or pair has a column, and each hand a row."),
            "down": _("Each player or pair has a row, and each hand a column."),
            "long": _("Each row is one player's or pair's score in one hand."),
        }[table.layout]
    )
    remarks.tell(
        {
            "points": _("The numbers are the points of each hand."),
            "totals": _("The numbers are running totals."),
        }[numbers],
        None if alike else table.place,
    )
    if evidence.proven not in (None, numbers):
        remarks.warn(_("Read the other way, more of these hands would be possible."), table.place)
    elif not evidence.holds_scores and evidence.hands > FEW_HANDS:
        remarks.warn(
            _("Hardly a hand here is possible. Check the game and its rules."), table.place
        )
