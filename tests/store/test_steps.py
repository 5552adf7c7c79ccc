from types import SimpleNamespace

import pytest

from companion.store import steps


@pytest.mark.sqlite
def test_a_job_takes_longer_steps_only_until_somebody_plays(database, venue, monkeypatch):
    clock = SimpleNamespace(now=0.0, sleep=lambda _seconds: None)
    clock.monotonic = lambda: clock.now
    monkeypatch.setattr(steps, "time", clock)
    monkeypatch.setattr(steps, "_pace", steps._Pace())

    def longest_step():
        held = {}

        def work(db, seconds):
            clock.now += seconds
            held[db] = held.get(db, 0) + seconds

        steps.in_steps(database, venue.club_id, work, [1 / 16] * 40)
        return max(held.values())

    assert longest_step() == 10 / 16
    venue.start()
    assert longest_step() == 3 / 16
