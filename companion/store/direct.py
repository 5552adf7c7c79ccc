"""Writing one object at once. For a save's two rows, a flush costs more than the writing."""

from functools import cache
from typing import Any

from sqlalchemy import Insert, Update, bindparam, insert, inspect, update
from sqlalchemy.orm import Session, make_transient_to_detached
from sqlalchemy.orm.attributes import set_committed_value

from companion.store.columns import Base
from companion.store.prepared import run_prepared


def insert_now(db: Session, model: type[Base], values: dict[str, Any]) -> Any:
    """`values` has every column. Returns the object, as if it had been loaded."""
    run_prepared(db, _insert(model), values)
    stored = inspect(model).class_manager.new_instance()
    vars(stored).update(values)
    make_transient_to_detached(stored)
    db.add(stored)
    return stored


def update_now(db: Session, stored: Any, **values: Any) -> None:
    """For an object that has an `id`, and is in the database already."""
    changed = {name: value for name, value in values.items() if getattr(stored, name) != value}
    if changed:
        run_prepared(db, _update(stored.__class__), {"stored_id": stored.id, **changed})
    for name, value in changed.items():
        set_committed_value(stored, name, value)


@cache
def _insert(model: type[Base]) -> Insert:
    return insert(model)


@cache
def _update(model: type[Base]) -> Update:
    return update(model).where(model.__table__.c.id == bindparam("stored_id"))
