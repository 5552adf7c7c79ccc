"""Static files, under a fingerprint so that phones keep them for good."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, request
from rcssmin import cssmin
from rjsmin import jsmin

from companion.web.core.access import public

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_PACKAGE = Path(__file__).parents[2]
_IN_THE_KIT = ("games", "translations", "web/offline")
_MINIFIERS = {".css": cssmin, ".js": jsmin}


def bundled(name: str) -> Path:
    """`templates` or `static`: inside the package once installed, and beside it in a checkout."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


@cache
def files() -> dict[str, bytes]:
    folder = bundled("static")
    paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@cache
def fingerprint() -> str:
    """One for all the files, so that modules can import each other by relative paths.

    It also covers what goes into the kit that a phone keeps for playing without the server.
    """
    folders = (bundled("templates"), *(_PACKAGE / name for name in _IN_THE_KIT))
    paths = sorted(path for folder in folders for path in folder.rglob("*.*"))
    kit = (path.read_bytes() for path in paths if path.suffix in (".html", ".po", ".py", ".toml"))
    return hashlib.sha256(b"".join((*files().values(), *kit))).hexdigest()[:8]


def static_url(name: str) -> str:
    return f"{request.script_root}/static/{fingerprint()}/{name}"


def install(app: Flask) -> None:
    app.add_url_rule("/static/<version>/<path:name>", "static", _serve)


@public()
def _serve(version: str, name: str) -> Response:
    if name not in files():
        abort(404)
    # Each is read as UTF-8 without being told, like its page, and headers count on poor Wi-Fi.
    response = Response(files()[name], content_type=_TYPES[Path(name).suffix])
    if request.accept_encodings["gzip"] and not name.endswith(".png"):
        response.set_data(_compressed(name))
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    current = version == fingerprint()
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if current else "no-store"
    return response


def minified(name: str) -> bytes:
    minify = None if name.startswith("vendor/") else _MINIFIERS.get(Path(name).suffix)
    return minify(files()[name]) if minify else files()[name]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(minified(name), 9)
