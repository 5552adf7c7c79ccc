"""A game in the making, checked against the totals on the paper."""

import datetime as dt
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.engine.rows import MAX_POINTS, Adjustment, Points, RuleChange, Written
from companion.engine.ruleset import Ruleset, changed, house_options
from companion.exchange.spreadsheets.layout.tables import Dated
from companion.exchange.spreadsheets.reading import Place, Players, ReadGame, ReadRow, Unreadable
from companion.exchange.spreadsheets.remarks import Remarks
from companion.games.parts.spreadsheet import Values
from companion.limits import ROWS_PER_GAME
from companion.wording.formats import number
from companion.wording.language import _, ngettext


@dataclass
class Tally:
    """A game as it is read. Its totals follow the paper, even past the end of the game."""

    ruleset: Ruleset
    place: Place
    remarks: Remarks
    rows: list[ReadRow] = field(default_factory=list)
    totals: Points = ()
    hands: int = 0
    flagged: int = 0
    ended_after: int | None = None
    disagrees: bool = False

    def __post_init__(self) -> None:
        self.totals, self._first_ruleset = (0,) * len(self.ruleset.sides), self.ruleset

    def add(self, row: ReadRow) -> None:
        entry = row.row.entry
        if len(self.rows) == ROWS_PER_GAME:
            cause = _("A game can have %(limit)d rows. Start each game with a line of names.")
            raise Unreadable(cause % {"limit": ROWS_PER_GAME}, row.place)
        if isinstance(entry, RuleChange):
            self.ruleset = changed(self.ruleset, entry.options)
            if self.ended_after == len(self.rows):
                self.ended_after = None
        else:
            assert isinstance(entry, Written | Adjustment)
            self._add_points(entry, row.place)
        self.rows.append(row)
        if self.ended_after is None:
            outcome = self.ruleset.outcome(self.totals, self.hands, row.played or entry)
            self.ended_after = len(self.rows) if outcome and outcome.winners else None

    def _add_points(self, entry: Written | Adjustment, place: Place) -> None:
        if max(map(abs, entry.points)) > MAX_POINTS:
            raise Unreadable(_("These numbers are too big to be scores."), place)
        if isinstance(entry, Written):
            self.hands += 1
            self.totals = self.ruleset.add_up(self.totals, entry.points).points
        else:
            self.hands += entry.hands
            self.totals = tuple(map(sum, zip(self.totals, entry.points, strict=True)))

    def check(self, written: Values, place: Place) -> None:
        pairs = zip(written, self.totals, strict=True)
        if not self.disagrees and any(value not in (None, total) for value, total in pairs):
            self.disagrees = True
            self.remarks.warn(
                _("The sheet's totals are %(written)s, but its hands add up to %(totals)s.")
                % {"written": _figures(written), "totals": _figures(self.totals)},
                place,
            )

    def game(self, players: Players, date: dt.date | None) -> ReadGame:
        if self.ended_after is not None and (late := self.rows[self.ended_after :]):
            self.remarks.warn(
                ngettext(
                    "The game is already over. The last row is kept, but does not count.",
                    "The game is already over. The last %(count)d rows are kept, but do not count.",
                    len(late),
                )
                % {"count": len(late)},
                late[0].place,
            )
        changes_rules = any(isinstance(each.row.entry, RuleChange) for each in self.rows)
        options = house_options(self._first_ruleset, idle_too=changes_rules)
        return ReadGame(self.ruleset.name, players, date, options, tuple(self.rows), self.place)


class Found(NamedTuple):
    """A game that lacks only its date, which the file's other dates may help to read."""

    tally: Tally
    players: Players
    date: Dated | None


def _figures(values: Values) -> str:
    return " / ".join("–" if value is None else number(value) for value in values)
