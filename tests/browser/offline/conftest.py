from contextlib import closing

import pytest

from tests.browser.screens import HOST
from tests.browser.stoppable import Stoppable


@pytest.fixture(scope="session")
def kits():
    return {}


@pytest.fixture(autouse=True)
def share_kits(app, kits):
    """Each test's app would make every language's kit afresh."""
    app.extensions["kits"] = kits


@pytest.fixture
def standby():
    return True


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
