"""Many rows at once, without the cost of an object for each."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice
from operator import itemgetter
from typing import Any, TypeVar

import msgspec
from sqlalchemy import JSON, ColumnElement, Connection, Dialect, insert
from sqlalchemy.orm import Session

from companion.store.columns import Base, Record

# How many whole games, and how many single rows, make one small piece of a long job.
FEW, MANY = 25, 1000

Item = TypeVar("Item")


def insert_many(db: Session, model: type[Base], rows: Sequence[Record]) -> None:
    if rows:
        insertion(db.get_bind().dialect, model, rows)(db.connection())


def insertion(
    dialect: Dialect, model: type[Base], rows: Sequence[Record]
) -> Callable[[Connection], object]:
    """What inserts the rows, with as little as possible left to do inside a transaction.

    SQLAlchemy's work on each row would take longer than SQLite's, so it is done by the column.
    """
    keys = list(rows[0])
    if _is_left_to_sqlalchemy(dialect, model, keys):
        return lambda connection: connection.execute(insert(model), rows)
    return _by_column(dialect, model, {key: map(itemgetter(key), rows) for key in keys})


def insertion_of_tuples(
    dialect: Dialect, model: type[Base], keys: Sequence[str], rows: Sequence[tuple[Any, ...]]
) -> Callable[[Connection], object]:
    if _is_left_to_sqlalchemy(dialect, model, keys):
        return insertion(dialect, model, [dict(zip(keys, row, strict=True)) for row in rows])
    return _by_column(dialect, model, dict(zip(keys, zip(*rows, strict=True), strict=True)))


def _is_left_to_sqlalchemy(dialect: Dialect, model: type[Base], keys: Sequence[str]) -> bool:
    defaults = any(column.default and column.key not in keys for column in model.__table__.columns)
    return dialect.name != "sqlite" or defaults


def _by_column(
    dialect: Dialect, model: type[Base], given: Mapping[str, Iterable[Any]]
) -> Callable[[Connection], object]:
    sql, names = _statement(dialect, model, tuple(given))
    values = (_for_sqlite(dialect, model.__table__.c[name], given[name]) for name in names)
    parameters = list(zip(*values, strict=True))
    return partial(Connection.exec_driver_sql, statement=sql, parameters=parameters)


@lru_cache(maxsize=64)
def _statement(dialect: Dialect, model: type[Base], keys: tuple[str, ...]) -> tuple[str, list[str]]:
    """The SQL, and the order in which it takes the columns."""
    compiled = insert(model).compile(dialect=dialect, column_keys=list(keys))
    return str(compiled), getattr(compiled, "positiontup")  # noqa: B009


def _for_sqlite(
    dialect: Dialect, column: ColumnElement[Any], values: Iterable[Any]
) -> Iterable[Any]:
    if isinstance(column.type, JSON):
        texts = msgspec.json.Encoder().encode_lines(values).decode().split("\n")[:-1]
        return [None if t == "null" else t for t in texts] if column.type.none_as_null else texts
    if process := column.type.dialect_impl(dialect).bind_processor(dialect):
        values = list(values)
        return map({value: process(value) for value in set(values)}.__getitem__, values)
    return values


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    waiting = iter(items)
    return iter(lambda: list(islice(waiting, size)), [])


def chunks(items: Sequence[Item], size: int = 500) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))
