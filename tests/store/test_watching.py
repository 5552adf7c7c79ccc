import threading
from contextlib import closing

import pytest
from sqlalchemy import event, update
from sqlalchemy.exc import OperationalError

from companion.club.links import Role, replace_link
from companion.club.players import refresh_open_tables
from companion.store import watching
from companion.store.database import open_club, open_game
from companion.store.installation import database_of
from companion.store.models import Club
from companion.store.topics import ACCESS, CLUB, GAME, outdated
from companion.store.watching import Watcher
from tests.drivers import Venue, hearts

HAND = hearts(3, 3, 3, 4, queen=0)
SOON = 30


def stamps_of(database, game_id):
    with database.session() as db:
        game = open_game(db, game_id)
        return GAME.stamp(game), CLUB.stamp(game.club), ACCESS.stamp(game.club)


def topics_changed(database, stamps):
    with database.session() as db:
        return {stamp.partition("/")[0] for stamp in outdated(db, stamps)}


@pytest.fixture
def watcher(database):
    watcher = Watcher(database)
    watcher.start()
    yield watcher
    watcher.stop()


@pytest.fixture
def announcements_only(monkeypatch):
    monkeypatch.setattr(watching, "LOOK_EVERY_SECONDS", 10 * SOON)


def test_a_hand_outdates_its_own_game_and_club_and_no_other(database, venue):
    games = venue.start(), venue.start("pidro"), Venue(database).start()
    played, next_door, elsewhere = (stamps_of(database, game) for game in games)
    assert topics_changed(database, [*played, *next_door, *elsewhere]) == set()
    venue.play(games[0], HAND)
    assert topics_changed(database, played) == {"game", "club"}
    assert topics_changed(database, next_door) == {"club"}
    assert topics_changed(database, elsewhere) == set()


@pytest.mark.parametrize(
    ("change", "topics"),
    [
        (refresh_open_tables, {"game", "club"}),
        (lambda db, club: replace_link(club, Role.WATCH, None), {"access", "club"}),
        (lambda db, club: db.execute(update(Club).values(hidden=True)), {"access", "club"}),
        (lambda db, club: db.rollback(), set()),
    ],
)
def test_any_kind_of_write_is_seen(database, venue, change, topics):
    stamps = stamps_of(database, venue.start())
    with database.writing() as db:
        change(db, open_club(db, venue.club_id))
    assert topics_changed(database, stamps) == topics


def test_a_commit_wakes_those_who_wait_on_it(announcements_only, watcher, database, venue):
    games = venue.start(), venue.start("pidro")
    woken, left = threading.Event(), threading.Event()
    with (
        watcher.watching(stamps_of(database, games[1])[:1], watcher.writes, left.set),
        watcher.watching(stamps_of(database, games[0])[:1], watcher.writes, woken.set),
    ):
        venue.play(games[0], HAND)
        assert woken.wait(SOON)
        assert not left.is_set()


def test_a_change_just_before_the_wait_is_not_lost(announcements_only, watcher, database, venue):
    game, woken = venue.start(), threading.Event()
    writes, stamps = watcher.writes, stamps_of(database, game)
    venue.play(game, HAND)
    with watcher.watching(stamps, writes, woken.set):
        assert woken.wait(SOON)


def test_another_process_is_heard_on_postgresql_and_looked_for_on_sqlite(
    installation, venue, request
):
    if not installation.database.file:
        request.getfixturevalue("announcements_only")
    game, watcher = venue.start(), request.getfixturevalue("watcher")
    with closing(database_of(installation.folder)) as venue.database:
        for _ in range(3):
            woken, writes = threading.Event(), watcher.writes
            with watcher.watching(stamps_of(venue.database, game), writes, woken.set):
                venue.play(game, HAND)
                assert woken.wait(SOON)


def test_the_watcher_outlasts_a_database_that_is_out_of_reach(watcher, database, venue, caplog):
    game, failed, woken = venue.start(), threading.Event(), threading.Event()
    stamps = stamps_of(database, game)

    @event.listens_for(database.engine, "before_cursor_execute")
    def refuse(*_):
        if threading.current_thread().name == "watcher" and not failed.is_set():
            failed.set()
            raise OperationalError(None, None, OSError("connection refused"))

    with watcher.watching(stamps, watcher.writes, woken.set):
        assert failed.wait(SOON)
        venue.play(game, HAND)
        assert woken.wait(SOON)
    assert caplog.text == ""
