"""A game of the club beside a file's game that may be the same one."""

import datetime as dt
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Self

from companion.engine.rows import Written
from companion.engine.sheet import Line
from companion.exchange.importing.aligning import aligned, has_cards, scores_of, under_rules_of
from companion.exchange.importing.outline import is_summed
from companion.exchange.importing.rewriting import Standing, paired
from companion.exchange.record import GameRecord, Players
from companion.limits import ROWS_PER_GAME
from companion.store.models import Game
from companion.store.sheets import sheet_of


class Keep(StrEnum):
    """`LONGER` is the club's game with the file's further rows, and `BOTH` makes two games."""

    CLUB = "club"
    FILE = "file"
    LONGER = "longer"
    BOTH = "both"


@dataclass(frozen=True)
class Twin:
    """`ours` is the club's game. `theirs` is the file's, under the club's names for its players.

    `sitting` is who sits at ours now. `certain` says that they have one id, and so are one game.
    If the file seats them in another order, `theirs` has the club's, and `reordered` its own.
    """

    standing: Standing
    ours: GameRecord
    theirs: GameRecord
    origin: str
    sitting: Players
    certain: bool
    reordered: GameRecord | None

    @classmethod
    def of(
        cls,
        game: Game,
        names: Mapping[str | None, str],
        theirs: GameRecord,
        origin: str,
        *,
        certain: bool,
    ) -> Self:
        seatings = tuple(tuple(map(names.get, row.seats)) for row in game.live_rows)
        sitting = tuple(map(names.get, game.seats))
        first = seatings[0] if seatings else sitting
        ours = GameRecord(sheet_of(game), first, seatings, game.first_dealer, game.night.date)
        theirs = theirs if certain else under_rules_of(ours, theirs)
        moved = aligned(theirs, ours)
        reordered = theirs if moved else None
        return cls(Standing.of(game), ours, moved or theirs, origin, sitting, certain, reordered)

    @cached_property
    def key(self) -> str:
        """An answer holds only for the club's game as it was shown."""
        seen = ascii((self.origin, self.standing.id, self.standing.content))
        return hashlib.sha256(seen.encode()).hexdigest()[:16]

    @property
    def more(self) -> int:
        """How many rows the file has beyond the club's, if there is room for them."""
        if self.one_is_summed and not self._begins_alike:
            return 0
        more = len(self.theirs.sheet.lines) - len(self.ours.sheet.lines)
        return more if more > 0 and len(self.standing.order) + more <= ROWS_PER_GAME else 0

    @cached_property
    def pairs(self) -> list[tuple[Line | None, Line | None]]:
        ours, theirs = self.ours.sheet.lines, self.theirs.sheet.lines
        return [
            (None if one is None else ours[one], None if other is None else theirs[other])
            for one, other in paired(scores_of(self.ours.sheet), scores_of(self.theirs.sheet))
        ]

    @property
    def differences(self) -> list[tuple[Line | None, Line | None]]:
        return [
            (ours, theirs)
            for ours, theirs in self.pairs
            if not (ours and theirs and self._same(ours, theirs))
        ]

    @property
    def one_is_summed(self) -> bool:
        """Then only the totals can be compared."""
        return is_summed(self.ours.sheet) or is_summed(self.theirs.sheet)

    @property
    def tells_less(self) -> bool:
        """The file has only the totals, which the club's game adds up to."""
        ours, theirs = self.ours.sheet, self.theirs.sheet
        return not self.certain and is_summed(theirs) and ours.totals == theirs.totals

    @property
    def takes_seats(self) -> bool:
        """The order of a sheet's columns is not worth the club's cards."""
        if self.reordered is None or (self.tells_less and not is_summed(self.ours.sheet)):
            return False
        return self.certain or has_cards(self.reordered) or not has_cards(self.ours)

    @property
    def has_news(self) -> bool:
        """Whether taking the file's would change anything."""
        other_scores = bool(self.differences) and not self.tells_less
        other_rules = self.other_rules and not self.tells_less
        return (
            other_scores
            or other_rules
            or self.other_players
            or self.takes_seats
            or bool(self.new_date)
        )

    @property
    def other_rules(self) -> bool:
        return self.ours.sheet.first_ruleset.options != self.theirs.sheet.first_ruleset.options

    @property
    def other_players(self) -> bool:
        ours, theirs = ((game.players, *game.seatings) for game in (self.ours, self.theirs))
        return not all(map(same_players, ours, theirs))

    @property
    def new_date(self) -> dt.date | None:
        """A phone doesn't know if the club has moved its game to another night."""
        date = self.theirs.date
        return None if self.certain or date == self.ours.date else date

    @property
    def agree(self) -> bool:
        """As far as the shorter one goes, but for impossible hands that the club has put right."""
        rows = zip(self.ours.sheet.lines, self.theirs.sheet.lines, strict=False)
        mended = (self._same(a, b) or (b.flag and not a.flag) for a, b in rows)
        other = self.other_rules or self.other_players or self.new_date or self.reordered
        return all(mended) and not other

    @property
    def answers(self) -> list[Keep]:
        fits = self.more and not (self.other_rules or self.other_players)
        in_step = all(ours for ours, _theirs in self.pairs[: len(self.ours.sheet.lines)])
        room = len(self.standing.order) + sum(not ours for ours, _t in self.pairs) <= ROWS_PER_GAME
        offered = (True, room and self.has_news, fits and in_step, not self.certain)
        return [keep for keep, is_offered in zip(Keep, offered, strict=True) if is_offered]

    @property
    def _begins_alike(self) -> bool:
        return scores_of(self.ours.sheet)[:1] == scores_of(self.theirs.sheet)[:1]

    def _same(self, ours: Line, theirs: Line) -> bool:
        entries = ours.row.entry, theirs.row.entry
        if any(isinstance(entry, Written) for entry in entries):
            return ours.scores == theirs.scores
        return entries[0] == entries[1] and (ours.dealer == theirs.dealer or not self.certain)


def same_players(ours: Players, theirs: Sequence[str | None]) -> bool:
    """The club may have put a name to a guest."""
    return all(
        not other or other.casefold() == (one or "").casefold()
        for one, other in zip(ours, theirs, strict=True)
    )
