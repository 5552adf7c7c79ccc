"""A table that goes on saving while the biggest file allowed is imported."""

import json
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from random import Random
from statistics import median

from benchmarks.rig import Figure, expect
from benchmarks.seat import club_path, sit_down
from companion.exchange.importing.uploads import keep_upload
from companion.store.installation import database_of
from tests.server_process import COMPANION

PAUSE_SECONDS = 0.2


def longest_wait(rig):
    games = rig.scale.most_games
    file = rig.scratch / "biggest.json"
    file.write_text(json.dumps({"format": 1, "games": plain_games(games)}))
    for way, importing in (("the command", _by_command), ("the page, in that club", _by_page)):
        with rig.app(rig.scale.few_games) as server, ThreadPoolExecutor(1) as pool:
            seat = sit_down(server)
            usual = median(seat.save() for _ in range(10))
            running, waits = pool.submit(importing, server, file), [seat.save()]
            while not running.done():
                time.sleep(PAUSE_SECONDS)
                waits.append(seat.save())
            running.result()
        yield Figure(
            f"the slowest save while {games:,} games are imported by {way}",
            f"{max(waits):.0f} ms, of {len(waits)} saves",
            f"{usual:.0f} ms, a usual save",
            "under 1 s",
            max(waits) < 1000,
        )


def _by_command(server, file):
    command = [*COMPANION, "import", file, "--data", server.folder]
    subprocess.run(command, check=True, capture_output=True)


def _by_page(server, file):
    host = server.phone()
    host.connection.timeout = None
    club = club_path(host, server)
    _action, fields = host.open(f"{club}/import").form("#paste")
    with closing(database_of(server.folder)) as database:
        upload_id = keep_upload(database, club[-16:], file.name, file.read_bytes())
    preview = f"{club}/import/preview/{upload_id}"
    reply = expect(303, host.send(preview, fields | {"import": "1"}))
    while "preview" in reply.headers.get("Location", "") or 'id="progress"' in reply.text:
        time.sleep(1)
        reply = host.send(preview)
    assert re.search("/import/[0-9a-f]{16}$", reply.headers["Location"]), "nothing was imported"


def plain_games(count):
    """Finished games of ten hands, five to a night."""
    random, names = Random(1), [f"Player {number}" for number in range(12)]

    def game(number):
        hands = [random.sample([3, 3, 4, 16], 4) for _ in range(9)]
        totals = [sum(seat) for seat in zip(*hands, strict=True)]
        moon = [26 * (seat != totals.index(min(totals))) for seat in range(4)]
        return {
            "game": "hearts",
            "date": str(date(1990, 1, 1) + timedelta(days=number // 5)),
            "players": random.sample(names, 4),
            "rules": {"target": max(totals) + 1},
            "rows": [{"points": hand} for hand in (*hands, moon)],
        }

    return [game(number) for number in range(count)]
