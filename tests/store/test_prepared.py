from datetime import UTC, datetime, timedelta, timezone

import pytest
from sqlalchemy import bindparam, func, insert, select, update
from sqlalchemy.exc import IntegrityError, OperationalError

from companion.store.models import Change, Game, Player
from companion.store.names import names_by_id
from companion.store.prepared import run_prepared

ADD_LINE = insert(Change)
VERSION = select(Game.version).where(Game.id == bindparam("id"))


@pytest.fixture
def line(venue):
    at = datetime(2026, 3, 14, 21, 30, tzinfo=timezone(timedelta(hours=2)))
    who = {"who": "Åke 100% 'O' ?", "phone": "", "action": "bid", "row_id": None}
    what = {"before": None, "after": {"note": "ä %s"}}
    return {"game_id": venue.start(), "version": 70, "at": at, **who, **what}


def test_values_are_stored_as_sqlalchemy_would_store_them(database, line):
    with database.writing() as db:
        assert run_prepared(db, ADD_LINE, line) == []
    with database.session() as db:
        stored = db.scalars(select(Change).filter_by(version=70).where(Change.before.is_(None)))
        (stored,) = stored.all()
        assert {name: getattr(stored, name) for name in line} == line
        assert stored.at == datetime(2026, 3, 14, 19, 30, tzinfo=UTC)


def test_it_is_part_of_the_sessions_transaction(database, venue):
    game = {"id": venue.start()}
    bump = update(Game).where(Game.id == bindparam("game")).values(version=Game.version + 5)
    with database.session(writing=True) as db:
        [(before,)] = run_prepared(db, VERSION, game)
        run_prepared(db, bump, {"game": game["id"]})
        assert run_prepared(db, VERSION, game) == [[before + 5]]
    with database.session() as db:
        assert run_prepared(db, VERSION, game) == [[before]]


def test_a_column_that_is_left_to_its_default_is_an_error(database, line):
    del line["at"]
    with pytest.raises(KeyError, match="at"), database.writing() as db:
        run_prepared(db, ADD_LINE, line)


def test_a_failure_is_sqlalchemys_own_kind_and_quotes_no_values(database, line):
    with pytest.raises(IntegrityError) as raised, database.writing() as db:
        run_prepared(db, ADD_LINE, line | {"game_id": "gone"})
    assert "Åke" not in str(raised.value)


def test_a_connection_that_postgresql_has_ended_is_given_up(database, venue):
    if database.file:
        pytest.skip("about PostgreSQL alone")
    game = {"id": venue.start()}
    with database.session(writing=True) as db, database.session() as other:
        other.scalar(select(func.pg_terminate_backend(db.scalar(func.pg_backend_pid()), 5000)))
        with pytest.raises(OperationalError):
            run_prepared(db, VERSION, game)
    with database.writing() as db:
        assert run_prepared(db, VERSION, game)


@pytest.mark.parametrize("count", [0, 1, 8, 9])
def test_names_are_found_for_a_table_and_for_more_than_fit_one(database, venue, count):
    with database.writing() as db:
        players = [Player(club_id=venue.club_id, name=f"Aino {each}") for each in range(10)]
        db.add_all(players)
        db.flush()
        wanted = {player.id: player.name for player in players[:count]}
        assert names_by_id(db, [None, *wanted, *wanted]) == wanted
