"""Files to import, and everything that a club holds, for comparing."""

import json

from sqlalchemy import select

from companion.exchange.exporting.formats import export
from companion.exchange.exporting.scope import find_scope
from companion.exchange.importing.choices import Choices
from companion.exchange.importing.files import read_file
from companion.exchange.importing.storing import import_into
from companion.scoring.log import Actor
from companion.stats.results import update_statistics
from companion.store.models import Club
from companion.store.schema import metadata
from tests.drivers import FOUR

HANDS = [[3, 5, 15, 3], [13, 4, 4, 5], [0, 26, 26, 26], [1, 2, 3, 20], [6, 14, 6, 0]]
SLIP = [3, 5, 13, 3]


def written(*hands, **fields):
    rows = [{"points": hand} for hand in hands]
    return {"game": "hearts", "players": list(FOUR), "rows": rows, **fields}


def record(*games):
    return json.dumps({"format": 1, "games": games}).encode()


def bring(venue, data, **choices):
    contents = read_file(data)
    done = import_into(venue.database, venue.club_id, contents, Choices(**choices), "f", Actor())
    update_statistics(venue.database, venue.club_id)
    return done


def exported(database, club_id, form="json", separator=None, **part):
    with database.session() as db:
        return export(db, find_scope(db, db.get(Club, club_id), **part), form, separator)


def everything(database, *, but=()):
    """Every row of every table. `but` names the tables and columns to leave out."""
    # Any transaction that holds a club is counted, even one that only clears up.
    but = (*but, "clubs.version")
    with database.session() as db:
        return {
            name: sorted(
                json.dumps(list(row), default=str, sort_keys=True)
                for row in db.execute(select(*(c for c in table.c if str(c) not in but)))
            )
            for name, table in metadata.tables.items()
            if name not in but
        }
