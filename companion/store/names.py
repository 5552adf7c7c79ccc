"""Players' names and faces, by their ids."""

from collections.abc import Iterable

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from companion.store.models import Player
from companion.wording.faces import Face, face

_FACES = select(Player.id, Player.name, Player.colour).where(
    Player.id.in_(bindparam("ids", expanding=True))
)


def faces_by_id(db: Session, ids: Iterable[str | None]) -> dict[str, Face]:
    db.flush()
    found = db.connection().execute(_FACES, {"ids": [id_ for id_ in set(ids) if id_]})
    return {id_: face(id_, name, colour) for id_, name, colour in found.all()}


def names_by_id(db: Session, ids: Iterable[str | None]) -> dict[str, str]:
    return {id_: each.name for id_, each in faces_by_id(db, ids).items()}
