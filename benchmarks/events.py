"""How long an event's draw takes, early and late, and how long a big one takes to show."""

import time
from contextlib import closing
from itertools import cycle

from benchmarks.rig import Figure, medians, timed
from companion.events.draw import next_round
from companion.events.running.clock import start_clock
from companion.store.installation import open_installation
from companion.web.app import create_app
from tests.drivers import Phone, Venue, pidro
from tests.events.desk import Desk
from tests.events.playing import blank, with_results
from tests.web.events.players import event_path, pick, poll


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
    installation = open_installation(rig.scratch / "event")
    with closing(installation.database) as database:
        desk = Desk(Venue(database), pairs=2 * tables, length=5, minutes=30)
        for number in range(1, 6):
            publishing = timed(desk.begin, number)
            games = [table.game_id for table in desk.live.tables[-1]]
            for game_id in games:
                desk.venue.play(game_id, *[pidro(0, 8, 9)] * (7 if number < 5 else 4))
            if number < 5:
                desk.close(number)
        yield Figure(f"drawing and publishing round 5 for {tables} tables", f"{publishing:.0f} ms")
        waiting = cycle(games)

        def after_a_hand():
            desk.venue.play(next(waiting), pidro(1, 6, 7))
            return timed(lambda: desk.live.standings)

        (took,) = medians(tables // 4, after_a_hand)
        measure = f"loading and ranking {tables} live tables in round 5, after a hand"
        yield Figure(measure, f"{took:.0f} ms", "", "under 50 ms", took < 50)
        yield from _screens(create_app(installation), desk, tables, waiting)


def _screens(app, desk, tables, waiting):
    viewer = Phone(app)
    viewer.get(desk.venue.links["watch"])
    desk.do(start_clock, 5)
    pick(viewer, desk, desk.table(5, tables).entrants[0])
    hall = poll(viewer, f"{event_path(desk)}/hall", "#screen")
    phone = poll(viewer, event_path(desk))
    own = desk.table(5, tables).game_id
    elsewhere = (game_id for game_id in waiting if game_id != own)

    def answered(ask, status):
        began = time.process_time()
        assert ask().status_code == status
        return 1000 * (time.process_time() - began)

    def after_a_hand():
        desk.venue.play(next(elsewhere), pidro(1, 6, 7))
        return answered(hall, 200)

    took, quiet, drawn = medians(
        tables // 4,
        after_a_hand,
        lambda: answered(phone, 204),
        lambda: answered(lambda: viewer.get(event_path(desk)), 200),
    )
    measure = f"the hall's screen with {tables} live tables in round 5, after a hand"
    yield Figure(measure, f"{took:.0f} ms", "", "100 ms", took <= 100)
    yield Figure("a player's phone in that hall, asking when it has no news", f"{quiet:.1f} ms")
    yield Figure("a player's phone in that hall, opening the event", f"{drawn:.1f} ms")
