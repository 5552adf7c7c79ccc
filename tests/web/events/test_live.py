from companion.events.running.clock import start_clock
from companion.store.events import ClubEvent
from companion.web.core.transaction import db
from companion.web.events.live import desk_mark, event_mark
from tests.drivers import pidro
from tests.events.desk import Desk


def marks(app, desk):
    with app.test_request_context():
        event = db().get(ClubEvent, desk.id)
        return desk_mark(event), event_mark(event)


def test_a_hand_changes_the_events_mark_and_not_the_desks(app, venue):
    desk = Desk(venue, pairs=4, minutes=30)
    desk.begin(1)
    before = marks(app, desk)
    venue.play(desk.table(1).game_id, pidro(0, 7, 9))
    scored = marks(app, desk)
    assert scored[0] == before[0]
    assert scored[1] != before[1]
    desk.do(start_clock, 1)
    assert set(marks(app, desk)).isdisjoint(scored)
