"""How long an event's draw takes, early and late, and how long a big one takes to load."""

import time
from contextlib import closing

from benchmarks.rig import Figure, medians, timed
from companion.events.draw import next_round
from companion.store.installation import open_installation
from tests.drivers import Venue, pidro
from tests.events.desk import Desk
from tests.events.playing import blank, with_results


def draws(rig):
    pairs = 200 if rig.scale.huge_files else 20
    late = {0: {"joined": 2}, 1: {"left": 3}}
    events = {
        f"Monrad, {pairs} pairs": blank("swiss", pairs, pairs // 5),
        f"round robin, {pairs} pairs, one late": blank("round_robin", pairs, 10, changes=late),
        f"rotation, {2 * pairs} players": blank("rotation", 2 * pairs, 10),
        "rotation, 23 players": blank("rotation", 23, 8 if rig.scale.huge_files else 2),
    }
    for name, event in events.items():
        times = []
        for _ in range(event.length):
            began = time.process_time()
            drawn = next_round(event)
            times.append(time.process_time() - began)
            event = with_results(event, drawn)
        measure, slowest = f"the slowest of {event.length} draws: {name}", max(times)
        yield Figure(measure, f"{slowest:.2f} s", f"{times[0]:.2f} s, round 1", "2 s", slowest < 2)


def loading(rig):
    tables = 4 * rig.scale.tables
    with closing(open_installation(rig.scratch / "event").database) as database:
        desk = Desk(Venue(database), pairs=2 * tables, length=5)
        for number in range(1, 6):
            publishing = timed(desk.begin, number)
            games = [table.game_id for table in desk.live.tables[-1]]
            for game_id in games:
                desk.venue.play(game_id, *[pidro(0, 8, 9)] * (7 if number < 5 else 4))
            if number < 5:
                desk.close(number)
        yield Figure(f"drawing and publishing round 5 for {tables} tables", f"{publishing:.0f} ms")
        waiting = iter(games * 2)

        def after_a_hand():
            desk.venue.play(next(waiting), pidro(1, 6, 7))
            return timed(lambda: desk.live.standings)

        (took,) = medians(tables // 4, after_a_hand)
        measure = f"loading and ranking {tables} live tables in round 5, after a hand"
        yield Figure(measure, f"{took:.0f} ms", "", "under 50 ms", took < 50)
