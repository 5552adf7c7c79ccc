"""The web server's socket, and running on it."""

import errno
import math
import signal
import socket
import sys
from contextlib import suppress

import click

from companion.web.asgi.gateway import Gateway, tune_interpreter
from companion.web.asgi.server import Server

# Each phone keeps a few connections open. macOS starts with 256, and allows this many.
OPEN_FILES = 10_240
_FILES_OF_OUR_OWN = 100
_REASONS = {
    errno.EADDRINUSE: "Port {port} is in use. Is Companion running already? If not, use --port.",
    errno.EACCES: "This user may not listen on port {port}: choose another with --port.",
    errno.EADDRNOTAVAIL: "{host} is not an address of this computer: check --host.",
}


def listen(host: str, port: int) -> socket.socket:
    """Fails on a busy port, on Windows too."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, ValueError) as error:
        known = _REASONS.get(getattr(error, "errno", None) or 0)
        cause = getattr(error, "strerror", None) or error
        unknown = f"Can't listen on {host}, port {port}: {cause}."
        raise click.ClickException(
            known.format(host=host, port=port) if known else unknown
        ) from None


def allow_open_files() -> float:
    """Returns the limit, which Windows hasn't. If the system says no, it stays as it is."""
    try:
        import resource
    except ImportError:
        return math.inf
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return math.inf
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    with suppress(OSError, ValueError):
        if soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return wanted
    return soft


def run_server(app: Gateway, listener: socket.socket) -> None:
    """Until Ctrl+C, or until the system asks it to stop."""
    tune_interpreter()
    files = allow_open_files()
    # Having stopped, Uvicorn raises the signal again.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(KeyboardInterrupt):
        Server(app, listener, max(files - _FILES_OF_OUR_OWN, files / 2)).run()
