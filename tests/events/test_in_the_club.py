"""Where events meet the rest: exports, imports, merges, deletions and the table's own screens."""

import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.club.following import whereabouts
from companion.club.merging import merge_players
from companion.club.next_game import start_rematch
from companion.club.nights import night_on
from companion.club.past_nights import move_game
from companion.club.players import Roster
from companion.club.reseating import reorder
from companion.events.running import clock, entrants, slips
from companion.events.running.drawing import draw_round
from companion.events.running.loading import load_event
from companion.events.running.stored import events_of
from companion.exchange.event_json import event_json
from companion.exchange.importing.files import read_file
from companion.exchange.importing.storing import import_as_club
from companion.exchange.importing.undo import undo_import
from companion.limits import Refusal
from companion.scoring.commands import Ticket
from companion.scoring.log import Actor
from companion.scoring.table import table_of
from companion.store.database import Database
from companion.store.hidden import discard_hidden
from companion.store.models import Club, Game
from companion.store.salvaging import salvage
from tests.drivers import Venue, pidro
from tests.events.desk import Desk
from tests.events.test_record import cup, record
from tests.exchange.clubs import bring, everything, exported

WON = [pidro(0, 8, 13)] * 5


@pytest.fixture
def desk(venue):
    """In its second round, with something of everything."""
    desk = Desk(venue, pairs=7, length=2, final=2, minutes=30, dates=(date(2026, 1, 9),))
    desk.do(entrants.paste_entrants, "Never 1: Ulla & Sten", here=False)
    desk.begin(1)
    venue.play(desk.table(1).game_id, *WON)
    venue.play(desk.table(1, 2).game_id, WON[0])
    desk.do(slips.end_as_it_stands, 1, 2)
    desk.do(slips.enter_slip, 1, 3, (62, 66), desk.ids[desk.table(1, 3).entrants[0]])
    desk.close(1)
    desk.do(entrants.withdraw, desk.ids[0])
    desk.do(entrants.paste_entrants, "North 0 & Gun")
    desk.do(entrants.substitute, desk.ids[1], desk.live.event.entrants[1].players[0], "Kaj")
    desk.begin(2)
    desk.do(clock.start_clock, 2)
    venue.play(desk.table(2).game_id, WON[0])
    return desk


def events_in(database, club_id, **which):
    with database.session() as db:
        return [load_event(db, each) for each in events_of(db, db.get(Club, club_id), **which)]


def without_id(data):
    (event,) = json.loads(data)["events"]
    del event["stored"]["id"]
    return event


@pytest.mark.parametrize("to_the_final", [False, True])
def test_an_event_travels_whole(venue, database, desk, to_the_final):
    if to_the_final:
        desk.finish(2)
        desk.do(draw_round, 3)
    data = exported(database, venue.club_id)
    contents = read_file(data)
    checked = [line["entrant"] for line in event_json(contents.events[0])["standings"]]
    assert (checked, contents.warnings) == (
        [*(each.entrant for each in desk.live.standings), 7],
        (),
    )
    club = import_as_club(database, contents, "f").club
    (copy,) = events_in(database, club.id)
    assert (copy.standings, copy.titles) == (desk.live.standings, desk.live.titles)
    assert without_id(exported(database, club.id)) == without_id(data)
    assert bring(venue, data).import_id is None


def test_an_import_comes_once_and_its_undo_leaves_nothing(venue, database):
    before = everything(database)
    done = bring(venue, record(cup()))
    assert bring(venue, record(cup())).import_id is None
    (live,) = events_in(database, venue.club_id)
    assert live.titles[live.standings[1].entrant] == "Ulla & Sten"
    undo_import(database, venue.club_id, done.import_id, Actor())
    assert everything(database) == before


def test_an_undo_keeps_an_event_that_has_gone_on_restorable(venue, database):
    done = bring(venue, record(cup()))
    with database.writing() as db:
        draw_round(db, events_of(db, db.get(Club, venue.club_id))[0], 2)
    undo_import(database, venue.club_id, done.import_id, Actor())
    (live,) = events_in(database, venue.club_id, deleted=True)
    assert (len(live.event.rounds), live.titles[2]) == (2, "Ulla & Sten")


def test_the_command_imports_nothing_if_an_event_is_wrong(blank_folder, tmp_path):
    (tmp_path / "f.json").write_bytes(record(cup(byes=[9])))
    result = CliRunner().invoke(main, ["import", str(tmp_path / "f.json"), "--data", blank_folder])
    assert (result.exit_code, "events[0].rounds[0].byes" in result.stderr) == (1, True)


def test_a_merged_player_stays_entered_and_two_entered_cant_be_one(desk):
    def merge(db, stored, duplicate, kept):
        roster = Roster(db, stored.club)
        players = roster.find(duplicate), roster.enrol(kept)
        db.flush()
        merge_players(db, stored.club, Actor(), *players)

    desk.do(merge, "Kaj", "Kai")
    assert desk.live.titles[1] == "Kai & South 1"
    with pytest.raises(Refusal, match="both in “Cup”"):
        desk.do(merge, "Kai", "North 1")


def test_a_result_stays_with_its_players_when_the_game_is_reseated_or_moved(desk):
    table = desk.table(1)

    def change(db):
        game = db.get(Game, table.game_id)
        reorder(db, game, Actor(), Ticket("key", game.version), (1, 2, 3, 0), "players")
        move_game(db, game, Actor(), night_on(db, game.club, date(2026, 1, 2)))

    desk.do(change)
    assert (desk.venue.sheet(table.game_id).totals, desk.table(1)) == ((5, 65), table)


def test_a_deleted_game_has_no_result_until_it_is_restored(desk, phone):
    table, host = desk.table(1), phone("host")
    host.post(f"/g/{table.game_id}/delete")
    assert (desk.table(1).winners, desk.table(1).game_id) == ((), None)
    assert read_file(exported(desk.venue.database, desk.venue.club_id)).bad_events == []
    host.post(f"/g/{table.game_id}/restore")
    assert desk.table(1) == table


def test_a_phone_follows_its_player_to_the_next_round_past_a_friendly_rematch(venue):
    desk = Desk(venue, pairs=4)
    desk.begin(1)
    table = desk.table(1)
    venue.play(table.game_id, *WON)
    desk.do(lambda db: start_rematch(db, db.get(Game, table.game_id), Actor()))
    desk.finish(1)
    desk.begin(2)
    me = desk.live.event.entrants[table.entrants[0]].players[0]
    onward = desk.do(
        lambda db: whereabouts(db, table_of(db, db.get(Game, table.game_id)), me).onward
    )
    assert onward.id == desk.table(2).game_id


def test_a_deleted_club_takes_its_events_along(database):
    before, desk = everything(database), Desk(Venue(database), pairs=2)
    desk.begin(1)
    desk.do(lambda stored: setattr(stored.club, "hidden", True))
    discard_hidden(database)
    assert everything(database) == before


@pytest.mark.sqlite
def test_a_salvaged_event_outlives_a_lost_game(desk, database, tmp_path):
    lost, kept = desk.table(1), desk.table(1, 2)
    with closing(sqlite3.connect(database.file)) as connection, connection:
        connection.execute("DELETE FROM games WHERE id = ?", (lost.game_id,))
    salvage(database.file, tmp_path / "salvaged")
    with closing(Database.in_file(tmp_path / "salvaged")) as salvaged:
        (live,) = events_in(salvaged, desk.venue.club_id)
    assert (live.tables[0][0].winners, live.tables[0][1]) == ((), kept)
