"""Players' names and faces, by their ids."""

from collections.abc import Iterable
from itertools import zip_longest

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from companion.store.models import Player
from companion.store.prepared import run_prepared
from companion.wording.faces import Face, face

_PLAYERS = select(Player.id, Player.name, Player.colour)
# The few at one table fit a statement that is built once.
_SEATS = [f"seat_{number}" for number in range(8)]
_AT_A_TABLE = _PLAYERS.where(Player.id.in_(map(bindparam, _SEATS)))


def faces_by_id(db: Session, ids: Iterable[str | None]) -> dict[str, Face]:
    db.flush()
    wanted = list(set(filter(None, ids)))
    if len(wanted) <= len(_SEATS):
        found = run_prepared(db, _AT_A_TABLE, dict(zip_longest(_SEATS, wanted)))
    else:
        found = list(db.connection().execute(_PLAYERS.where(Player.id.in_(wanted))))
    return {id_: face(id_, name, colour) for id_, name, colour in found}


def names_by_id(db: Session, ids: Iterable[str | None]) -> dict[str, str]:
    return {id_: each.name for id_, each in faces_by_id(db, ids).items()}
