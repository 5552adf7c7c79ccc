"""What a phone needs to install the app and to go on without the server."""

from flask import Blueprint, Response, jsonify, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from companion.web.core.access import public, visit_game
from companion.web.core.assets import fingerprint, static_url
from companion.web.core.replies import see_other
from companion.web.offline import installing
from companion.web.offline.contents import scripts_of
from companion.web.offline.kit import kit_json
from companion.wording.language import LANGUAGES, _, speaking

blueprint = Blueprint("offline", __name__)


@blueprint.get("/phone")
@public()
def page() -> ResponseReturnValue:
    """The same for everyone: its script draws the screens from what the phone has kept."""
    return render_template("offline/page.html", **page_context())


def page_context() -> dict[str, object]:
    """The page knows no language until its script has run."""
    waiting = {}
    for code in LANGUAGES:
        with speaking(code):
            waiting[code] = _("This page needs JavaScript, and a connection the first time.")
    return {"modules": scripts_of("offline/main.js"), "waiting": waiting}


@blueprint.get(f"/static/<version>/offline/<any({', '.join(LANGUAGES)}):language>.json")
@public()
def kit(version: str, language: str) -> ResponseReturnValue:
    keeping = "max-age=31536000, immutable" if version == fingerprint() else "no-store"
    return Response(
        kit_json(language), mimetype="application/json", headers={"Cache-Control": keeping}
    )


@blueprint.get("/manifest.webmanifest")
@public()
def manifest() -> ResponseReturnValue:
    response = jsonify(installing.manifest(url_for(".last_game"), url_for("home.page"), static_url))
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/worker.js")
@public()
def worker() -> ResponseReturnValue:
    """Served from the root, because a service worker sees only the paths below its own."""
    page = url_for(".page").removeprefix(f"{request.script_root}/")
    return Response(installing.worker(page, pocket=False), mimetype="text/javascript")


@blueprint.get("/last-game")
@public()
def last_game() -> ResponseReturnValue:
    game = visit_game(session.get("game"))
    return see_other(url_for("table.page", game_id=game.id) if game else url_for("home.page"))
