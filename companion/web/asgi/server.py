"""Uvicorn as `companion serve` runs it, with no proxy between it and the phones' poor Wi-Fi."""

import asyncio
import socket
from functools import partial
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.web.asgi import bodies
from companion.web.asgi.gateway import Gateway

# For a save that is under way when the server is told to stop.
_GRACE_SECONDS = 2
_BACKLOG = 2048


class Connection(H11Protocol):
    """Uvicorn would wait for ever for a request's headers, and for a reply to be read."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._received = 0
        self._check(None, 0)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_check.cancel()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        self.loop.call_later(_GRACE_SECONDS - 0.5, self.transport.abort)
        super().shutdown()

    def _check(self, before: object, still: int) -> None:
        unsent = self.transport.get_write_buffer_size()
        our_turn = self.cycle and not self.cycle.response_complete and not unsent
        now = None if our_turn else (self._received, unsent)
        still = still + 1 if now and now == before else 0
        self._next_check = self.loop.call_later(bodies.STALL_SECONDS / 3, self._check, now, still)
        if still == 3:
            self.transport.abort()


class Server(uvicorn.Server):
    """Beyond `most` connections, the next wait their turn, so that files can still be opened."""

    def __init__(self, app: Gateway, listener: socket.socket, most: float) -> None:
        settings: dict[str, Any] = {
            # On Windows this is the loop that can watch more than 512 sockets.
            "loop": "asyncio",
            # Unlike httptools, h11 limits the size of the headers.
            "http": Connection,
            "ws": "none",
            "lifespan": "on",
            "log_config": None,
            "log_level": "error",
            "access_log": False,
            # The app trusts these only as far as COMPANION_PROXIES says.
            "proxy_headers": False,
            "server_header": False,
            "timeout_keep_alive": bodies.STALL_SECONDS,
            "timeout_graceful_shutdown": _GRACE_SECONDS,
        }
        super().__init__(uvicorn.Config(app, **settings))
        self._app, self._listener, self._most = app, listener, most

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        self._listener.setblocking(False)
        self._listener.listen(_BACKLOG)
        self._accepting = asyncio.create_task(self._accept())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self._app.polls.close()
        await super().shutdown([self._listener])

    async def _accept(self) -> None:
        """On Windows, asyncio's own closes the port if a phone drops out just as it connects."""
        loop = asyncio.get_running_loop()
        connection = partial(Connection, self.config, self.server_state, self.lifespan.state)
        while True:
            while len(self.server_state.connections) >= self._most:
                await asyncio.sleep(0.05)
            accepted = None
            try:
                accepted, _address = await loop.sock_accept(self._listener)
                # A reply goes in two writes, and the second must not wait for the first's receipt.
                accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                await loop.connect_accepted_socket(connection, accepted)
            except OSError:
                if accepted:
                    accepted.close()
                await asyncio.sleep(0.05)
