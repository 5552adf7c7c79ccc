"""What the sections share: sizes, clubs, servers, and how times are taken and reported."""

import json
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import mkdtemp

from tests.server_process import COMPANION, ServerProcess, serving

WARM_UP_ROUNDS = 3


@dataclass(frozen=True)
class Scale:
    rounds: int
    starts: int
    imports: int
    seconds: int
    tables: int
    hall_tables: int
    few_games: int
    many_games: int
    most_games: int
    players: tuple[int, ...]
    huge_files: bool


FULL = Scale(
    rounds=300,
    starts=5,
    imports=3,
    seconds=40,
    tables=25,
    hall_tables=250,
    few_games=500,
    many_games=5000,
    most_games=50_000,
    players=(10, 100, 1000),
    huge_files=True,
)
QUICK = Scale(
    rounds=20,
    starts=1,
    imports=1,
    seconds=4,
    tables=3,
    hall_tables=5,
    few_games=10,
    many_games=100,
    most_games=200,
    players=(5, 10),
    huge_files=False,
)


@dataclass(frozen=True)
class Figure:
    measure: str
    result: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None

    def as_row(self):
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {self.measure} | {self.result} | {self.baseline} | {self.target} | {verdict} |"


class Rig:
    def __init__(self, scratch, scale):
        self.scratch, self.scale, self.demos = scratch, scale, {}

    def folder(self, games):
        """An installation of its own, with one made-up club of this many games."""
        folder = self.scratch / f"club-{games}"
        if games not in self.demos:
            command = [*COMPANION, "demo", "--games", str(games), "--json", "--data", folder]
            self.demos[games] = json.loads(subprocess.check_output(command))
        return folder

    def copy(self, games):
        """The same, for a section to play in without changing it for the next."""
        folder = Path(mkdtemp(dir=self.scratch))
        return shutil.copytree(self.folder(games), folder, dirs_exist_ok=True)

    def app(self, games):
        """A server, with the club's `links`, `games` and `folder`."""
        folder = self.copy(games)
        server = serving(folder, self.scratch / "app.log")
        server.links, server.games = self.demos[games]["links"], self.demos[games]["games"]
        server.folder = folder
        return server

    def floor(self):
        command = [sys.executable, "-m", "benchmarks.floor", "{port}", self.scratch / "floor.db"]
        return ServerProcess(command, self.scratch / "floor.log")


def timed(action, *arguments):
    """In milliseconds."""
    began = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - began) * 1000


def medians(rounds, *samplers, warm_up=WARM_UP_ROUNDS):
    """The samplers take turns, so that a busy moment slows them all alike."""
    taken = [[sample() for sample in samplers] for _ in range(warm_up + rounds)]
    return [median(times) for times in zip(*taken[warm_up:], strict=True)]


def within_ratio(measure, time, baseline, name, ratio):
    result = f"{time:.2f} ms ({time / baseline:.2f} ×)"
    met = time <= ratio * baseline
    return Figure(measure, result, f"{baseline:.2f} ms, {name}", f"at most {ratio} ×", met)


def expect(status, reply):
    assert reply.status == status, f"{reply.path} answered {reply.status}"
    return reply
