"""A server that a test stops, and starts again at the same address."""

from contextlib import ExitStack

from werkzeug.exceptions import NotFound
from werkzeug.middleware.shared_data import SharedDataMiddleware

from tests.browser.serving import serving

FOLDER = "/family/cards/"


class Stoppable:
    def __init__(self, app, tls=None):
        self.app, self.tls, self.port, self.running = app, tls, 0, ExitStack()
        self.start()

    def start(self):
        self.port = self.running.enter_context(serving(self.app, self.tls, self.port))

    def stop(self):
        self.running.close()

    close = stop


def file_host(folder):
    """Has nothing but those files, at `FOLDER`."""
    files = SharedDataMiddleware(NotFound(), {FOLDER: str(folder)}, cache=False)

    def host(environ, start_response):
        if environ["PATH_INFO"] == FOLDER:
            environ["PATH_INFO"] += "index.html"
        return files(environ, start_response)

    return host
