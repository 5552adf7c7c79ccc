"""Made-up events, played through with no database."""

from dataclasses import replace
from random import Random

from companion.events.draw import next_round
from companion.events.event import Entrant, Event, Round, Stage, System
from companion.events.results import from_slip
from companion.games.registry import set_up


def blank(system, count, length, seed=1, changes=None, **settings):
    """`changes` has some entrants' own fields, by their numbers."""
    system = System(system)
    entrants = tuple(
        Entrant((f"A{n}", f"B{n}")[: system.players_each], **(changes or {}).get(n, {}))
        for n in range(count)
    )
    ruleset = set_up("hearts" if system is System.ROTATION else "pidro")
    return Event("Cup", ruleset, system, length, seed, entrants, **settings)


def with_round(event, *slips, byes=(), final=False):
    """A slip is each entrant's total, by its number."""
    tables = (from_slip(event.ruleset, tuple(slip), tuple(slip.values())) for slip in slips)
    return replace(event, rounds=(*event.rounds, Round(tuple(tables), byes, final, Stage.CLOSED)))


def with_results(event, drawn):
    random = Random(event.seed + event.coming)
    totals = (random.sample(range(70), len(table.entrants)) for table in drawn.tables)
    slips = (dict(zip(t.entrants, next(totals), strict=True)) for t in drawn.tables)
    return with_round(event, *slips, byes=drawn.byes, final=drawn.final)


def draws(event):
    """Each draw, with the event as it stood before."""
    while drawn := next_round(event):
        yield event, drawn
        event = with_results(event, drawn)


def played_out(event):
    *_earlier, (event, drawn) = draws(event)
    return with_results(event, drawn)
