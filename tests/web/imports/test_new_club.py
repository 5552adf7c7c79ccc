import io
import json
import shutil
from contextlib import closing
from datetime import date

import pytest
from sqlalchemy import select

from companion.club.players import Roster, rename_player
from companion.store.installation import open_installation
from companion.store.models import Club, Game, Night
from companion.web.app import create_app
from companion.web.home.owner import start_path
from tests.drivers import Phone, Venue, pidro, soup, words
from tests.events.desk import Desk
from tests.exchange.clubs import exported
from tests.exchange.test_round_trip import STEPS, TABLES, live_through
from tests.web.imports.steps import SHEET, accept, stored


@pytest.fixture
def visitor(app):
    return Phone(app)


@pytest.fixture(scope="module")
def file(tmp_path_factory, empty_database):
    """From another installation, with something of everything."""
    folder = tmp_path_factory.mktemp("old")
    shutil.copy(empty_database, folder)
    with closing(open_installation(folder).database) as database:
        old, steps = Venue(database), [(step, n, "x") for n, step in enumerate(STEPS[4:])]
        live_through(old, [(TABLES[2], 1, steps), (TABLES[3], 2, steps[:4])], ["Mökki", "Snow"])
        desk = Desk(old, pairs=4)
        desk.begin(1)
        old.play(desk.table(1).game_id, pidro(0, 8, 13))
        with database.writing() as db:
            club = db.get(Club, old.club_id)
            club.time_zone, club.guest_names = "Asia/Tokyo", ["Vieras"]
            for night in db.scalars(select(Night)):
                night.notes = f"Notes of {night.date}"
            rename_player(db, club, Roster(db, club).find("Eero"), "Eero K")
            Roster(db, club).find("Åsa").colour = 9
        return exported(database, old.club_id)


def send(by, data, page="/import", **fields):
    sent = {"file": (io.BytesIO(data), "club.json"), **fields}
    return by.form(page, "#upload").submit(sent, follow_redirects=True)


def clubs(database):
    with database.session() as db:
        return db.scalars(select(Club)).all()


@pytest.mark.parametrize("path", ["/", "/clubs", "/new", "/start"])
def test_it_is_offered_wherever_a_club_may_be_made(visitor, installation, path):
    visitor.get(start_path(installation))
    assert soup(visitor.get(path)).select_one("#bring-in")["href"] == "/import"


def test_it_is_neither_offered_nor_taken_where_no_club_may_be_made(installation, monkeypatch):
    monkeypatch.setenv("COMPANION_NEW_CLUBS", "no")
    visitor = Phone(create_app(installation))
    assert not soup(visitor.get("/")).select("#bring-in")
    assert "can't be started" in words(visitor.post("/import/paste", {"text": SHEET}))
    assert clubs(installation.database) == []


def test_a_club_moves_whole_through_the_screens(visitor, database, file):
    page = send(visitor, file, time_zone="Europe/Paris")
    assert "Mökki Asia/Tokyo" in words(page)
    assert "new links" in words(accept(visitor, page))
    (club,) = clubs(database)
    assert visitor.get(f"/c/{club.id}/export.json").data == file
    assert all(json.loads(file)["club"].values())


def test_old_scores_make_a_club_on_the_visitors_clock(visitor, database):
    form = visitor.form("/import", "#paste")
    page = form.submit({"text": SHEET, "time_zone": "Asia/Tokyo"}, follow_redirects=True)
    assert "1 game imported" in words(accept(visitor, page))
    assert [club.time_zone for club in clubs(database)] == ["Asia/Tokyo"]


def test_a_wrong_file_and_a_second_tap_make_no_second_club(visitor, database):
    assert visitor.form("/import", "#upload").submit().status_code == 422
    assert clubs(database) == []
    assert send(visitor, b"milk\nbread").status_code == 422
    form = visitor.form("/import", "#paste")
    pages = [form.submit({"text": SHEET}, follow_redirects=True) for _tap in range(2)]
    accept(visitor, pages[1])
    assert len(clubs(database)) == 1


def test_a_host_brings_a_second_club_in_beside_their_first(host, venue, file):
    venue.start()
    accept(host, send(host, file))
    assert sorted(club.name for club in clubs(venue.database)) == ["", "Mökki"]


def test_a_false_start_costs_neither_the_name_nor_the_nights_notes(host, venue, file):
    venue.start(date=date(2023, 1, 1)), venue.start(date=date(2024, 3, 1))
    done = accept(host, send(host, file, f"/c/{venue.club_id}/import"))
    assert [(each.name, each.time_zone) for each in clubs(venue.database)] == [
        ("Mökki", "Asia/Tokyo")
    ]
    assert all(stored(venue, Night.notes))
    host.form(done, "#undo").submit()
    assert (stored(venue, Night.notes), len(stored(venue, Game.id))) == (["", ""], 2)
