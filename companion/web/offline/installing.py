"""The manifest and the service worker, for a hosted site and the pocket edition alike."""

import json
from collections.abc import Callable
from typing import Any

from companion.web.core.assets import files, fingerprint
from companion.web.offline.contents import scripts, styles
from companion.wording.language import LANGUAGES

_SIZES = (192, 512)


def manifest(start: str, scope: str, static: Callable[[str], str]) -> dict[str, Any]:
    return {
        "name": "Companion",
        "start_url": start,
        "scope": scope,
        "display": "standalone",
        "background_color": "#faf7f0",
        "theme_color": "#15503a",
        "icons": [
            {"src": static(f"core/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
            for size in _SIZES
        ],
    }


def static_files() -> list[str]:
    icons = ["core/icon.svg", *(f"core/icon-{size}.png" for size in _SIZES)]
    return [*scripts(), *styles(), "core/guard.js", "core/no-scripts.css", *icons]


def kit_files() -> dict[str, str]:
    return {code: f"offline/{code}.json" for code in LANGUAGES}


def worker(page: str, *, pocket: bool, more: tuple[str, ...] = ()) -> str:
    """It names the release, so a browser sees that there is a new one. Paths are from the root."""
    kept = [f"static/{fingerprint()}/{name}" for name in (*static_files(), *kit_files().values())]
    site = {"release": fingerprint(), "page": page, "files": [*kept, *more], "pocket": pocket}
    return f"const SITE = {json.dumps(site)};\n{files()['offline/worker.js'].decode()}"
