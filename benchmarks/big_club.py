"""A club of thousands of games against a small one, each in an installation of its own."""

import json
import re
import subprocess
from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.busy_import import plain_games
from benchmarks.rig import Figure, medians, timed, within_ratio
from benchmarks.seat import club_path, sit_down
from companion.scoring.commands import Delete, Restore
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out
from companion.store.database import open_game
from companion.store.installation import database_of
from tests.server_process import COMPANION, serving

FEWEST_GAMES = 5


def table_screen(rig):
    games, rounds = rig.scale.many_games, rig.scale.rounds
    with rig.app(games) as big, rig.app(FEWEST_GAMES) as small:
        seats = [sit_down(server, hands=8) for server in (big, small)]
        opening = [partial(timed, seat.phone.open, seat.urls["page"]) for seat in seats]
        saving = [seat.save for seat in seats]
        for doing, samplers in (("opening", opening), ("saving on", saving)):
            measure = f"{doing} the table screen, {games:,} games"
            yield within_ratio(measure, *medians(rounds, *samplers), f"{FEWEST_GAMES} games", 1.2)


def history(rig):
    many, few = rig.scale.many_games, rig.scale.few_games
    with rig.app(many) as big, rig.app(few) as small:
        pages = [_pages(server) for server in (big, small)]
        for name in pages[0]:
            time, baseline = medians(rig.scale.rounds // 10, *(each[name] for each in pages))
            yield Figure(
                f"{name}, {many:,} games",
                f"{time:.1f} ms ({time / baseline:.2f} ×)",
                f"{baseline:.1f} ms, {few} games",
                "under 100 ms; under 40 ms or 2 ×",
                time < 100 and (time < 40 or time <= 2 * baseline),
            )


def correction(rig):
    many, few = rig.scale.many_games, rig.scale.few_games
    with rig.app(many) as big, rig.app(few) as small:
        time, baseline = medians(
            2 * rig.scale.starts, *map(_after_correcting, (big, small)), warm_up=0
        )
    measure = f"the first view after correcting the oldest of {many:,} games"
    yield Figure(
        measure, f"{time:.0f} ms", f"{baseline:.0f} ms, {few} games", "300 ms", time <= 300
    )


def undated(rig):
    """An import with no dates puts all its games on tonight."""
    many, few = rig.scale.many_games, rig.scale.few_games
    with _undated(rig, many) as big, _undated(rig, few) as small:
        phones = [server.phone() for server in (big, small)]
        clubs = list(map(club_path, phones, (big, small)))
        for name, page in (("tonight", ""), ("setting up", "new"), ("the big screen", "screen")):
            views = (
                partial(timed, phone.open, f"{club}/{page}")
                for phone, club in zip(phones, clubs, strict=True)
            )
            time, baseline = medians(rig.scale.rounds // 30 + 1, *views, warm_up=1)
            measure = f"{name}, after an import of {many:,} games with no dates"
            yield Figure(measure, f"{time:.0f} ms", f"{baseline:.0f} ms, {few} games")


def _undated(rig, count):
    folder = Path(mkdtemp(dir=rig.scratch))
    file, games = folder / "games.json", [game | {"date": None} for game in plain_games(count)]
    file.write_text(json.dumps({"format": 1, "games": games}))
    made = subprocess.check_output([*COMPANION, "import", file, "--json", "--data", folder])
    server = serving(folder, rig.scratch / "app.log")
    server.links = json.loads(made)["links"]
    return server


def _pages(server):
    """What times each page, by its name."""
    phone = server.phone()
    club = club_path(phone, server)

    def first_link(page, pattern):
        return re.search(f'href="([^"]*?{pattern})', phone.open(page).text)[1]

    standings = f"{club}/standings?season=all&game="
    player = first_link(f"{standings}hearts", "/players/[0-9a-f]{16}")
    paths = {
        "tonight": f"{club}/",
        "nights": f"{club}/nights",
        "nights of one player": f"{club}/nights?game=pidro&player={player[-16:]}",
        "a night's recap": first_link(f"{club}/nights", "/n/[0-9a-f]{16}/"),
        "a game's story": f"{server.games[len(server.games) // 2]}/story",
        "standings, Hearts": f"{standings}hearts",
        "standings, Pidro": f"{standings}pidro",
        "standings, one year": f"{standings}hearts&year={date.today().year}",
        "standings, this season": f"{club}/standings",
        "seasons and champions": f"{club}/seasons",
        "a player, Hearts": f"{player}?game=hearts",
        "a player, Pidro": f"{player}?game=pidro",
        "head to head": first_link(f"{player}?game=hearts", "/and/[0-9a-f]{16}") + "?game=hearts",
        "records, Hearts": f"{club}/records?season=all&game=hearts",
        "records, Pidro": f"{club}/records?season=all&game=pidro",
        "records, this season": f"{club}/records",
        "players": f"{club}/players",
    }
    return {name: partial(timed, phone.open, path) for name, path in paths.items()}


def _after_correcting(server):
    """By turns takes out its last hand and puts it back, which changes every later rating."""
    phone = server.phone()
    standings = f"{club_path(phone, server)}/standings?season=all&game=hearts"
    phone.open(standings)

    def first_view():
        with closing(database_of(server.folder)) as database, database.writing() as db:
            game = open_game(db, server.games[0].rpartition("/")[2])
            last = game.rows[-1]
            gone = last.deleted_version is not None
            correct = Restore(Actor(), last.id) if gone else Delete(Actor(), last.id, last.revision)
            carry_out(db, game, correct)
        return timed(phone.open, standings)

    return first_view
