import socket

import pytest
from werkzeug import Response

from tests.browser.serving import serving
from tests.other_browsers.launching import firefox, webkit
from tests.other_browsers.player import Player


@pytest.fixture(scope="package", params=[webkit, firefox])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as started:
        started.set_window_size(500, 800)
        yield started


@pytest.fixture
def out_of_reach():
    """While this set holds anything, every connection is dropped unanswered."""
    return set()


@pytest.fixture
def player(driver, app, venue, out_of_reach):
    def over_wifi(environ, start_response):
        if out_of_reach:
            environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
            raise ConnectionResetError
        # Getting ready to go on alone would fall anywhere in a test.
        if environ["PATH_INFO"].endswith("/offline/standby.js"):
            return Response(mimetype="text/javascript")(environ, start_response)
        return app(environ, start_response)

    with serving(over_wifi) as port:
        joined = Player(driver, f"http://127.0.0.1:{port}")
        joined.open(venue.links["player"])
        yield joined
        driver.delete_all_cookies()
        driver.get("about:blank")
