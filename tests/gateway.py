"""The app as `companion serve` runs it, but in a thread of the test's own process."""

import math
import socket
import threading
import time
from contextlib import contextmanager

from companion.web.asgi.gateway import Gateway
from companion.web.asgi.server import Server

SOON_SECONDS = 30


class Running:
    def __init__(self, gateway, server, port):
        self.gateway, self.server, self.port = gateway, server, port

    @property
    def waiting(self):
        """How many requests are being held, having been asked of Flask."""
        return len(self.gateway._watcher._waiting)

    @property
    def connections(self):
        return len(self.server.server_state.connections)


@contextmanager
def running(app, database, most=math.inf):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        gateway = Gateway(app, database)
        server, port = Server(gateway, listener, most), listener.getsockname()[1]
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield Running(gateway, server, port)
        finally:
            server.should_exit = True
            thread.join()


def until(happened, pause=time.sleep):
    deadline = time.monotonic() + SOON_SECONDS
    while not happened():
        assert time.monotonic() < deadline, "It never happened"
        pause(0.01)
