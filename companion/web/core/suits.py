"""Keeps phones from drawing the suits as emoji, whose black is lost on a dark page."""

import re

from flask import Flask, Response

AS_TEXT = "\ufe0e"
_BARE_SUIT = re.compile("(?:♠|♣|♥|♦)(?!\ufe0e|\ufe0f)".encode())
_FROM_A_SUIT_ON = re.compile(_BARE_SUIT.pattern + b"[^<>]*(>|</textarea)?")


def install(app: Flask) -> None:
    app.after_request(_draw_as_text)


def _draw_as_text(response: Response) -> Response:
    if response.mimetype == "text/html" and _BARE_SUIT.search(page := response.get_data()):
        response.set_data(_FROM_A_SUIT_ON.sub(_marked, page))
    return response


def _marked(run: re.Match[bytes]) -> bytes:
    """What is inside a tag or a textarea may be posted back, so it stays as it was typed."""
    return run[0] if run[1] else _BARE_SUIT.sub(rb"\g<0>" + AS_TEXT.encode(), run[0])
