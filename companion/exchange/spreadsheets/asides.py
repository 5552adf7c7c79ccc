"""Words among the hands that no step has read are reported, or stop the reading."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion.exchange.spreadsheets.accounts import unread
from companion.exchange.spreadsheets.cells.headings import Role, detail_in, game_in, role_of
from companion.exchange.spreadsheets.cells.talk import Talk, may_mend, talk_in
from companion.exchange.spreadsheets.cells.values import (
    DITTO,
    is_word,
    number_in,
    score_in,
    shortened,
)
from companion.exchange.spreadsheets.grid.lines import Grid, Line, starts_game
from companion.exchange.spreadsheets.reading import Unreadable
from companion.exchange.spreadsheets.remarks import Remarks, retracted
from companion.wording.language import _, ngettext


class _Aside(NamedTuple):
    """It stands between two lines of scores, or on the one `below`."""

    line: Line
    text: str
    above: Line | None
    below: Line | None


def heed_asides(grid: Grid, remarks: Remarks) -> None:
    unknown = []
    for aside in _asides(grid):
        _refuse_changes(grid, aside)
        if _is_unknown(aside):
            unknown.append(aside)
    if unknown:
        cause = ngettext(
            "The remark “%(text)s” is not read. Check that it changes no score.",
            "%(count)d remarks, from “%(text)s” on, are not read. Check that they change no score.",
            len(unknown),
        )
        words = {"text": shortened(unknown[0].text), "count": len(unknown)}
        remarks.warn(cause % words, grid.place(unknown[0].line))


def _asides(grid: Grid) -> Iterator[_Aside]:
    """After the last hand, a gap ends them: what follows is the next game's title."""
    between: list[tuple[Line, str]] = []
    above = None
    for line in (*grid.lines, Line(0, ())):
        text = " ".join(line.at(n) for n in grid.untaken(line) if is_word(line.at(n)))
        scored = line if grid.scores[line.number] else None
        if scored or grid.labels[line.number] or not line.cells:
            for adjoining, (each, words) in enumerate(between, above.number + 1 if above else 0):
                if scored or each.number == adjoining:
                    yield _Aside(each, words, above, scored)
            if scored and text:
                yield _Aside(line, text, above, line)
            between, above = [], scored
        elif above and text:
            between.append((line, text))


def _refuse_changes(grid: Grid, aside: _Aside) -> None:
    line, text, above, below = aside
    said, score = talk_in(text), score_in(re.sub(r" (?:igen|again|uudestaan|taas)$", "", text))
    if score and DITTO in score.signs and line is not below:
        raise unread(grid, line)
    if Talk.CANCELS in said or (
        Talk.CORRECTS in said and may_mend(_scores(grid, below), _scores(grid, above))
    ):
        raise retracted(text, grid.place(line))
    if Talk.SUBSTITUTES in said and below:
        cause = _("“%(text)s” tells of a new player. Write everyone's names above their hands.")
        raise Unreadable(cause % {"text": shortened(text)}, grid.place(line))


def _scores(grid: Grid, line: Line | None) -> list[int]:
    cells = enumerate(line.cells if line else (), 1)
    return [number_in(cell) or 0 for n, cell in cells if line and grid.scores[line.number] >> n & 1]


def _is_unknown(aside: _Aside) -> bool:
    """Not a hand's label, a title, a winner, a detail or a number, all seen to elsewhere."""
    line, text, above, below = aside
    column = next(n for n, cell in enumerate(line.cells) if cell)
    is_label = line is below and text.startswith(line.at(column))
    is_label = is_label and (not above or is_word(above.at(column)))
    is_title = line is not below and (starts_game(line) or game_in(text))
    if is_label or is_title or detail_in(text) or not re.fullmatch(r"\D*[^\W\d]\D*", text):
        return False
    return role_of(text) is Role.NAME and not talk_in(text) & {Talk.WINNER, Talk.GOES_ON}
