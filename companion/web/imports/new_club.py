"""Bringing in a club or old scores where there is no club yet. Sending the file makes one."""

import secrets

from flask import Blueprint, g, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField

from companion.club.hosting import is_blank
from companion.club.links import Role
from companion.exchange.importing.uploads import keep_upload
from companion.store.models import Club
from companion.web.core import phone
from companion.web.core.access import my_clubs, public
from companion.web.core.forms import Form
from companion.web.core.replies import see_other
from companion.web.core.transaction import close_db, db, installation
from companion.web.home.founding import check_new_clubs_allowed, found_by_form
from companion.web.imports.forms import FILE_BYTES, PASTE_BYTES, FileForm, PasteForm

blueprint = Blueprint("bring_in", __name__, url_prefix="/import")
blueprint.before_request(check_new_clubs_allowed)


class FoundingForm(Form):
    key = HiddenField(default=lambda: secrets.token_hex(16))
    time_zone = HiddenField(default="")


@blueprint.get("")
@public()
def page() -> ResponseReturnValue:
    return _page(FileForm(), PasteForm())


@blueprint.post("/file")
@public(writes=False, max_bytes=FILE_BYTES)
def upload() -> ResponseReturnValue:
    form = FileForm()
    if not form.validate():
        return _page(form, PasteForm())
    return _preview(form.file.data.filename, form.file.data.read())


@blueprint.post("/paste")
@public(writes=False, max_bytes=PASTE_BYTES)
def paste() -> ResponseReturnValue:
    form = PasteForm()
    if not form.validate():
        return _page(FileForm(), form)
    return _preview("", form.text.data.encode(errors="replace"))


def _page(file: FileForm, paste: PasteForm) -> ResponseReturnValue:
    others = [club for club, _role in my_clubs() if not is_blank(db(), club)]
    html = render_template(
        "imports/new_club.html", file=file, paste=paste, founding=FoundingForm(), others=others
    )
    return html, max(file.status, paste.status)


def _preview(name: str, data: bytes) -> ResponseReturnValue:
    close_db()
    g.writing = True
    club = _blank_club()
    phone.let_in(club, Role.HOST)
    db().commit()
    close_db()
    upload_id = keep_upload(installation().database, club.id, name, data)
    return see_other(url_for("imports.preview", club_id=club.id, upload_id=upload_id))


def _blank_club() -> Club:
    """Trying one file after another makes only one club."""
    hosted = (club for club, role in my_clubs() if role is Role.HOST)
    form, blank = FoundingForm(), next((club for club in hosted if is_blank(db(), club)), None)
    return blank or found_by_form(form.key.data, form.time_zone.data)
