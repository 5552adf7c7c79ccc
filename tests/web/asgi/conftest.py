from contextlib import ExitStack, closing

import pytest

from tests.gateway import running
from tests.wire import WirePhone


@pytest.fixture
def server(app, database):
    with running(app, database) as server:
        yield server


@pytest.fixture
def phone(server, venue):
    with ExitStack() as phones:

        def joined(role="player"):
            phone = phones.enter_context(closing(WirePhone(server.port)))
            if role:
                phone.send(venue.links[role])
            return phone

        yield joined
