"""Finding a file's near twins among a club's games, without comparing each with each.

Every game is filed under a few clues, of which any one correction leaves some as they were.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from companion.exchange.importing.likeness import likeness
from companion.exchange.importing.matching import Matches
from companion.exchange.importing.outline import TELLING_HANDS, Known, Outline

# A clue that more games share tells nothing.
CROWD = 12


def claim_near(
    matches: Matches,
    outlines: Sequence[Outline],
    standing: Sequence[Known],
    as_written: Sequence[Known],
) -> None:
    """The likest pairs go first."""
    wanted = {n: each for n, each in enumerate(outlines) if n not in matches.found and each.hands}
    club = [k for k in (*standing, *as_written) if k.game_id not in matches.claimed]
    club = [known for known in club if known.outline.hands]
    if not (wanted and club):
        return
    # A file that repeats some games of an earlier one is a later version of it.
    revised = {known.source for known in as_written if known.game_id in matches.claimed}
    _claim_reordered(matches, wanted, club)
    filed: dict[Hashable, list[int]] = defaultdict(list)
    for number, known in enumerate(club):
        if not known.deleted and known.game_id not in matches.claimed:
            for clue in _clues(known.outline):
                filed[clue].append(number)
    pairs = []
    for index, outline in wanted.items():
        found = () if index in matches.found else map(filed.get, _clues(outline))
        for number in {each for few in found if few and len(few) <= CROWD for each in few}:
            known = club[number]
            if alike := likeness(known.outline, outline, revised=known.source in revised):
                pairs.append((-alike, index, number))
    for _alike, index, number in sorted(pairs):
        matches.claim(index, club[number])


def _claim_reordered(matches: Matches, wanted: dict[int, Outline], club: Sequence[Known]) -> None:
    """However many are alike, and even if the club has deleted its own."""
    alike: dict[Hashable, list[Known]] = defaultdict(list)
    for known in reversed(club):
        alike[_by_player(known.outline)].append(known)
    for index, outline in wanted.items():
        waiting = alike.get(_by_player(outline))
        while waiting and index not in matches.found:
            matches.claim(index, waiting.pop())


def _by_player(outline: Outline) -> Hashable:
    columns = list(zip(*outline.hands, strict=True))
    seated = ((name, columns[seat % len(columns)]) for seat, name in enumerate(outline.names))
    return outline.table[0], outline.date, tuple(sorted(seated))


def _clues(outline: Outline) -> Iterator[Hashable]:
    """None depends on the order of the columns. Only games of one shape share any."""
    shape = outline.table[0], len(outline.names), len(outline.totals)
    people, hands = (shape, outline.people), outline.hands
    totals = tuple(sorted(outline.totals))
    yield "night", people, outline.date
    yield "totals", people, totals
    yield "result", shape, outline.date, totals
    if len(totals) > 3:
        for others in combinations(totals, len(totals) - 1):
            yield "totals", people, others
    for hand in hands[:2]:
        yield "hand", people, tuple(sorted(hand))
    # Those who have played for years have begun many games with the same hand.
    for one, other in combinations(hands[:TELLING_HANDS], 2):
        yield "two hands", people, tuple(sorted(zip(one, other, strict=True)))
    if len(hands) >= TELLING_HANDS:
        last = len(hands) - TELLING_HANDS
        for start in {0, min(TELLING_HANDS, last), last}:
            columns = zip(*hands[start : start + TELLING_HANDS], strict=True)
            yield "run", shape, tuple(sorted(columns))
