"""Flask as an ASGI app, on a few threads of its own."""

import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar, cast

from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.web.asgi import Application

THREADS = 4

T = TypeVar("T")


def lane(app: Flask, name: str) -> Application:
    """What queues in one lane holds up no other."""

    def logging_to_stderr(environ: Any, start_response: Any) -> Iterable[bytes]:
        return app(environ | {"wsgi.errors": sys.stderr}, start_response)

    adapter: Any = WSGIMiddleware(logging_to_stderr)
    adapter.executor = _Daemons(name)
    return cast(Application, adapter)


class _Daemons(Executor):
    """With Python's own pool, Ctrl+C would wait for the end of a long import."""

    def __init__(self, name: str) -> None:
        self._name, self._started = name, False
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = SimpleQueue()

    def submit(self, job: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        # Not sooner, as a server may fork after loading the app.
        if not self._started:
            self._started = True
            for _ in range(THREADS):
                threading.Thread(target=self._work, name=self._name, daemon=True).start()
        future: Future[T] = Future()
        self._jobs.put((future, partial(job, *arguments, **named)))
        return future

    def _work(self) -> None:
        while True:
            _run(*self._jobs.get())


def _run(future: Future[T], job: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)
