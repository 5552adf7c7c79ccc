from contextlib import closing

import pytest

from tests.browser.screens import HOST
from tests.browser.stoppable import Stoppable


@pytest.fixture
def site(app):
    return app


@pytest.fixture
def server(site, tls):
    with closing(Stoppable(site, tls)) as started:
        yield started


@pytest.fixture
def origin(server, tls):
    return f"{'https' if tls else 'http'}://{HOST}:{server.port}"
