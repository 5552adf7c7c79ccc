"""Scores that each have their player's name, gathered into hands and set out as a table."""

import re
from collections.abc import Iterator, Sequence

from companion.exchange.spreadsheets.cells.dates import is_date
from companion.exchange.spreadsheets.cells.headings import (
    Role,
    hand_number,
    heading_of,
    is_name,
    pair_in,
    role_of,
)
from companion.exchange.spreadsheets.cells.values import is_word, name_key, number_in
from companion.exchange.spreadsheets.grid.lines import Grid, Line, starts_game
from companion.exchange.spreadsheets.grid.typed.pairs import Pairs, pairs_in
from companion.exchange.spreadsheets.rule_fit import MOST_SIDES

_LEAST_FINAL = 50
_OTHERS = re.compile(r"(?:kaikki |the |de |alla )?(?:muut|muille|others|rest|andra|övriga|resten)")


_NONE = Pairs()


def tabled(grid: Grid) -> Grid:
    """A player who has no score in a hand has a dash."""
    items = list(_hands(grid.lines))
    hands = [item for item in items if isinstance(item, Pairs)]
    if not hands or not (grid.typed or hands[1:]):
        return grid
    has_zeros = all(map(pair_in, hands[0].scores)) or not all(
        is_word(cell) or number_in(cell) for hand in hands for cell in hand.scores.values()
    )
    seated: dict[str, str] = {}
    tables: list[tuple[Line | Pairs, dict[str, str], bool]] = []
    for item in items:
        if isinstance(item, Line):
            if item.cells[1:] or starts_game(item):
                seated = {}
            tables.append((item, seated, False))
            continue
        item.scores = _shared_out(item.scores, seated)
        keys = {_key(name, item, seated): name for name in item.scores}
        item.scores = dict(zip(keys, item.scores.values(), strict=True))
        new = [key for key in keys if key and key not in seated]
        away = [key for key in seated if key not in keys]
        # Where zeros are left out, a new name is no sign of a new table.
        if new and (has_zeros or len(new) + len(seated) > MOST_SIDES):
            if _are_misspelt(new, away) and _goes_on(item, tables[-1][0]):
                # A misspelt name stays in its cell, for the reading to stop at.
                item.scores[away[0]] = f"{keys.pop(new[0])} {item.scores[new[0]]}"
            else:
                seated = {}
        tables.append((item, seated, not seated))
        seated |= {key: name for key, name in keys.items() if key and key not in seated}
    lines = []
    for item, seated, is_first in tables:
        if isinstance(item, Pairs):
            number, rest = item.lines[0].number, item.scores.get("", "-")
            lines += [Line(number, ["", *seated.values()])] * is_first
            cells = [item.label, *(item.scores.get(key, rest) for key in seated)]
            item = Line(number, cells + [item.note] * bool(item.note))
        lines.append(item)
    return grid.part(lines)


def _shared_out(scores: dict[str, str], seated: dict[str, str]) -> dict[str, str]:
    """Among players who score alone, "Aino ja Eero 0" is a score for each."""
    if not any(name_key(name) in seated for name in scores):
        return scores
    shared: dict[str, str] = {}
    for name, cell in scores.items():
        pair = pair_in(name) or (name,)
        shared |= dict.fromkeys(pair if seated.keys() >= {*map(name_key, pair)} else [name], cell)
    return shared


def _are_misspelt(new: Sequence[str], away: Sequence[str]) -> bool:
    if len(new) == 1:
        return len(away) == 1 or not {*new[0].split()}.isdisjoint(away)
    return sorted(key[0] for key in new) == sorted(key[0] for key in away)


def _goes_on(hand: Pairs, above: Line | Pairs) -> bool:
    if hand.label or isinstance(above, Line):
        return (hand_number(hand.label) or 0) > 1
    is_small = all((number_in(cell) or 0) < _LEAST_FINAL for cell in hand.scores.values())
    return is_small and hand.lines[0].number <= above.lines[-1].number + 1 + bool(hand.lines[1:])


def _key(name: str, hand: Pairs, seated: dict[str, str]) -> str:
    """An initial stands for the one player whom it fits. "The others" have an empty key."""
    key, own = name_key(name), {*map(name_key, hand.scores)}
    fitting = [each for each in seated if each.startswith(key.rstrip(".")) and each not in own]
    if len(key) <= 2 and key not in seated and len(fitting) == 1:
        return fitting[0] if sum(each[0] == key[0] for each in own) == 1 else key
    return "" if _OTHERS.fullmatch(key) and len(own) > 1 else key


def _hands(lines: Sequence[Line]) -> Iterator[Line | Pairs]:
    """With one name to a line, a hand ends at a gap, at a title or where a name comes again."""
    headed, pairs = False, []
    for line in lines:
        # Under a header, the cells are read by their columns.
        pairs.append(_NONE if headed and line.cells[1:] else pairs_in(" ".join(line.cells)))
        headed = headed or (not pairs[-1].scores and _is_of_a_table(line))
    if not any(found.scores for found in pairs):
        return
    pairs = _without_dates(lines, pairs)
    names = {name for found in pairs for name in found.scores}
    hand, title = Pairs(), None
    for line, found in zip((*lines, Line(0, [""])), (*pairs, _NONE), strict=True):
        alone = line.cells[-1].strip(" :")
        is_bare = alone in names and not any(line.cells[:-1]) and (hand.lines or title)
        scores = {alone: "-"} if is_bare else dict(found.scores)
        adjoins = 0 < len(hand.lines) <= 20 and line.number == hand.lines[-1].number + 1
        if adjoins and len(scores) == 1 and not {*scores} & {*hand.scores}:
            # A label that each line repeats is the hand's, and no placing.
            if not hand.label and found.label == pairs_in(" ".join(hand.lines[0].cells)).label:
                hand.label = found.label
            hand.scores |= scores
            hand.lines.append(line)
            continue
        yield from [hand] if len(hand.scores) > 1 or hand.label else hand.lines
        if title and not scores and heading_of(line.cells[0]).role in (Role.DEALER, Role.ASIDE):
            hand = Pairs()
            yield line
            continue
        if title and len(scores) != 1:
            yield title
        hand, name, title = Pairs(), " ".join(title.cells) if title else "", None
        if len(scores) == 1:
            hand = Pairs(name, scores, "", [line])
        elif scores:
            yield Pairs(found.label, scores, found.note, [line])
        elif _may_head_a_hand(line):
            title = line
        elif line.number:
            yield line


def _without_dates(lines: Sequence[Line], pairs: list[Pairs]) -> list[Pairs]:
    """ "June 20" is a date, unless June scores somewhere in a way that no title would."""
    dates = [
        len(p.scores) == 1 and is_date(" ".join(n.cells)) for n, p in zip(lines, pairs, strict=True)
    ]
    players: set[str] = set()
    for at, found in enumerate(pairs):
        adjoins = at and lines[at - 1].number + 1 == lines[at].number
        is_within = adjoins and (len(pairs[at - 1].scores) == 1 or _may_head_a_hand(lines[at - 1]))
        if is_within or not dates[at]:
            players.update(found.scores)
    return [p if players.issuperset(p.scores) else _NONE for p in pairs]


def _is_of_a_table(line: Line) -> bool:
    cells = [cell for cell in line.cells[:50] if cell]
    if not cells[1:]:
        return False
    return len(cells) > 2 or all(map(is_word, cells)) or role_of(cells[0]) is Role.PLAYER


def _may_head_a_hand(line: Line) -> bool:
    text = line.cells[0] if not any(cell.strip("-") for cell in line.cells[1:]) else ""
    return hand_number(text) is not None or (
        heading_of(text).role in (Role.TOTAL, Role.SUMMARY) and not is_name(text)
    )
