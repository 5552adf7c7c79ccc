"""What a line is, by its looks and the lines below: text, a player's, or a header."""

from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter

from companion.exchange.spreadsheets.cells.dates import told
from companion.exchange.spreadsheets.cells.headings import (
    Role,
    detail_in,
    hand_number,
    heading_of,
    role_of,
)
from companion.exchange.spreadsheets.cells.values import (
    Kind,
    is_number,
    is_word,
    kind_of,
    number_in,
    score_in,
)
from companion.exchange.spreadsheets.grid.lines import UNSAVED, Line, has_numbers

_SCORES = (Kind.NUMBER, Kind.FIGURE, Kind.DASH)


def is_text(line: Line) -> bool:
    """No scores: at most a date, or the number of a game in a cell of its own."""
    count = sum(map(is_number, line.cells))
    if count != 1:
        return not count
    label, following, *_rest = (*filter(None, line.cells), "")
    return bool(told(label) and not following) or (
        role_of(label) in (Role.GAME, Role.DATE)
        and label.rstrip(":").isalpha()
        and is_number(following)
    )


def names_column(lines: Sequence[Line]) -> int | None:
    """Where the names stand, if these lines start with players, one of whom may be called Moon."""
    found = [column for column in map(_player_column, lines[:3]) if column is not None]
    agreed = len(found) > 1 and found[0] == found[1]
    return found[0] if agreed and all(is_word(line.at(found[0])) for line in lines[:2]) else None


def _player_column(line: Line) -> int | None:
    """Where the name stands, if the line is a name followed by scores."""
    for (column, text), (_next, following) in pairwise(
        filter(itemgetter(1), enumerate(line.cells))
    ):
        named = role_of(text) is Role.NAME or (
            role_of(text) in (Role.PLAYER, Role.TEAM) and text[-1].isdigit()
        )
        scored = kind_of(following) in _SCORES or (score_in(following) and has_numbers(line))
        if named and scored and is_word(text) and hand_number(text) is None:
            return column
    return None


def may_head(line: Line) -> bool:
    """A quick look that spares most lines of a long file the closer ones."""
    first = next(filter(None, line.cells))
    return not is_number(first) or number_in(first) in (0, 1)


def heads_players(line: Line, below: Sequence[Line], above: Sequence[Line] | None) -> bool:
    """Words that stand over columns of numbers. `above` is None over the worksheet's first."""
    words = {
        column
        for column, cell in enumerate(line.cells)
        if is_word(cell) or (kind_of(cell) is Kind.FIGURE and cell[0] == "=" and cell != UNSAVED)
    }
    if len(words) < 2 or not below:
        return False
    own = {column for column, cell in enumerate(line.cells) if is_number(cell)}
    if own:
        words = {column for column in words if not score_in(line.at(column))}
    if len(own) >= len(words):
        return False
    under: set[int] = set()
    for lower in below:
        if sum(is_word(lower.at(column)) for column in words | under) >= 2 and (
            not has_numbers(lower)
        ):
            break
        if not under and not has_numbers(lower) and sum(map(is_word, lower.cells)) >= 2:
            break
        under |= score_columns(lower)
    over, first = words & under, above is None
    adjoins = above and line.number == above[-1].number + 1
    if adjoins and len(over) * 2 <= len(under):
        return False
    if not own:
        # Players who have taken nothing yet may have only blanks under them.
        return len(over) >= 2 or (len(over) == 1 and first and len(words) > 2)
    left, right = min(over, default=0), max(words)
    among = sum(left < column <= right for column in own)
    return len(over) >= 2 and (not among or (first and among * 2 < len(over)))


def heads_hands(line: Line, below: Sequence[Line]) -> bool:
    """Hand numbers, or at least the word "player", over lines that each begin with a name."""
    label = next(cell for cell in line.cells if cell)
    if any(map(detail_in, line.cells[:3])) and role_of(label) in (Role.TEAM, Role.ASIDE):
        return False
    numbers = [_turn(cell) for cell in line.cells]
    counted = [number for number in numbers if number is not None]
    in_turn = bool(counted) and counted[0] in (0, 1)
    in_turn = in_turn and all(b == a + 1 or b == 1 < a for a, b in pairwise(counted))
    passes = sum(role_of(cell) is Role.ASIDE and not detail_in(cell) for cell in line.cells)
    by_pass = passes > 2 and not any(role_of(cell) is Role.NAME for cell in line.cells)
    by_pass = by_pass or sum(kind_of(cell) is Kind.DATE for cell in line.cells) > 1
    if not (in_turn or by_pass or role_of(label) in (Role.PLAYER, Role.TEAM)):
        return False
    rows = [lower for lower in below if has_numbers(lower)]
    if (column := names_column(rows)) is None:
        return False
    corner = line.at(column)
    if not in_turn:
        return (by_pass or role_of(corner) in (Role.PLAYER, Role.TEAM)) and not has_numbers(line)
    if any(number is not None for number in numbers[: column + 1]):
        return False
    return role_of(corner) is not Role.NAME or len(counted) >= 5 or not has_numbers(line)


def _turn(text: str) -> int | None:
    """Some call a hand a game."""
    if role_of(text) is Role.GAME:
        return number_in("".join(filter(str.isdigit, text)))
    return hand_number(text)


def heads_long(line: Line, below: Sequence[Line]) -> bool:
    """A column of names, and either a column of hands or one of scores with names that recur."""
    if has_numbers(line):
        return False
    roles = [heading_of(cell).role for cell in line.cells]
    if Role.PLAYER not in roles and Role.TEAM not in roles:
        return False
    if any(hand_number(cell) is not None for cell in line.cells):
        return False
    who = [c for c, role in enumerate(roles) if role in (Role.PLAYER, Role.TEAM)]
    scored = Role.POINTS in roles or Role.TOTAL in roles
    named = [c for c in who if any(is_word(lower.at(c)) for lower in below[:3])]
    if not named:
        return len(who) == 1 and scored and Role.HAND in roles and Role.NAME not in roles
    others = roles.count(Role.NAME)
    if others > 1 + scored and (Role.PLAYER not in roles or roles.index(Role.NAME) < named[0]):
        return False
    names = [lower.at(named[0]) for lower in below if lower.at(named[0])]
    return Role.HAND in roles or (scored and len(set(names)) < len(names))


def score_columns(line: Line) -> set[int]:
    return {column for column, cell in enumerate(line.cells) if kind_of(cell) in _SCORES}
