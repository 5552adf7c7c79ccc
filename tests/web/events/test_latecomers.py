import pytest

from companion.events.extra_tables import extra_tables
from companion.events.running import entrants, rounds
from companion.exchange.importing.files import read_file
from tests.drivers import pidro, soup
from tests.exchange.clubs import exported
from tests.web.events.organiser import Organiser, texts, twice
from tests.web.events.players import pick, poll, scan


def begun(venue, phone, late, **settings):
    desk = Organiser(venue, phone("host"), **settings)
    desk.event.begin(1)
    desk.form("#add", "/entrants").submit({"text": late})
    return desk


def test_a_late_pair_plays_the_pair_that_had_the_bye(venue, phone):
    desk = begun(venue, phone, "Aino & Liisa", pairs=3)
    (resting,) = desk.event.live.event.rounds[0].byes
    news = poll(pick(phone(), desk.event, resting), desk.home)
    assert texts(desk.page(), "#latecomers .table-number") == ["Table 2"]
    assert twice(desk.step("seat")) == [303, 303]
    (played,) = desk.event.live.event.rounds
    assert (played.tables[1].entrants, played.byes, len(played.tables)) == ((resting, 3), (), 2)
    assert texts(news(), "#headline") == ["Table 2"]
    assert texts(scan(phone(None), desk.event, 2), "#headline") == ["Table 2"]
    venue.play(desk.event.table(1, 2).game_id, *[pidro(1, 8, 13)] * 5)
    wins = {line.entrant: line.wins for line in desk.event.live.standings}
    assert (wins[resting], wins[3]) == (0, 1)
    assert read_file(exported(venue.database, venue.club_id)).bad_events == []


@pytest.mark.parametrize(
    ("field", "late", "seated", "byes"),
    [
        ({"pairs": 4}, "A & B", 0, 0),
        ({"pairs": 3}, "A & B\nC & D", 2, 1),
        ({"players": 13}, "A\nB", 0, 1),
        ({"players": 14}, "A\nB", 4, 0),
        ({"players": 15}, "A", 4, 0),
        ({"players": 15}, "A\nB", 4, 1),
    ],
)
def test_latecomers_get_whole_tables_and_take_as_few_byes_as_can_be(
    venue, phone, field, late, seated, byes
):
    desk = begun(venue, phone, late, **field)
    before = desk.event.live.tables[0]
    assert bool(soup(desk.page()).select("#latecomers")) == bool(seated)
    desk.event.do(rounds.seat_latecomers, 1)
    (played,) = desk.event.live.event.rounds
    assert list(played.tables[: len(before)]) == before
    assert sum(len(table.entrants) for table in played.tables[len(before) :]) == seated
    assert len(played.byes) == byes


def test_a_round_robin_with_a_latecomer_still_has_everyone_meet_once(venue, phone):
    desk = begun(venue, phone, "A & B", pairs=5, system="round_robin")
    desk.step("seat").submit()
    desk.event.finish(1)
    for number in range(2, 6):
        desk.event.begin(number)
        desk.event.finish(number)
    live = desk.event.live
    assert (live.over, list(live.event.meetings().values())) == (True, [1] * 15)


def test_a_player_who_is_still_at_a_table_gets_no_second_one(venue, phone):
    desk = Organiser(venue, phone("host"), pairs=3).event
    desk.begin(1)
    leaving = desk.table(1).entrants[0]
    desk.do(entrants.withdraw, desk.ids[leaving])
    desk.do(entrants.paste_entrants, f"North {leaving} & Gun")
    assert extra_tables(desk.live.event) == []


def test_an_old_page_seats_nobody_whom_it_didnt_show_nor_anyone_in_a_closed_round(venue, phone):
    desk = begun(venue, phone, "A & B", pairs=3)
    form = desk.step("seat")
    desk.event.do(entrants.paste_entrants, "C & D")
    assert form.submit().status_code == 409
    form = desk.step("seat")
    desk.event.finish(1)
    form.submit()
    assert len(desk.event.live.tables[0]) == 1
