"""The ASGI app. It sorts requests into lanes, so that no poll, page or file holds up a save."""

import asyncio
import gc
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType

from flask import Flask

from companion.store.database import Database
from companion.store.watching import Watcher
from companion.web.asgi import Receive, Scope, Send
from companion.web.asgi.bodies import impatient, replaying, whole_body
from companion.web.asgi.holding import Holder
from companion.web.asgi.lanes import lane

_FRAMING = (b"content-length", b"transfer-encoding")
_STOPPING = ("SIGINT", "SIGTERM", "SIGBREAK")


class Gateway:
    """A body within the app's usual limit is read here, before it takes a thread.

    A longer one is left unread for its route, which either has a higher limit or refuses it.
    """

    def __init__(self, app: Flask, database: Database) -> None:
        self._usual_limit: int = app.config["MAX_CONTENT_LENGTH"]
        self._pages, self._forms = lane(app, "pages"), lane(app, "forms")
        self._uploads = lane(app, "uploads")
        self._watcher = Watcher(database)
        self.polls = Holder(lane(app, "polls"), self._watcher)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] == "http":
            # The server cancels what is left when it stops, and would print each one's traceback.
            with suppress(asyncio.CancelledError):
                await self._answer(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        # WSGI would take a visitor's X_Forwarded_Host for the proxy's X-Forwarded-Host.
        headers = [header for header in scope["headers"] if b"_" not in header[0]]
        scope, named = scope | {"headers": headers}, dict(headers)
        if scope["method"] == "GET" and b"wait" in named.get(b"prefer", b"").lower():
            return await self.polls(scope, receive, send)
        if int(named.get(b"content-length", 0)) > self._usual_limit:
            return await self._uploads(scope, impatient(receive), send)
        try:
            body = await whole_body(impatient(receive), self._usual_limit)
        except OSError:
            return await _refuse(send, 408, "The request stopped short. Nothing was changed.")
        if body is None:
            return await _refuse(send, 411, "A request this long needs a Content-Length.")
        if b"transfer-encoding" in named:
            kept = [header for header in headers if header[0] not in _FRAMING]
            scope["headers"] = [*kept, (b"content-length", b"%d" % len(body))]
        answer = self._forms if scope["method"] == "POST" else self._pages
        return await answer(scope, replaying(body), send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self._watcher.start()
        _before_stopping(partial(asyncio.get_running_loop().call_soon_threadsafe, self.polls.close))
        await send({"type": "lifespan.startup.complete"})
        try:
            await receive()
        finally:
            self._watcher.stop()
        await send({"type": "lifespan.shutdown.complete"})


def tune_interpreter() -> None:
    """For a process that has loaded the app, and will only serve it."""
    # By default Python looks for cycles several times a request, for a tenth of its time.
    gc.freeze()
    gc.set_threshold(10_000)
    # A save waits for a turn after each of its queries, and polls may be using them all.
    sys.setswitchinterval(0.001)


def _before_stopping(act: Callable[[], object]) -> None:
    """ASGI tells of a shutdown only once every request is answered, which is too late for waits."""

    def on_signal(stop: Callable[..., object], number: int, frame: FrameType | None) -> None:
        with suppress(RuntimeError):
            act()
        stop(number, frame)

    if threading.current_thread() is threading.main_thread():
        for number in (getattr(signal, name) for name in _STOPPING if hasattr(signal, name)):
            if callable(stop := signal.getsignal(number)):
                signal.signal(number, partial(on_signal, stop))


async def _refuse(send: Send, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
