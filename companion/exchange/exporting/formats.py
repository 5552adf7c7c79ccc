"""The formats that a club, a night or a game can leave in."""

from collections.abc import Iterator

from sqlalchemy.orm import Session

from companion.exchange.exporting.json_file import export_json
from companion.exchange.exporting.scope import Scope
from companion.exchange.exporting.spreadsheet import export_csv, export_xlsx
from companion.wording.language import language

MEDIA_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
SEPARATORS = {"comma": ",", "semicolon": ";"}


def usual_separator() -> str:
    """Excel splits a CSV at commas in English, and at semicolons where a comma marks decimals."""
    return "comma" if language.get() == "en" else "semicolon"


def export(db: Session, scope: Scope, form: str, separator: str | None = None) -> bytes:
    return b"".join(export_pieces(db, scope, form, separator))


def export_pieces(
    db: Session, scope: Scope, form: str, separator: str | None = None
) -> Iterator[bytes]:
    """A CSV is made as it is read. The others come in one piece."""
    if form == "csv":
        return export_csv(db, scope, SEPARATORS[separator or usual_separator()])
    return iter([export_xlsx(db, scope) if form == "xlsx" else export_json(db, scope)])
