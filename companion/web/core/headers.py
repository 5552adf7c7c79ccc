"""Security headers and compression, which the server leaves to the app."""

import zlib

from flask import Flask, Response, request

from companion.web.core.assets import fingerprint
from companion.web.core.replies import from_script

RELEASE = "Companion-Release"
_SECURITY = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    # Flask-WTF needs a Referer over HTTPS, so `no-referrer` would refuse every form.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_COMPRESSIBLE = ("text/html", "application/json", "image/svg+xml")
_WORTH_COMPRESSING = 600
_AS_GZIP = 16


def install(app: Flask) -> None:
    app.after_request(_finish)


def _finish(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    if from_script() or response.status_code == 503:
        # The scripts take no reply without it, and the worker takes a 503 for a proxy's.
        response.headers[RELEASE] = fingerprint()
    # Polls, styles and scripts are no documents, and their headers count on a poor connection.
    kind = response.mimetype
    if response.status_code == 204 or kind in ("text/css", "text/javascript"):
        return response
    for name, value in _SECURITY.items():
        response.headers.setdefault(name, value)
    if (
        kind in _COMPRESSIBLE
        and not response.content_encoding
        and (response.content_length or 0) > _WORTH_COMPRESSING
        and not response.direct_passthrough
        and request.accept_encodings["gzip"]
    ):
        response.set_data(_zipped(response.get_data()))
        response.content_encoding = "gzip"
        response.vary.add("Accept-Encoding")
    return response


def _zipped(body: bytes) -> bytes:
    """Setting up zlib's usual 256 KB of tables takes as long as packing a scoreboard."""
    window_bits = min(len(body).bit_length(), zlib.MAX_WBITS)
    packer = zlib.compressobj(5, wbits=_AS_GZIP + window_bits, memLevel=5)
    return packer.compress(body) + packer.flush()
