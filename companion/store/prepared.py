"""The statements that every save runs, compiled once and sent straight to the driver.

SQLAlchemy's work on each call would take several times as long as SQLite's.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, cast

from sqlalchemy import ClauseElement, Dialect, Select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session
from sqlalchemy.sql.compiler import SQLCompiler


def run_prepared(db: Session, statement: ClauseElement, values: Mapping[str, Any]) -> list[Any]:
    """For a statement that is built once. An insert gets no defaults, so it names every column."""
    connection = db.connection()
    dialect, driver = connection.dialect, connection.connection
    prepared, failure = _prepared(statement, dialect, tuple(values)), dialect.loaded_dbapi.Error
    try:
        cursor = driver.cursor()
        cursor.execute(prepared.sql, prepared.parameters(values))
        rows = cursor.fetchall() if prepared.readers else []
    except failure as error:
        if dialect.is_disconnect(error, driver, None):
            connection.invalidate(error)
        raise DBAPIError.instance(prepared.sql, None, error, failure, dialect=dialect) from error
    return [_converted(row, prepared.readers) for row in rows]


class _Prepared:
    """`writers` turn values into what the driver takes, and `readers` turn its columns back."""

    def __init__(self, statement: ClauseElement, dialect: Dialect, given: Sequence[str]) -> None:
        compiled = cast(SQLCompiler, statement.compile(dialect=dialect, column_keys=given))
        self.sql, self.positional = str(compiled), compiled.positional
        self.names = compiled.positiontup or list(compiled.params)
        self.fixed = {name: value for name, value in compiled.params.items() if value is not None}
        taken = (compiled.binds[name].type.dialect_impl(dialect) for name in self.names)
        self.writers = [each.bind_processor(dialect) for each in taken]
        columns = statement.selected_columns if isinstance(statement, Select) else ()
        found = (column.type.dialect_impl(dialect) for column in columns)
        self.readers = [each.result_processor(dialect, None) for each in found]

    def parameters(self, values: Mapping[str, Any]) -> Any:
        known = {**self.fixed, **values}
        written = _converted([known[name] for name in self.names], self.writers)
        return written if self.positional else dict(zip(self.names, written, strict=True))


_prepared = lru_cache(maxsize=256)(_Prepared)


def _converted(values: Iterable[Any], ways: Iterable[Callable[[Any], Any] | None]) -> list[Any]:
    return [way(value) if way else value for value, way in zip(values, ways, strict=True)]
