"""Step 1, bytes → grids. A file is known by its content, whatever it is called."""

from companion.exchange.spreadsheets.grid import limits
from companion.exchange.spreadsheets.grid.lines import Grid
from companion.exchange.spreadsheets.grid.text import read_text, unpacked
from companion.exchange.spreadsheets.grid.typed.named import tabled
from companion.exchange.spreadsheets.grid.workbook import read_workbook
from companion.exchange.spreadsheets.reading import Place, Unreadable
from companion.exchange.spreadsheets.remarks import Remarks
from companion.wording.language import _

_DOCUMENTS = {
    b"%PDF": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"{\\rtf": "RTF",
    b"<?xml": "XML",
    b"<html": "HTML",
    b"<!DOCTYPE": "HTML",
}


def read_grids(data: bytes, remarks: Remarks) -> list[Grid]:
    if len(data) > limits.FILE_BYTES:
        raise Unreadable(
            _("The file is too big: the limit is %(size)d MB.")
            % {"size": limits.FILE_BYTES // limits.MEGABYTE}
        )
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(
            _("This is an old XLS workbook, or one with a password. Save it as XLSX, without one.")
        )
    for start, name in _DOCUMENTS.items():
        if data.startswith(start):
            raise Unreadable(
                _("This is a file of type %(type)s. CSV, TSV, XLSX and ODS can be read.")
                % {"type": name}
            )
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        grids = read_workbook(data)
    else:
        grid, encoding = read_text(data)
        grids = [grid]
        if encoding != "UTF-8":
            remarks.tell(_("The text is in %(encoding)s.") % {"encoding": encoding})
    grids = [tabled(unpacked(grid)) for grid in grids]
    if not (grids := [grid for grid in grids if grid.lines]):
        raise Unreadable(_("The file is empty."))
    for grid in grids:
        if grid.hidden:
            hidden = _("This worksheet is hidden, but is read like the rest.")
            remarks.warn(hidden, Place(grid.name))
    return grids
