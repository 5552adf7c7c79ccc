"""How long an event's draw takes, early and late."""

import time

from benchmarks.rig import Figure
from companion.events.draw import next_round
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
