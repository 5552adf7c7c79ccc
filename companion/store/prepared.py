"""The statements that every save runs, compiled once and sent straight to the driver.

SQLAlchemy's work on each call would take several times as long as SQLite's.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, cast

from sqlalchemy import ClauseElement, Dialect
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session
from sqlalchemy.sql.compiler import SQLCompiler

Values = Mapping[str, Any]


def run_prepared(db: Session, statement: ClauseElement, values: Values) -> list[Any]:
    """For a statement that is built once. An insert gets no defaults, so it names every column.

    Rows come as the driver gives them, so select only texts and whole numbers.
    """
    connection = db.connection()
    dialect, driver = connection.dialect, connection.connection
    sql, parameters_from = _compiled(statement, dialect, tuple(values))
    failure = dialect.loaded_dbapi.Error
    try:
        cursor = driver.cursor()
        cursor.execute(sql, parameters_from(values))
        return list(cursor.fetchall()) if cursor.description else []
    except failure as error:
        if dialect.is_disconnect(error, driver, None):
            connection.invalidate(error)
        raise DBAPIError.instance(sql, None, error, failure, dialect=dialect) from error


@lru_cache(maxsize=256)
def _compiled(
    statement: ClauseElement, dialect: Dialect, given: tuple[str, ...]
) -> tuple[str, Callable[[Values], Any]]:
    compiled = cast(SQLCompiler, statement.compile(dialect=dialect, column_keys=given))
    constants = {name: value for name, value in compiled.params.items() if value is not None}
    names = compiled.positiontup or list(compiled.params)
    types = (compiled.binds[name].type.dialect_impl(dialect) for name in names)
    converters = [each.bind_processor(dialect) for each in types]

    def parameters_from(values: Values) -> Any:
        known = {**constants, **values}
        converted = [
            convert(known[name]) if convert else known[name]
            for name, convert in zip(names, converters, strict=True)
        ]
        return converted if compiled.positional else dict(zip(names, converted, strict=True))

    return str(compiled), parameters_from
