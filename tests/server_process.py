"""A server in a process of its own, on loopback."""

import socket
import subprocess
import sys
import time
from contextlib import closing

from tests.wire import WirePhone

COMPANION = [sys.executable, "-m", "companion"]
START_WITHIN_SECONDS = 90


def reserved_port():
    """A closed connection lingers on it, which keeps it from others who ask for any free port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        with socket.create_connection(probe.getsockname()):
            probe.accept()[0].close()
        return probe.getsockname()[1]


class ServerProcess:
    """As a context it is running. In `command`, "{port}" stands for a free port."""

    def __init__(self, command, log, **options):
        self.port = reserved_port()
        self.command = [str(part).replace("{port}", str(self.port)) for part in command]
        self.log, self.options, self.phones = log, options, []

    def __enter__(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)
        deadline = time.monotonic() + START_WITHIN_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            if self._is_ready():
                return self
            time.sleep(0.01)
        self.__exit__()
        raise AssertionError(f"The server didn't start:\n{self.output}")

    def __exit__(self, *_):
        for phone in self.phones:
            phone.close()
        self.process.terminate()
        self.process.wait(60)

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def phone(self, link=None, headers=()):
        phone = WirePhone(self.port, headers)
        self.phones.append(phone)
        if link:
            phone.open(link)
        return phone

    def _is_ready(self):
        try:
            with closing(WirePhone(self.port)) as phone:
                return phone.send("/healthz").status == 200
        except OSError:
            return False


def serving(folder, log, **options):
    return ServerProcess(
        [*COMPANION, "serve", "--port", "{port}", "--data", folder], log, **options
    )
