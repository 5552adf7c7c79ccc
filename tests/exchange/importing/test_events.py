import json

import pytest
from sqlalchemy import select

from companion.events.running import clock, entrants, slips
from companion.events.running.versions import event_version
from companion.exchange.importing.choices import Choices
from companion.exchange.importing.files import read_file
from companion.exchange.importing.preview import preview_of
from companion.exchange.importing.undo import undo_import
from companion.scoring.log import Actor
from companion.store.events import ClubEvent, TableCode
from companion.store.models import Club
from tests.drivers import Venue, pidro
from tests.events.desk import Desk
from tests.exchange.clubs import bring, exported


@pytest.fixture
def desk(database):
    """In another club."""
    desk = Desk(Venue(database), pairs=4, length=3, minutes=30)
    desk.begin(1)
    desk.do(clock.start_clock, 1)
    return desk


def file_of(venue):
    return exported(venue.database, venue.club_id)


def event_of(venue):
    (event,) = json.loads(file_of(venue))["events"]
    del event["stored"]["id"]
    return event


def version_and_codes(venue):
    with venue.database.session() as db:
        event_id = db.scalars(select(ClubEvent.id).filter_by(club_id=venue.club_id)).one()
        codes = db.scalars(select(TableCode.code).filter_by(event_id=event_id))
        return event_version(db, event_id), set(codes)


def play_on(desk):
    desk.venue.play(desk.table(1).game_id, *[pidro(0, 8, 13)] * 5)
    desk.finish(1)
    desk.do(entrants.paste_entrants, "Ulla & Sten\nGun & Kaj")
    desk.begin(2)


def test_an_event_that_has_gone_further_is_carried_on_and_that_can_be_undone(venue, desk):
    older = file_of(desk.venue)
    bring(venue, older)
    before, (version, codes) = event_of(venue), version_and_codes(venue)
    play_on(desk)
    done = bring(venue, file_of(desk.venue))
    later, same_codes = version_and_codes(venue)
    assert event_of(venue) == event_of(desk.venue)
    assert (later > version, codes <= same_codes) == (True, True)
    assert [bring(venue, file).import_id for file in (older, file_of(desk.venue))] == [None] * 2
    undo_import(venue.database, venue.club_id, done.import_id, Actor())
    assert (event_of(venue), version_and_codes(venue)[0] > later) == (before, True)


def test_an_event_that_has_gone_another_way_stays_and_is_named(venue, desk):
    bring(venue, file_of(desk.venue))
    with venue.database.writing() as db:
        ours = db.scalars(select(ClubEvent).filter_by(club_id=venue.club_id)).one()
        slips.enter_slip(db, ours, Actor(), 1, 2, (1, 70))
    before = event_of(venue)
    play_on(desk)
    with venue.database.session() as db:
        contents = read_file(file_of(desk.venue))
        preview = preview_of(db, db.get(Club, venue.club_id), contents, Choices())
    assert (preview.events_further, preview.events_aside) == ([], ["Cup"])
    bring(venue, file_of(desk.venue))
    assert len(event_of(venue)["rounds"]) == len(before["rounds"])
