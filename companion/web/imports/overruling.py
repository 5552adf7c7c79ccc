"""A waiting spreadsheet as it was read, where the host can overrule the reading."""

from contextlib import suppress
from functools import partial
from typing import Any

from flask import Blueprint, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.exchange.importing.as_read import AsRead, as_read
from companion.exchange.importing.uploads import data_of, find_upload
from companion.exchange.record_file import looks_like_json
from companion.exchange.spreadsheets import Place, Unreadable
from companion.exchange.spreadsheets.reading import column_letters
from companion.store.imports import Upload
from companion.store.models import Club
from companion.web.core.access import allowed
from companion.web.core.forms import Form
from companion.web.core.replies import see_other
from companion.web.core.transaction import close_db, db, installation
from companion.web.imports.answers import hints_of, is_overruled, without_overrules
from companion.web.imports.overrules import Overrules
from companion.web.imports.overruling_forms import (
    ColumnForm,
    GameForm,
    RowForm,
    Where,
    column_roles,
)
from companion.web.imports.running import is_running
from companion.web.imports.sharing import sharing_the_interpreter

blueprint = Blueprint("overruling", __name__, url_prefix="/c/<club_id>/import/preview/<upload_id>")


@blueprint.get("/sheet")
@allowed(Role.HOST)
@sharing_the_interpreter()
def sheet(club: Club, upload_id: str) -> ResponseReturnValue:
    upload, read = _waiting(club, upload_id)
    at = Where().place_in(read)
    if not request.args and read.fault and read.fault.place:
        at = read.fault.place
    return _render("sheet", upload, read, window=read.window(at), roles=column_roles())


@blueprint.route("/sheet/row", methods=["GET", "POST"])
@allowed(Role.HOST, writes=False)
@sharing_the_interpreter()
def row(club: Club, upload_id: str) -> ResponseReturnValue:
    upload, read = _waiting(club, upload_id)
    form = RowForm(window := read.window(Where().place_in(read)))
    if not form.written:
        abort(404)
    return _save(upload, read, form, window.at) or _render("row", upload, read, form, window=window)


@blueprint.route("/sheet/column", methods=["GET", "POST"])
@allowed(Role.HOST, writes=False)
@sharing_the_interpreter()
def column(club: Club, upload_id: str) -> ResponseReturnValue:
    upload, read = _waiting(club, upload_id)
    form = ColumnForm(window := read.window(Where().place_in(read)))
    if (form.place.column or 0) - 1 not in window.columns:
        abort(404)
    saved = _save(upload, read, form, window.at)
    return saved or _render("column", upload, read, form, window=window)


@blueprint.route("/sheet/game/<int:number>", methods=["GET", "POST"])
@allowed(Role.HOST, writes=False)
@sharing_the_interpreter()
def game(club: Club, upload_id: str, number: int) -> ResponseReturnValue:
    upload, read = _waiting(club, upload_id)
    if not 0 < number <= len(read.games):
        return see_other(url_for(".sheet", club_id=club.id, upload_id=upload_id))
    form = GameForm(read, number - 1)
    return _save(upload, read, form, form.place) or _render(
        "game", upload, read, form, number=number
    )


@blueprint.post("/sheet/reset")
@allowed(Role.HOST)
def reset(club: Club, upload_id: str) -> ResponseReturnValue:
    if (upload := find_upload(db(), club, upload_id)) and not is_running(upload):
        upload.answers = without_overrules(upload.answers)
    return see_other(url_for(".sheet", club_id=club.id, upload_id=upload_id))


def _waiting(club: Club, upload_id: str) -> tuple[Upload, AsRead]:
    """The preview explains a file that is gone, on its way in or without cells."""
    upload = find_upload(db(), club, upload_id)
    read = None
    if upload and not is_running(upload) and not looks_like_json(data := data_of(db(), upload)):
        with suppress(Unreadable):
            read = upload, as_read(data, hints_of(upload.answers))
    return read or abort(
        see_other(url_for("imports.preview", club_id=club.id, upload_id=upload_id))
    )


def _save(
    upload: Upload, read: AsRead, form: RowForm | ColumnForm | GameForm, at: Place
) -> ResponseReturnValue | None:
    if not form.validate_on_submit():
        return None
    back, upload_id = _url(upload, read, "sheet", at, _anchor=f"row-{at.row}"), upload.id
    close_db()
    with installation().database.writing() as writer:
        if (kept := writer.get(Upload, upload_id)) and not is_running(kept):
            form.tell(overrules := Overrules(kept.answers))
            if not form.refused:
                kept.answers, kept.progress = kept.answers | {"overruled": overrules.said}, None
    return None if form.refused else see_other(back)


def _url(upload: Upload, read: AsRead, view: str, at: Place, **more: Any) -> str:
    number = next(n for n, grid in enumerate(read.written) if grid.name == at.worksheet)
    more |= {"sheet": number, "row": at.row, "column": at.column}
    return url_for(f".{view}", club_id=upload.club_id, upload_id=upload.id, **more)


def _render(
    page: str, upload: Upload, read: AsRead, form: Form | None = None, **more: object
) -> tuple[str, int]:
    html = render_template(
        f"imports/overruling/{page}.html",
        club=g.club,
        upload=upload,
        read=read,
        form=form,
        link=partial(_url, upload, read),
        letters=column_letters,
        overruled=is_overruled(upload.answers),
        **more,
    )
    return html, form.status if form else 200
