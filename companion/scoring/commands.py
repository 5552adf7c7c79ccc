"""What a table can ask of its game, and the ways in which it can ask too late."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from companion.engine.options import Value
from companion.engine.rows import Entry, Row
from companion.limits import Refusal
from companion.scoring.log import Actor
from companion.wording.language import _

Order = tuple[int, ...]


class Vouched(Row):
    """A row whose figures someone has chosen to keep, however odd: a ruling, or final scores."""


@dataclass(frozen=True)
class Ticket:
    """A form's random key, and the game's version when its entry began.

    An entry begun while others were still waiting on the phone names the last of them in `after`.
    `seated` is the version whose order of seats it is spelt in, where that may be another.
    Versions count only within their `era`, which a restore from a backup ends.
    """

    key: str
    version: int
    after: str = ""
    seated: int | None = None
    era: str = ""

    @property
    def seated_at(self) -> int:
        return self.version if self.seated is None else self.seated


@dataclass(frozen=True)
class Command:
    by: Actor


@dataclass(frozen=True)
class Keyed(Command):
    """Is carried out once, however often it is sent."""

    ticket: Ticket


@dataclass(frozen=True)
class Adding(Command):
    """May add a row. Its id can come from the phone, which then knows it before any reply."""

    row: Row
    new_id: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Append(Adding):
    """A row that no phone can be late with, such as the totals that a game starts from."""


@dataclass(frozen=True)
class Save(Adding, Keyed):
    """The coming hand. From the pad, the same hand inserted meanwhile is a conflict too."""

    from_pad: bool = False


@dataclass(frozen=True)
class Insert(Adding, Keyed):
    """A forgotten hand, to go in above the row `before`."""

    before: str
    move_deals: bool = False


@dataclass(frozen=True)
class Adjust(Adding, Keyed):
    """Points given or taken outside any hand."""


@dataclass(frozen=True)
class Settle(Adding, Keyed):
    """A choice between a late hand and its `rival`. `choice` is the choice's own ticket.

    `keep` is `theirs`, `mine` (in the rival's place), `before` it, `next`, or `points`: mine under
    their declaration.
    """

    keep: str
    choice: Ticket
    rival: str = ""


@dataclass(frozen=True)
class Withdraw(Keyed):
    """Takes back a hand that its phone may or may not have got through."""


@dataclass(frozen=True)
class Declare(Keyed):
    """Tells every phone what is declared for the coming hand, or with None takes that back."""

    declared: Entry | None


@dataclass(frozen=True)
class ChooseDealer(Command):
    seat: int


@dataclass(frozen=True)
class ChangeRules(Command):
    """From now on, as a row with the id `new_id`, or else for the `whole_game`."""

    options: Mapping[str, Value]
    whole_game: bool
    new_id: str


@dataclass(frozen=True)
class Correct(Command):
    row_id: str
    revision: int
    row: Row


@dataclass(frozen=True)
class Delete(Command):
    """`move_deals` is for a hand that was never played, so that the later deals move back.

    A row deleted after the game's `version` is a Conflict: it may have been this one's double.
    """

    row_id: str
    revision: int
    move_deals: bool = False
    version: int | None = None


@dataclass(frozen=True)
class Undo(Delete):
    """Deletes the last row only, and brings back its dealer and what was declared for it."""


@dataclass(frozen=True)
class Retract(Delete):
    """Takes out what an import brought, even from a deleted game."""


@dataclass(frozen=True)
class TakeOut(Keyed):
    """A deletion that has waited on a phone, with hands behind it. With no row, it is given up."""

    deletion: Delete | None


@dataclass(frozen=True)
class CameByFile(Keyed):
    """An entry that waited on a phone, whose file has brought it in already as that row."""

    row_id: str | None


@dataclass(frozen=True)
class Restore(Command):
    """If the row was entered again, `keep` is `both`, or `instead` of the other.

    That holds for the other as it was `seen`: its id and revision.
    """

    row_id: str
    keep: str = ""
    seen: tuple[str, int] | None = None
    move_deals: bool = False


@dataclass(frozen=True)
class Reorder(Keyed):
    """`scores` stay with the `players` or the `seats`. `names` are the sitters', for the log."""

    order: Order
    scores: str
    names: tuple[str | None, ...]


Cause = Literal["taken", "resent", "undone", "over", "swapped", "declared", "restored"]


class Conflict(Exception):
    """An entry came too late. `rival` is the id of the hand in its place, if there is one.

    `resent` is a key that came before with other content, `undone` says that the hand before it is
    gone, `swapped` that players changed places, and `declared` that another declaration stands.
    `twin` is the id of the same hand, saved meanwhile in another place. After a backup has been
    `restored` the entry has no place, and its `rival` is the last hand.
    """

    def __init__(self, cause: Cause, rival: str | None = None, twin: str | None = None) -> None:
        super().__init__(cause)
        self.cause, self.rival, self.twin = cause, rival, twin


class GameDeleted(Refusal):
    def __init__(self) -> None:
        super().__init__(_("This game has been deleted. Restore it to go on."))


class EnteredAgain(Exception):
    """Restoring would count a hand twice: the `same` is on the sheet, or a `rival` in its place."""

    def __init__(self, rival: str, *, same: bool) -> None:
        super().__init__(rival)
        self.rival, self.same = rival, same


class RowChanged(Exception):
    """Someone else corrected or deleted the row after this form was opened."""
