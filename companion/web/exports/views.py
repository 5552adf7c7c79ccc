"""Downloading a game, a night or the whole club."""

from collections.abc import Iterator

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.exchange.exporting.formats import (
    MEDIA_TYPES,
    SEPARATORS,
    export,
    export_pieces,
    usual_separator,
)
from companion.exchange.exporting.scope import Scope, find_scope
from companion.store.models import Club
from companion.web.core.access import allowed, is_id
from companion.web.core.transaction import db, installation
from companion.wording.language import language, speaking

blueprint = Blueprint("exports", __name__, url_prefix="/c/<club_id>")


@blueprint.get("/export")
@allowed(Role.WATCH)
def page(club: Club) -> ResponseReturnValue:
    separators = sorted(SEPARATORS, key=lambda name: name != usual_separator())
    return render_template("exports/page.html", scope=_scope(club), separators=separators)


@blueprint.get("/export.<any(json, csv, xlsx):form>")
@allowed(Role.WATCH)
def download(club: Club, form: str) -> ResponseReturnValue:
    scope, separator = _scope(club), request.args.get("separator")
    if separator and separator not in SEPARATORS:
        abort(404)
    body = _streamed(scope, separator) if form == "csv" else export(db(), scope, form)
    response = Response(body, mimetype=MEDIA_TYPES[form])
    response.headers.set("Content-Disposition", "attachment", filename=f"{scope.file_stem}.{form}")
    return response


def _streamed(scope: Scope, separator: str | None) -> Iterator[bytes]:
    """It outlives the request, and holds no connection while a slow phone takes a piece."""
    session, spoken = installation().database.session(), language.get()
    pieces = export_pieces(session, scope, "csv", separator)

    def next_piece() -> bytes | None:
        with session, speaking(spoken):
            return next(pieces, None)

    return iter(next_piece, None)


def _scope(club: Club) -> Scope:
    ids = request.args.get("night", ""), request.args.get("game", "")
    if not all(map(is_id, filter(None, ids))):
        abort(404)
    return find_scope(db(), club, *ids) or abort(404)
