"""The app on a port of its own, for a browser to open."""

import threading
from contextlib import contextmanager

from werkzeug.serving import WSGIRequestHandler, make_server


class QuietHandler(WSGIRequestHandler):
    timeout = 2

    def log(self, *_):
        pass


@contextmanager
def serving(app, tls=None, port=0):
    """Gives the port."""
    server = make_server(
        "127.0.0.1", port, app, threaded=True, request_handler=QuietHandler, ssl_context=tls
    )
    server.daemon_threads = False
    thread = threading.Thread(target=server.serve_forever, args=(0.02,))
    thread.start()
    try:
        yield server.server_port
    finally:
        server.shutdown()
        thread.join()
        server.server_close()
