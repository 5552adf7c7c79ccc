import pytest

from companion.events.running.clock import start_clock
from companion.events.running.slips import enter_slip
from companion.web.events.hall import paged
from tests.drivers import pidro, soup
from tests.events.desk import Desk
from tests.web.events.players import event_path, poll, text_of


def hall(phone, desk):
    return phone("watch").get(f"{event_path(desk)}/hall")


def test_it_shows_who_has_come_the_seating_the_scores_and_at_last_the_podium(phone, venue):
    desk = Desk(venue, pairs=5, length=1, minutes=20)
    assert len(soup(hall(phone, desk)).select("#names li")) == 5
    ask = poll(phone("watch"), f"{event_path(desk)}/hall", "#screen")
    assert ask().status_code == 204
    desk.begin(1)
    one, other = (desk.live.titles[each] for each in desk.table(1).entrants)
    assert text_of(ask(), "#table-1") == f"1 {one} {other}"
    assert text_of(ask(), "footer").startswith("Sitting out: North")
    venue.play(desk.table(1).game_id, pidro(0, 7, 9))
    desk.do(enter_slip, 1, 2, (63, 20))
    assert text_of(ask(), "#table-1") == f"1 {one} 9 {other} 5"
    assert len(soup(ask()).select("#ranking li")) == 5
    desk.finish(1)
    assert len(soup(ask()).select(".podium li")) == 3


def test_a_big_hall_is_seated_by_name_until_the_clock_starts(phone, venue):
    desk = Desk(venue, pairs=27, minutes=20)
    desk.begin(1)
    played = desk.live.event.rounds[0]
    shown = [each.get_text(" ", True) for each in soup(hall(phone, desk)).select("#names li")]
    assert shown == [f"North {n} & South {n} {played.table_of(n) or 'Bye'}" for n in range(27)]
    desk.do(start_clock, 1)
    leaves = soup(hall(phone, desk)).select("#tables .leaf")
    assert [len(leaf.select(".match")) for leaf in leaves] == [5, 5, 3]


@pytest.mark.parametrize("count", [0, 1, 4, 5, 12, 13, 128])
def test_pages_hold_everything_once_and_each_fits_its_grid(count):
    pages = paged(range(count), ((1, 4), (2, 6)))
    assert [each for leaf in pages.leaves for each in leaf] == [*range(count)]
    assert all(len(leaf) <= pages.columns * pages.rows for leaf in pages.leaves)
