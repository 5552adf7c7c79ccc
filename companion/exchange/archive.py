"""What a complete export holds beyond the game record: its `club`, and each game's `stored`."""

import datetime as dt
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from companion.limits import OTHER_NAMES_PER_PLAYER, PLAYERS_PER_CLUB, Refusal
from companion.wording.faces import COLOURS
from companion.wording.language import _

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Moment = Annotated[dt.datetime, Meta(tz=True)]
Word = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.-]{0,40}\Z")]
Fields = dict[str, Any]
Shape = TypeVar("Shape")


class Part(Struct, omit_defaults=True):
    pass


class StoredPlayer(Part):
    id: Id
    name: str
    retired: bool = False
    colour: Annotated[int, Meta(ge=0, lt=len(COLOURS))] | None = None
    other_names: Annotated[tuple[str, ...], Meta(max_length=OTHER_NAMES_PER_PLAYER)] = ()


class StoredNight(Part):
    id: Id
    date: dt.date
    title: str = ""
    place: str = ""
    notes: str = ""
    present: tuple[Id, ...] = ()


class StoredHouseRules(Part):
    id: Id
    game: str
    name: str
    rules: Fields


class StoredRuleNote(Part):
    id: Id
    rule: Word
    date: dt.date
    text: str


class StoredSeason(Part):
    id: Id
    name: str
    first_day: dt.date
    last_day: dt.date


class StoredClub(Part):
    """The first release wrote no `default_rules`."""

    name: str
    time_zone: str
    created_at: Moment
    players: tuple[StoredPlayer, ...] = ()
    nights: tuple[StoredNight, ...] = ()
    house_rules: tuple[StoredHouseRules, ...] = ()
    rule_notes: tuple[StoredRuleNote, ...] = ()
    deleted_games: tuple[Any, ...] = ()
    default_rules: dict[str, Fields] | None = None
    seasons: tuple[StoredSeason, ...] = ()
    guest_names: Annotated[tuple[str, ...], Meta(max_length=PLAYERS_PER_CLUB)] = ()


class StoredRow(Part):
    """A deleted row is spelt out in `row`. Any other stands for the next of the game's `rows`."""

    id: Id
    revision: Count = 0
    corrected: bool = False
    added_version: Count = 0
    deleted_version: Count | None = None
    row: Fields | None = None


class StoredChange(Part):
    version: Count
    at: Moment
    action: Word
    who: str = ""
    phone: Word = ""
    row_id: Id | None = None
    before: Fields | None = None
    after: Fields | None = None


class StoredGame(Part):
    """`players` is who sits there now."""

    id: Id
    night: Id
    position: Count
    version: Count
    started_at: Moment
    changed_at: Moment
    players: list[str | None]
    rows: list[StoredRow]
    log: list[StoredChange]
    next_dealer: Count | None = None
    bid: Fields | None = None
    bid_version: Count = 0
    rematch: Id | None = None
    set_aside: bool = False


def shaped(value: object, shape: type[Shape], field: str) -> Shape:
    try:
        # The detour through JSON stops NaN and broken characters, even deep inside a log.
        return msgspec.json.decode(msgspec.json.encode(value), type=shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise damaged(field, str(error)[:200]) from None


def damaged(field: str, cause: str) -> Refusal:
    return Refusal(
        _("The export's “%(field)s” is damaged: %(cause)s") % {"field": field, "cause": cause}
    )
