"""What a finished game offers the club's records."""

from collections.abc import Iterator, Mapping, Sequence

from companion.engine.rows import Adjustment, RuleChange
from companion.engine.sheet import Sheet, score_sheet
from companion.engine.violation import Violation
from companion.games.registry import GAMES
from companion.stats.tallies import Tally
from companion.store.columns import Seats

# These are a side's, and a game's own feats are one player's.
BY_A_SIDE = ("lowest_win", "margin", "comeback", "shortest", "longest")

Claim = tuple[str, int, Seats]


def feats_of(kind: str) -> dict[str, int]:
    """Each record with its sign: 1 if the least is the best, and -1 if the most is."""
    own = dict.fromkeys(GAMES[kind].tallies.feats, -1)
    return {"lowest_win": 1, "margin": -1, "comeback": -1, **own, "shortest": 1, "longest": -1}


def claims(sheet: Sheet, sides: Sequence[Seats], tallies: Mapping[str, Tally]) -> Iterator[Claim]:
    """Each is a record's name, the figure and who reached it. Guests alone set no record."""
    if not (plain := _by_its_last_rules(sheet)):
        return
    by_winners = _by_the_winners(plain, sides) if _played_out(plain) else ()
    for claim in (*by_winners, *_by_one_player(sheet, tallies)):
        if any(claim[2]):
            yield claim


def _by_its_last_rules(sheet: Sheet) -> Sheet | None:
    """A game that changed its rules competes under the last, if they give it the same course."""
    if not sheet.changes_rules:
        return sheet
    lines = [n for n in sheet.lines if n.counted and not isinstance(n.row.entry, RuleChange)]
    try:
        plain = score_sheet(sheet.ruleset, (line.row for line in lines), sheet.lines[0].dealer)
    except Violation:
        return None
    course = [line.totals for line in plain.lines if line.counted]
    same = course == [line.totals for line in lines] and plain.winners == sheet.winners
    return plain if same else None


def _played_out(sheet: Sheet) -> bool:
    """Whether the end came by play, as far as anyone can tell, rather than by an adjustment."""
    numbers = [line.number for line in sheet.lines if line.counted]
    if all(numbers):
        return True
    cut_short = len(numbers) > 1 and numbers[-1] is None
    return not cut_short and sheet.ruleset.doubt_final(sheet.totals) is None


def _by_the_winners(sheet: Sheet, sides: Sequence[Seats]) -> Iterator[Claim]:
    winners = [player for side in sheet.winners for player in sides[side]]
    sign = 1 if sheet.ruleset.lowest_wins else -1
    best = sheet.totals[sheet.winners[0]]
    if sheet.ruleset.lowest_wins:
        yield "lowest_win", best, winners
    if len(sheet.winners) == 1:
        rest = (total for side, total in enumerate(sheet.totals) if side not in sheet.winners)
        if (margin := min(sign * (total - best) for total in rest)) > 0:
            yield "margin", margin, winners

    lines = sheet.lines[: sheet.counted]
    course = [line.totals for line in lines[:-1]]
    lead = min if sheet.ruleset.lowest_wins else max
    behind = {
        side: max([abs(totals[side] - lead(totals)) for totals in course], default=0)
        for side in sheet.winners
    }
    if furthest := max(behind.values()):
        back = [player for side in behind if behind[side] == furthest for player in sides[side]]
        yield "comeback", furthest, back

    # An adjustment that gives no number may stand for hands that nobody counted.
    entries = [line.row.entry for line in lines if line.number is None]
    if all(entry.hands for entry in entries if isinstance(entry, Adjustment)):
        yield "shortest", sheet.hands, winners
        yield "longest", sheet.hands, winners


def _by_one_player(sheet: Sheet, tallies: Mapping[str, Tally]) -> Iterator[Claim]:
    own = GAMES[sheet.ruleset.name].tallies
    summaries = {player: own.summary(tally.counts) for player, tally in tallies.items()}
    for name, feat in own.feats.items():
        figures = {player: feat.figure(summary) for player, summary in summaries.items()}
        if (most := max(figures.values(), default=0)) >= feat.least:
            yield name, most, [player for player, figure in figures.items() if figure == most]
