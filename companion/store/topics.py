"""What a page can wait on. A stamp is a row's id and some of its columns, as one word."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, String, bindparam, cast, func, literal, select, true
from sqlalchemy.orm import InstrumentedAttribute, Session

from companion.store.bulk import chunks
from companion.store.columns import Base
from companion.store.events import ClubEvent
from companion.store.models import Club, Game

_TOPICS: dict[str, "Topic"] = {}


class Topic:
    """`columns` begin with the id, and hold integers or texts without a space, never NULL."""

    def __init__(
        self,
        name: str,
        *columns: InstrumentedAttribute[Any],
        shown: ColumnElement[bool] = true(),  # noqa: B008
    ) -> None:
        self.name, self.columns = name, columns
        stamp: ColumnElement[str] = literal(name)
        for column in columns:
            stamp = stamp + "/" + cast(column, String)
        # One row, as a busy server makes this thread wait for its turn after each.
        self.query = select(func.aggregate_strings(stamp, " ")).where(
            columns[0].in_(bindparam("ids", expanding=True)), shown
        )
        _TOPICS[name] = self

    def stamp(self, row: Base) -> str:
        return "/".join([self.name, *(str(getattr(row, column.key)) for column in self.columns)])


GAME = Topic("game", Game.id, Game.version)
# What the desk does, and no hand.
EVENT = Topic("event", ClubEvent.id, ClubEvent.version)
# Any write by a session that holds the club.
CLUB = Topic("club", Club.id, Club.version)
# A replaced link, a restore or the club's deletion.
ACCESS = Topic(
    "access",
    *(Club.id, Club.era, Club.watch_token, Club.player_token, Club.host_token),
    shown=~Club.hidden,
)


def outdated(db: Session, stamps: Iterable[str]) -> set[str]:
    """Those whose rows have changed or gone."""
    left, ids = set(stamps), defaultdict(set)
    for stamp in left:
        name, id_, *_ = stamp.split("/")
        ids[name].add(id_)
    for name, wanted in ids.items():
        for chunk in chunks(list(wanted)):
            current = db.connection().scalar(_TOPICS[name].query, {"ids": chunk})
            left.difference_update((current or "").split())
    return left
