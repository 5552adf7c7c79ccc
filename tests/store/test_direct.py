import pytest
from sqlalchemy import bindparam, inspect, select

from companion.store.database import open_game
from companion.store.direct import load_now
from companion.store.models import Club, Game, GameRow, Night
from tests.drivers import pidro


@pytest.fixture
def game(venue):
    return venue.start("pidro", ("Åke", None, "Eero", None), [pidro(0, 6, 8), pidro(1, 7, 3)])


def columns_of(stored):
    return {
        each.key: repr(each.value)
        for each in inspect(stored).attrs
        if each.key in stored.__table__.c
    }


@pytest.mark.parametrize("model", [Club, Night, Game, GameRow])
def test_an_object_has_all_that_the_orm_would_give_it(database, game, model):
    every = select(model).where(model.id != bindparam("id")).order_by(model.id)
    with database.session() as db, database.session() as other:
        loaded = [columns_of(each) for (each,) in load_now(db, every, id="")]
        assert loaded
        assert loaded == [columns_of(each) for each in other.scalars(every, {"id": ""})]


def test_an_opened_game_is_the_sessions_own_and_what_is_done_to_it_is_saved(database, game):
    with database.writing() as db:
        club = db.scalar(select(Club))
        club.name = "Kerho"
        opened = open_game(db, game)
        assert (opened.club, opened.night.club, db.get(Game, game)) == (club, club, opened)
        assert not db.dirty
        opened.set_aside, opened.night.title, opened.rows[1].note = True, "Final", "misdeal"
        assert open_game(db, game) is opened
    with database.session() as db:
        opened = open_game(db, game)
        assert (opened.club.name, opened.night.title, opened.set_aside) == ("Kerho", "Final", True)
        assert [row.note for row in opened.rows] == ["", "misdeal"]


def test_a_game_that_is_not_there_is_none(database, game):
    with database.writing() as db:
        assert open_game(db, "0" * 16) is None
