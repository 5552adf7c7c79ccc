"""Holding a poll's 204 until what its view waits on has changed, and then asking the view again."""

import asyncio
import math
from contextlib import suppress
from weakref import WeakValueDictionary

from companion.store.watching import Watcher
from companion.web.asgi import Application, Message, Receive, Scope, Send
from companion.web.asgi.bodies import replaying
from companion.web.core.waiting import MAY_WAIT, WAITS_ON

# After a change that was no news to the view, as a busy club has several a second.
REST_SECONDS = 0.5
_WAITS_ON = WAITS_ON.lower().encode()


class Holder:
    def __init__(self, app: Application, watcher: Watcher) -> None:
        self._app, self._watcher = app, watcher
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._held: set[asyncio.Event] = set()
        self._closed = False

    def close(self) -> None:
        """Answers all who wait, and holds no more."""
        self._closed = True
        for woken in self._held:
            woken.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        woken = asyncio.Event()
        leaving = asyncio.create_task(_until_gone(receive, woken))
        self._held.add(woken)
        try:
            for message in await self._answer(scope | {MAY_WAIT: True}, woken, leaving):
                await send(message)
        finally:
            self._held.remove(woken)
            leaving.cancel()

    async def _answer(
        self, scope: Scope, woken: asyncio.Event, leaving: asyncio.Task[None]
    ) -> list[Message]:
        loop = asyncio.get_running_loop()
        deadline, rest = math.inf, 0.0
        reply: list[Message] = []

        def is_over() -> bool:
            return leaving.done() or (self._closed and bool(reply))

        while True:
            # A page's viewers are asked for in turn, so a crowd of them takes only one thread.
            async with self._turns.setdefault(scope["path"], asyncio.Lock()):
                if is_over():
                    return reply
                writes, reply = self._watcher.writes, await self._ask(scope)
            if not (waits_on := _taken_from(reply[0])):
                return reply
            seconds, *stamps = waits_on
            deadline = min(deadline, loop.time() + float(seconds))
            if is_over() or deadline <= loop.time():
                return reply
            if rest:
                await _wait(woken, min(deadline, loop.time() + rest))
            with self._watcher.watching(
                stamps, writes, lambda: loop.call_soon_threadsafe(woken.set)
            ):
                if not await _wait(woken, deadline) or is_over():
                    return reply
            woken.clear()
            rest = REST_SECONDS

    async def _ask(self, scope: Scope) -> list[Message]:
        reply: list[Message] = []

        async def keep(message: Message) -> None:
            reply.append(message)

        await self._app(scope, replaying(b""), keep)
        return reply


def _taken_from(start: Message) -> list[str]:
    """The seconds and the stamps. A cookie goes too: sent late, it could replace a newer one."""
    waits_on: bytes = dict(start["headers"]).get(_WAITS_ON, b"")
    if waits_on:
        private = (_WAITS_ON, b"set-cookie")
        start["headers"] = [header for header in start["headers"] if header[0] not in private]
    return waits_on.decode().split()


async def _wait(woken: asyncio.Event, until: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout_at(until):
            await woken.wait()
    return woken.is_set()


async def _until_gone(receive: Receive, woken: asyncio.Event) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    woken.set()
