"""Reading and writing a game's few objects at once, as the ORM's way costs more than the work.

Each model here has an `id`, and its objects are the session's own, like any that it has loaded.
"""

from functools import cache
from typing import Any

from sqlalchemy import Insert, Select, Update, bindparam, insert, select, update
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import instance_state, set_committed_value

from companion.store.columns import Base
from companion.store.prepared import run_prepared


def load_now(db: Session, statement: Select[*tuple[Any, ...]], **values: Any) -> list[list[Any]]:
    """The rows of a select of whole models. As ever, an object that is loaded already stays so."""
    db.flush()
    models = _models_in(statement)
    return [
        [_object(db, model, dict(zip(names, cells, strict=False))) for model, names in models]
        for cells in map(iter, run_prepared(db, statement, values))
    ]


def insert_now(db: Session, model: type[Base], values: dict[str, Any]) -> Any:
    """`values` has every column. Returns the object."""
    run_prepared(db, _insert(model), values)
    return _object(db, model, values)


def update_now(db: Session, stored: Any, **values: Any) -> None:
    """For an object that is in the database already."""
    changed = {name: value for name, value in values.items() if getattr(stored, name) != value}
    if changed:
        run_prepared(db, _update(stored.__class__), {"stored_id": stored.id, **changed})
    for name, value in changed.items():
        set_committed_value(stored, name, value)


def _object(db: Session, model: type[Base], values: dict[str, Any]) -> Any:
    mapper = model.__mapper__
    key = mapper.identity_key_from_primary_key((values["id"],))
    if (stored := db.identity_map.get(key)) is None:
        stored = mapper.class_manager.new_instance()
        vars(stored).update(values)
        # With a key it counts as stored, so adding it writes nothing.
        instance_state(stored).key = key
        db.add(stored)
    return stored


@cache
def _models_in(statement: Select[*tuple[Any, ...]]) -> list[tuple[type[Base], list[str]]]:
    """Each with the names of its columns."""
    models = (each["entity"] for each in statement.column_descriptions)
    return [(model, select(model).selected_columns.keys()) for model in models]


@cache
def _insert(model: type[Base]) -> Insert:
    return insert(model)


@cache
def _update(model: type[Base]) -> Update:
    return update(model).where(model.__table__.c.id == bindparam("stored_id"))
