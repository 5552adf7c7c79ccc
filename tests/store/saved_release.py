"""Saves this release's backup, exports and data folder: `python -m tests.store.saved_release`.

Run it once for each release. The files of earlier releases are never changed.
"""

import sqlite3
from contextlib import closing
from datetime import date
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.club.house_rules import keep_house_rules
from companion.club.rule_notes import add_note
from companion.club.seasons import Term, keep_season
from companion.engine.rows import Row
from companion.events.event import System
from companion.events.running.drawing import draw_round
from companion.events.running.entrants import paste_entrants
from companion.events.running.settings import Settings, create_event
from companion.exchange.exporting.formats import MEDIA_TYPES, export
from companion.exchange.exporting.scope import Scope
from companion.exchange.importing.uploads import keep_upload
from companion.games.pidro.rules.hand import Bid
from companion.scoring.commands import Correct, Declare, Ticket, Undo
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out
from companion.stats.replays import outdate_careers
from companion.stats.results import catch_up
from companion.store.backups import back_up
from companion.store.database import Database, open_club, open_game
from companion.store.sheets import ruleset_of
from companion.store.upgrade import upgrade
from tests.drivers import Venue, hearts, pidro
from tests.exchange.clubs import HANDS, bring, record, written
from tests.store.saved_folder import save_folder

RELEASES = Path(__file__).parent / "releases"
NIGHT = date(2026, 3, 14)
EARLIER_GAME = record(written(*HANDS[:2], date="2025-11-01"))
LIISA = Actor("Liisa", "A1B2")


def play_a_night(database):
    """Leaves a row in every table."""
    venue = Venue(database)
    jack = venue.start(
        rows=[
            hearts(3, 5, 2, 3, queen=2, JD=0),
            hearts(0, 13, 0, 0, queen=1, JD=1),
            {"adjust": [0, 0, 5, 0], "note": "Kurkisti kortteja"},
            {"points": [0, 0, 0, 26], "note": "Revoke"},
            hearts(4, 3, 3, 3, queen=0, JD=3),
        ],
        date=NIGHT,
        diamond="jack",
    )
    pairs = ("Aino", "Åsa", "Liisa", "Väinö")
    venue.start("pidro", pairs, [pidro(0, 8, 13, trump="H")] * 5, NIGHT)
    live = venue.start("pidro", pairs, [pidro(1, 9, 7)], NIGHT)
    bring(venue, EARLIER_GAME)
    keep_upload(database, venue.club_id, "again.json", EARLIER_GAME)

    with database.writing() as db:
        club, game = open_club(db, venue.club_id), open_game(db, jack)
        club.name, game.night.place, game.night.notes = "Mökkikerho", "Cottage", "It snowed."
        corrected = ruleset_of(game).read_hand(hearts(3, 5, 2, 3, queen=3, JD=0))
        carry_out(db, game, Correct(LIISA, game.rows[0].id, 0, Row(corrected)))
        carry_out(db, game, Undo(LIISA, game.rows[-1].id, 0))
        keep_house_rules(db, club, "Cottage rules", ruleset_of(game), as_default=True)
        keep_season(db, club, Term("Spring 2026", date(2026, 1, 1), date(2026, 5, 31)))
        add_note(db, club, "hearts.moon", "The shooter makes the coffee.")
        game = open_game(db, live)
        carry_out(db, game, Declare(LIISA, Ticket("the-saved-bid", game.version), Bid(2, 10)))
        cup = create_event(db, club, Settings("Cottage Cup", ruleset_of(game), System.MONRAD))
        paste_entrants(db, cup, "Aino & Liisa\nÅsa & Väinö")
        draw_round(db, cup, 1)
        catch_up(db, club)
        outdate_careers(db, club.id, "hearts", date.min)
        return {form: export(db, Scope(club), form) for form in MEDIA_TYPES}


def save_release():
    saved = RELEASES / f"{version('companion')}.sqlite3"
    with (
        TemporaryDirectory() as scratch,
        closing(Database.in_file(Path(scratch, "db"))) as database,
    ):
        upgrade(database)
        exports = play_a_night(database)
        back_up(database, saved)
    with closing(sqlite3.connect(saved)) as small:
        small.executescript("PRAGMA page_size = 512; VACUUM")
    for form, content in exports.items():
        saved.with_suffix(f".{form}").write_bytes(content)
    save_folder(saved.with_suffix(""))


if __name__ == "__main__":
    save_release()
