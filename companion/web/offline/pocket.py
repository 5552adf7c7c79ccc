"""The pocket edition: the phone's own page and its files, as a site with no server of ours."""

import json
from typing import Any

from flask import Flask, render_template

from companion.web.app import add_views
from companion.web.core import assets, jinja
from companion.web.offline import installing
from companion.web.offline.kit import kit_json
from companion.web.offline.views import page_context

_MANIFEST = "manifest.webmanifest"
_FOR_SCORING = ("tables", "options", "fields", "numbers", "lists", "wrongSize")


def pocket_files() -> dict[str, bytes]:
    """By their paths, which are all relative. The worker comes last, as it announces a release."""
    app = Flask("companion", template_folder=assets.bundled("templates"), static_folder=None)
    jinja.install(app)
    add_views(app)
    folder = f"static/{assets.fingerprint()}"

    def static(name: str) -> str:
        return f"{folder}/{name}"

    with app.test_request_context(base_url="https://pocket.invalid"):
        texts = {static(name): kit_json(code) for code, name in installing.kit_files().items()}
        relative = {"static": static, "url_for": lambda endpoint: _MANIFEST, "pocket": True}
        texts["score.js"] = _scorer(folder, json.loads(kit_json("en")))
        texts[_MANIFEST] = json.dumps(installing.manifest("./", "./", static))
        texts["index.html"] = render_template("offline/page.html", **page_context(), **relative)
    texts["worker.js"] = installing.worker("./", pocket=True, more=(_MANIFEST,))
    files = {static(name): assets.minified(name) for name in installing.static_files()}
    files["LICENSE-lucide.txt"] = (
        assets.bundled("static") / "vendor/lucide/LICENSE.txt"
    ).read_bytes()
    return files | {name: text.encode() for name, text in texts.items()}


def _scorer(folder: str, kit: dict[str, Any]) -> str:
    games, sentences = {}, kit["sentences"]
    for kind, game in kit["games"].items():
        sizes = {size: {"refused": table["refused"]} for size, table in game["sizes"].items()}
        games[kind] = json.dumps({name: game[name] for name in _FOR_SCORING} | {"sizes": sizes})
        sentences |= game["sentences"]
    return render_template(
        "offline/score.js", folder=folder, games=games, sentences=json.dumps(sentences)
    )
