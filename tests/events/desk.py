"""An event in a club, with each step in a transaction of its own."""

import inspect

from companion.events.event import System
from companion.events.running.drawing import draw_round
from companion.events.running.entrants import paste_entrants
from companion.events.running.loading import load_event
from companion.events.running.rounds import close_round, publish_round
from companion.events.running.settings import Settings, create_event
from companion.events.running.slips import enter_slip
from companion.events.running.stored import find_event
from companion.games.registry import set_up
from companion.scoring.log import Actor
from companion.store.database import open_club


class Desk:
    """Pair 3 is North 3 and South 3, and single players are Player 0 and so on."""

    def __init__(self, venue, pairs=0, players=0, system="swiss", **settings):
        self.venue = venue
        kind, system = ("hearts", "rotation") if players else ("pidro", system)
        self.settings = Settings("Cup", set_up(kind), System(system), **settings)
        with venue.database.writing() as db:
            stored = create_event(db, open_club(db, venue.club_id), self.settings)
            self.id, stored.seed = stored.id, 5
        lines = [f"North {n} & South {n}" for n in range(pairs)]
        self.ids = self.do(
            paste_entrants, "\n".join(lines + [f"Player {n}" for n in range(players)])
        )

    def do(self, function, *arguments, **options):
        """Supplies whichever of `db`, `stored` and `actor` the function takes."""
        with self.venue.database.writing() as db:
            stored = find_event(db, open_club(db, self.venue.club_id), self.id)
            known = {"db": db, "stored": stored, "actor": Actor()}
            given = [
                known[name] for name in inspect.signature(function).parameters if name in known
            ]
            return function(*given, *arguments, **options)

    @property
    def live(self):
        with self.venue.database.session() as db:
            return load_event(db, find_event(db, open_club(db, self.venue.club_id), self.id))

    def table(self, number, at=1):
        return self.live.tables[number - 1][at - 1]

    def begin(self, number):
        self.do(draw_round, number)
        self.do(publish_round, number)

    def close(self, number):
        self.do(close_round, number)

    def finish(self, number):
        """Gives each undecided table to its first entrant, and closes the round."""
        for at, table in enumerate(self.live.tables[number - 1], 1):
            if not table.winners:
                totals = (63, 10 + at % 50) if len(table.entrants) == 2 else (10, 20, 30, 44)
                self.do(enter_slip, number, at, totals)
        self.close(number)
