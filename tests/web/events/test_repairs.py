import pytest

from companion.events.running import drawing, rounds, seating
from tests.drivers import pidro, soup, words
from tests.web.events.organiser import Organiser, texts, twice


@pytest.fixture
def desk(venue, phone):
    desk = Organiser(venue, phone("host"), pairs=5)
    desk.event.begin(1)
    return desk


def test_a_slip_sent_twice_is_one_result_and_one_row(venue, desk):
    assert twice(desk.table(), desk.totals(63, "−4")) == [303, 303]
    table = desk.event.table(1)
    assert (table.totals, len(venue.sheet(table.game_id).lines)) == ((63, -4), 1)


def test_a_second_desk_sees_the_first_slip_before_it_may_replace_it(desk):
    late = desk.table()
    desk.table().submit(desk.totals(63, 20))
    page = late.submit(desk.totals(20, 64))
    assert (page.status_code, texts(page, "#so-far b")) == (409, ["63", "20"])
    assert [each["value"] for each in soup(page).select(".total input")] == ["20", "64"]
    desk.host.form(page, "#slip").submit(desk.totals(20, 64))
    assert desk.event.table(1).totals == (20, 64)


def test_a_slip_for_seats_that_have_since_changed_is_not_taken(desk):
    form, totals = desk.table(), desk.totals(63, 20)
    desk.event.do(seating.swap, 1, desk.seated()[0], desk.seated(at=2)[0])
    assert (form.submit(totals).status_code, desk.event.table(1).winners) == (409, ())


def test_a_slip_for_a_round_that_was_taken_back_says_so(desk):
    form, totals = desk.table(), desk.totals(63, 20)
    desk.event.do(rounds.take_back_round, 1)
    assert "Round 1 hasn't been drawn" in words(form.submit(totals, follow_redirects=True))


def test_the_desk_is_asked_who_won_only_when_the_totals_dont_show_it(desk):
    assert soup(desk.page("/rounds/1/tables/1")).select("[name=winner]") == []
    page = desk.table().submit(desk.totals(62, 66))
    assert (page.status_code, len(soup(page).select("[name=winner]"))) == (422, 2)
    desk.table().submit(desk.totals(62, 66) | {"winner": desk.seated()[0]})
    assert desk.event.table(1).winners == desk.event.table(1).entrants[:1]


def test_odd_totals_are_taken_once_vouched_for_but_not_other_odd_ones(venue, phone):
    desk = Organiser(venue, phone("host"), players=4)
    desk.event.begin(1)
    page = desk.table().submit(desk.totals(10, 20, 30, 45))
    vouched = {"vouched": soup(page).select_one("[name=vouched]")["value"]}
    assert desk.table().submit(desk.totals(10, 20, 30, 47) | vouched).status_code == 422
    assert desk.table().submit(desk.totals(10, 20, 30, 45) | vouched).status_code == 303


def test_a_blank_total_is_asked_for(desk):
    assert "even a 0" in words(desk.table().submit(desk.totals(63, "")))


def test_a_game_ends_as_it_stands_and_that_can_be_taken_back(venue, desk):
    venue.play(desk.event.table(1).game_id, pidro(0, 7, 9))
    assert twice(desk.table("#stands"), {"stands": 1}) == [303, 303]
    assert desk.event.table(1).winners == desk.event.table(1).entrants[:1]
    assert twice(desk.table("#clear"), {"clear": 1}) == [303, 303]
    assert (desk.event.table(1).winners, desk.event.table(1).totals) == ((), (9, 5))


def test_a_withdrawal_leads_to_the_walkover_and_can_be_undone(desk):
    leaving, staying = desk.seated()
    page = desk.form("#withdraw", f"/entrants/{leaving}").submit(follow_redirects=True)
    assert twice(desk.host.form(page, "[open] #walkover"), {"walkover": staying}) == [303, 303]
    assert (desk.event.table(1).is_walkover, len(desk.event.live.event.field)) == (True, 4)
    assert twice(desk.form("#here", f"/entrants/{leaving}")) == [303, 303]
    assert len(desk.event.live.event.field) == 5


def test_an_old_result_is_corrected_and_the_round_in_play_stays(desk):
    desk.event.finish(1)
    desk.event.begin(2)
    seats = desk.event.live.tables[1]
    assert desk.table().submit(desk.totals(11, 63)).location.endswith("?round=1")
    assert (desk.event.table(1).totals, desk.event.live.tables[1]) == ((11, 63), seats)


def test_a_late_pair_plays_from_the_next_round(desk):
    assert twice(desk.form("#add", "/entrants"), {"text": "Aino & Liisa"}) == [303, 303]
    assert texts(desk.page("?show=entrants"), ".entrants .tag") == ["From round 2"]


def test_a_substitute_comes_in_once_and_nobody_plays_twice(desk):
    entrant = desk.event.live.event.entrants[0]
    form = desk.form("#substitute", f"/entrants/{entrant.id}")
    page = form.submit({"leaves": entrant.players[0], "comes": "North 1"})
    assert "entered twice" in texts(page, "#comes-error")[0]
    assert twice(form, {"leaves": entrant.players[0], "comes": "Kaj"}) == [303, 303]
    assert desk.event.live.titles[0] == "Kaj & South 0"


def test_a_team_is_named_and_an_entrant_removed_before_the_start(venue, phone):
    desk = Organiser(venue, phone("host"), pairs=2)
    first, second = (f"/entrants/{each}" for each in desk.event.ids)
    assert twice(desk.form("#team", first), {"name": "Malax 1"}) == [303, 303]
    assert twice(desk.form("#remove", second)) == [303, 303]
    assert desk.event.live.titles == ["Malax 1"]


def test_the_whole_list_pasted_again_brings_back_nobody_who_has_left(desk):
    desk.form("#withdraw", f"/entrants/{desk.event.ids[0]}").submit()
    whole = "".join(f"North {n} & South {n}\n" for n in range(6))
    desk.form("#add", "/entrants").submit({"text": whole})
    assert desk.event.live.event.field == [1, 2, 3, 4, 5]


def test_taking_off_the_list_from_an_old_page_withdraws_nobody(venue, phone):
    desk = Organiser(venue, phone("host"), pairs=2)
    form = desk.form("#remove", f"/entrants/{desk.event.ids[0]}")
    desk.event.begin(1)
    assert (form.submit().status_code, desk.event.live.event.field) == (422, [0, 1])


def test_a_single_player_who_leaves_in_mid_round_is_offered_a_substitute(venue, phone):
    desk = Organiser(venue, phone("host"), players=4)
    desk.event.begin(1)
    page = desk.form("#withdraw", f"/entrants/{desk.event.ids[2]}").submit(follow_redirects=True)
    assert texts(page, "[href$='#substitute']") == ["Substitute Player 2"]


def test_a_corrected_slip_keeps_swaps_unless_it_changes_the_draw_and_then_says_so(venue, phone):
    desk = Organiser(venue, phone("host"), pairs=4)
    desk.event.begin(1)
    desk.event.finish(1)
    desk.event.do(drawing.draw_round, 2)
    desk.event.do(seating.swap, 2, desk.seated(2, 1)[0], desk.seated(2, 2)[0])
    swapped = desk.event.live.tables[1]
    page = desk.table().submit(desk.totals(63, 40), follow_redirects=True)
    assert (desk.event.live.tables[1], "drawn again" in words(page)) == (swapped, False)
    page = desk.table().submit(desk.totals(40, 63), follow_redirects=True)
    assert "it is drawn again. Any swaps are gone." in words(page)
    assert desk.seated()[1] in desk.seated(2, 1)


def test_the_desk_is_told_that_a_slip_leaves_a_finished_games_statistics_alone(venue, desk):
    venue.play(desk.event.table(1).game_id, *[pidro(0, 8, 13)] * 5)
    told = ["club's statistics" in words(desk.page(f"/rounds/1/tables/{at}")) for at in (1, 2)]
    assert told == [True, False]
