"""Keeps the links' tokens out of the logs, where Flask and the servers write a failed path."""

import logging
import re
import traceback

from flask import Flask

_SERVERS = ("uvicorn.error", "uvicorn.access", "gunicorn.error", "gunicorn.access", "werkzeug")
_TOKEN = re.compile(
    # Whatever follows a link's prefix, as even a cut-off token gives too much away;
    r"(?:(?<=/join/)|(?<=/start/)|(?<=%2Fjoin%2F)|(?<=%2Fstart%2F))[\w%-]{12,}"
    # and anywhere else, a word as long as a token that mixes its cases as one does.
    r"|(?<![\w-])(?=[\w-]*[A-Z])(?=[\w-]*[a-z])[\w-]{24}(?![\w-])"
)


def install(app: Flask) -> None:
    for logger in (app.logger, *map(logging.getLogger, _SERVERS)):
        logger.addFilter(_redact)


def _redact(record: logging.LogRecord) -> bool:
    # Uvicorn's formatters take the arguments apart, so those are kept where that will do.
    if isinstance(record.args, tuple):
        record.args = tuple(
            _TOKEN.sub("[token]", each) if isinstance(each, str) else each for each in record.args
        )
    if _TOKEN.search(message := record.getMessage()):
        record.msg, record.args = _TOKEN.sub("[token]", message), None
    if record.exc_info:
        trace = "".join(traceback.format_exception(*record.exc_info))
        record.exc_text, record.exc_info = _TOKEN.sub("[token]", trace.rstrip()), None
    return True
