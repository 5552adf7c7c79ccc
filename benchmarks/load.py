"""How soon a hand is seen in a full hall, on a laptop and on a hosted site."""

import os
import subprocess
import sys
from contextlib import closing, contextmanager
from tempfile import mkdtemp
from unittest.mock import patch

from benchmarks.hall import Hall, seat_a_hall
from benchmarks.memory import peak_megabytes
from benchmarks.rig import Figure
from companion.store.folder import CHECKOUT
from companion.store.installation import open_installation
from tests.server_process import ServerProcess, serving

_VIEWERS = ("",) * 4 + ("screen",)
_SITE = [sys.executable, "-m", "uvicorn", "companion.asgi:app", "--port", "{port}"]
_AS_HOSTED = ["--workers=2", "--timeout-keep-alive=130", "--no-access-log", "--no-proxy-headers"]


def on_a_laptop(rig):
    seconds, folder = rig.scale.seconds, rig.copy(rig.scale.few_games)
    with rig.floor() as floor:
        floor.phone().send("/save", {"points": "3 5 15 3"})
        at_rest = f"{peak_megabytes(floor.process.pid):.0f} MB, the floor at rest"
    venue = _seated(rig, folder)
    with serving(folder, rig.scratch / "app.log") as server:
        hall = Hall(server, venue, seconds)
        memory = peak_megabytes(server.process.pid)
        viewed = Hall(server, venue, seconds // 2, pages=_VIEWERS)
        polling = Hall(server, venue, seconds // 4, waiting=False)
    where = f"{hall.phones:,} phones at {len(venue.games)} tables"
    yield _seen(f"a hand seen by its table, {where}", hall, polling, "polling", 0.25)
    yield Figure("memory in that hall", f"{memory:.0f} MB", at_rest, "under 250 MB", memory < 250)
    yield _seen("the same, with four more on Tonight and a big screen", viewed, hall, "without")


def hosted(rig):
    measure, folder = (
        "a hand seen by its table, on PostgreSQL with two processes",
        mkdtemp(dir=rig.scratch),
    )
    with _postgresql() as url:
        if not url:
            yield Figure(measure, "PostgreSQL didn't start")
            return
        with patch.dict(os.environ, COMPANION_DATABASE_URL=url, COMPANION_DATA=folder):
            venue = _seated(rig, None)
            with ServerProcess([*_SITE, *_AS_HOSTED], rig.scratch / "site.log") as server:
                hall = Hall(server, venue, rig.scale.seconds)
                polling = Hall(server, venue, rig.scale.seconds // 4, waiting=False)
    yield _seen(f"{measure}, {hall.phones:,} phones", hall, polling, "polling", 0.3)


def _seated(rig, folder):
    with closing(open_installation(folder).database) as database:
        return seat_a_hall(database, rig.scale.hall_tables)


def _seen(measure, hall, baseline, name, target=None):
    result = f"95% of {len(hall.delays)} within {hall.p95:.2f} s; {len(hall.errors)} errors"
    figure = measure, result, f"{baseline.p95:.2f} s, {name}"
    if target is None:
        return Figure(*figure)
    return Figure(*figure, f"{target} s; no errors", hall.p95 <= target and not hall.errors)


@contextmanager
def _postgresql():
    """The URL of a scratch server, which waits for the disk as a site's does."""
    script = 'echo "$COMPANION_TEST_POSTGRESQL"; cat'
    with subprocess.Popen(
        [CHECKOUT / ".ci/with-postgresql", "sh", "-c", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"COMPANION_TEST_FSYNC": "on"},
    ) as server:
        yield server.stdout.readline().strip()
