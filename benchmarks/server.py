"""Saving, polling and starting, each against bare Flask."""

from compileall import compile_dir
from tempfile import mkdtemp

from benchmarks.rig import Figure, expect, medians, timed, within_ratio
from benchmarks.seat import sit_down
from companion.store.folder import CHECKOUT
from tests.server_process import serving

GAMES = 5


def save(rig):
    with rig.app(GAMES) as app, rig.floor() as floor:
        bare = floor.phone()

        def insert():
            expect(200, bare.send("/save", {"points": "3 5 15 3"}))

        for kind in ("hearts", "pidro"):
            times = medians(rig.scale.rounds, sit_down(app, kind).save, lambda: timed(insert))
            measure = f"save a hand of {kind.title()} and get the scoreboard"
            yield within_ratio(measure, *times, "the floor", 1.8)


def poll(rig):
    with rig.app(GAMES) as app, rig.floor() as floor:
        seat, bare = sit_down(app, hands=5), floor.phone()
        assert not seat.poll(), "an unchanged game had news"
        times = medians(
            rig.scale.rounds * 5,
            lambda: timed(seat.poll),
            lambda: timed(lambda: expect(204, bare.send("/empty"))),
        )
    yield within_ratio("an unchanged poll", *times, "an empty 204", 2)


def start(rig):
    def until_ready(server):
        took = timed(server.__enter__)
        server.__exit__()
        return took / 1000

    def first_start():
        return until_ready(serving(mkdtemp(dir=rig.scratch), rig.scratch / "app.log"))

    # As an install has it, also where Python is told not to write bytecode.
    compile_dir(CHECKOUT / "companion", quiet=1)
    games = rig.scale.many_games
    samplers = first_start, lambda: until_ready(rig.app(games)), lambda: until_ready(rig.floor())
    first, later, bare = medians(rig.scale.starts, *samplers, warm_up=0)
    for case, took in (("first start", first), (f"with {games:,} games", later)):
        baseline = f"{bare:.2f} s, the floor"
        yield Figure(f"ready to serve, {case}", f"{took:.2f} s", baseline, "2 s", took <= 2)
