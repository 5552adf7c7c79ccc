from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta
from unittest.mock import patch

import pytest
from sqlalchemy import select

from companion.events.event import System
from companion.events.running import clock, codes, entrants, rounds, scores, slips
from companion.events.running.drawing import draw_round
from companion.events.running.games import OnlyAtTheDesk, check_may_change, place_of
from companion.events.running.seating import swap
from companion.events.running.settings import change_settings, create_event, delete_event
from companion.events.running.versions import event_version
from companion.limits import Refusal
from companion.scoring.final_scores import ScoresRefused
from companion.scoring.table import table_of
from companion.store.columns import now
from companion.store.models import Game
from tests.drivers import hearts, pidro
from tests.events.desk import Desk

WON = [pidro(0, 8, 13)] * 5


def names(desk, game_id):
    return desk.do(lambda db: table_of(db, db.get(Game, game_id)).names.seats)


def version(desk):
    return desk.do(lambda db: event_version(db, desk.id))


def run_out(desk, number):
    def wind(stored):
        stored.rounds[number - 1].ends_at = now() - timedelta(microseconds=1)

    desk.do(wind)


def test_seven_pairs_play_with_a_bye_a_withdrawal_a_slip_and_a_final(venue):
    desk = Desk(venue, pairs=7, final=4)
    desk.begin(1)
    table = desk.table(1)
    one, other = table.entrants
    seated = (f"North {one}", f"North {other}", f"South {one}", f"South {other}")
    assert names(desk, table.game_id) == seated
    venue.play(table.game_id, *WON)
    assert (desk.table(1).totals, desk.table(1).winners) == ((65, 5), (one,))
    with pytest.raises(Refusal, match="Tables 2 and 3 have no result in round 1"):
        desk.close(1)
    with pytest.raises(Refusal, match="Close round 1 first"):
        desk.do(draw_round, 2)
    desk.finish(1)
    desk.do(entrants.withdraw, desk.ids[one])
    for number in range(2, 6):
        assert not desk.live.over
        desk.begin(number)
        assert one not in desk.live.event.rounds[-1].entrants
        desk.finish(number)
    gold, bronze = desk.live.tables[-1]
    assert [line.entrant for line in desk.live.standings[:4]] == [*gold.entrants, *bronze.entrants]
    assert desk.live.over
    with pytest.raises(Refusal, match="last round has been played"):
        desk.do(draw_round, 6)


def test_two_desks_at_once_draw_and_publish_one_round(venue):
    desk = Desk(venue, pairs=4)
    with ThreadPoolExecutor() as pool:
        list(pool.map(desk.begin, [1, 1]))
    assert (len(desk.live.tables), desk.do(lambda db: len(db.scalars(select(Game)).all()))) == (
        1,
        2,
    )


def test_a_form_sent_twice_makes_one_event_and_enters_its_list_once(venue):
    desk = Desk(venue)
    again = desk.do(lambda db, stored: create_event(db, stored.club, desk.settings, desk.id).id)
    assert again == desk.id
    desk.do(entrants.paste_entrants, "Aino & Liisa", here=False)
    assert len(desk.do(entrants.paste_entrants, "liisa, Aino\nEero & Onni")) == 1
    assert (desk.live.titles, desk.live.event.field) == (["Aino & Liisa", "Eero & Onni"], [0, 1])
    with pytest.raises(Refusal, match="Line 2"):
        desk.do(entrants.paste_entrants, "Aino & Liisa\nEero & Kaj")


def test_a_rotations_hands_end_its_games_and_no_target_does(venue):
    desk = Desk(venue, players=5, hands=6)
    desk.begin(1)
    game_id = desk.table(1).game_id
    venue.play(game_id, *[hearts(12, 1, 0, 0, queen=0)] * 5)
    assert not desk.table(1).winners
    venue.play(game_id, hearts(12, 1, 0, 0, queen=0))
    assert desk.table(1).winners == desk.table(1).entrants[2:]


def test_a_draw_follows_who_has_come_until_it_is_published(venue):
    desk = Desk(venue, pairs=4)
    (late,) = desk.do(entrants.paste_entrants, "Aino & Liisa", here=False)
    desk.do(draw_round, 1)
    desk.do(entrants.remove_entrant, desk.ids[0])
    assert sorted(desk.live.event.rounds[0].entrants) == [0, 1, 2]
    desk.do(rounds.publish_round, 1)
    desk.do(entrants.mark_here, [late], here=True)
    assert (desk.live.event.entrants[3].joined, desk.live.event.field) == (2, [0, 1, 2, 3])
    assert len(desk.live.event.rounds[0].entrants) == 3


def test_a_round_robin_grows_for_a_late_pair_and_a_league_plays_on_its_dates(venue):
    desk = Desk(venue, pairs=4, system="round_robin", dates=(date(2026, 1, 9),))
    desk.begin(1)
    game_id = desk.table(1).game_id
    assert desk.do(lambda db: db.get(Game, game_id).night.date) == date(2026, 1, 9)
    desk.finish(1)
    desk.do(entrants.paste_entrants, "Aino & Liisa")
    while not desk.live.over:
        desk.begin(number := desk.live.current + 1)
        desk.finish(number)
    assert (number, [line.played for line in desk.live.standings]) == (5, [4] * 5)


def test_when_time_is_up_the_hand_is_finished_and_a_level_table_plays_one_more(venue):
    desk = Desk(venue, pairs=2, minutes=30)
    desk.begin(1)
    desk.do(clock.start_clock, 1)
    table = desk.table(1)
    venue.play(table.game_id, pidro(0, 8, 9))
    run_out(desk, 1)
    assert (desk.live.clock.run_out, desk.table(1).winners) == (True, ())
    venue.play(table.game_id, pidro(1, 8, 9))
    assert (desk.table(1).totals, desk.table(1).winners) == ((14, 14), ())
    with pytest.raises(Refusal, match="one more hand"):
        desk.do(slips.end_as_it_stands, 1, 1)
    venue.play(table.game_id, pidro(1, 8, 9))
    place = desk.do(lambda db: place_of(db, db.get(Game, table.game_id)))
    assert (place.round, place.table, place.result.winners) == (1, 1, table.entrants[1:])
    desk.do(clock.add_time, 1, 5)
    assert desk.table(1).winners == ()
    desk.do(slips.end_as_it_stands, 1, 1)
    desk.close(1)
    assert desk.live.standings[0].entrant == table.entrants[1]


def test_a_paused_clock_keeps_its_time(venue):
    desk = Desk(venue, pairs=2, minutes=30)
    desk.begin(1)
    start = now()

    def at(minute, function, *arguments):
        with patch.object(clock, "now", lambda: start + timedelta(minutes=minute)):
            desk.do(function, 1, *arguments)
            return desk.live.clock.seconds_left // 60, desk.live.clock.running

    assert at(0, clock.start_clock) == (30, True)
    assert at(4, clock.start_clock) == (26, True)
    assert at(10, clock.pause_clock) == (20, False)
    assert at(50, clock.add_time, 5) == (25, False)
    assert at(60, clock.start_clock) == (25, True)


def test_a_slip_is_checked_and_ends_the_game_that_was_begun(venue):
    desk = Desk(venue, pairs=2)
    desk.begin(1)
    table = desk.table(1)
    first, second = (desk.ids[each] for each in table.entrants)
    venue.play(table.game_id, pidro(0, 8, 9))
    for totals, winner, refusal in [
        ((620, 3), None, ScoresRefused),
        ((30, 30), None, slips.WinnerNeeded),
        ((62, 66), None, slips.WinnerNeeded),
        ((62, 30), second, Refusal),
        ((62,), None, Refusal),
    ]:
        with pytest.raises(refusal):
            desk.do(slips.enter_slip, 1, 1, totals, winner)
    desk.do(slips.enter_slip, 1, 1, (40, 64))
    assert (venue.sheet(table.game_id).totals, venue.sheet(table.game_id).over) == ((40, 64), True)
    for totals, winner in [((62, 66), first), ((31, 20), None)]:
        desk.do(slips.enter_slip, 1, 1, totals, winner)
        assert (desk.table(1).totals, desk.table(1).winners) == (totals, table.entrants[:1])
        assert venue.sheet(table.game_id).totals == (9, 5)
    desk.do(slips.clear_result, 1, 1)
    assert (desk.table(1).totals, desk.table(1).winners) == ((9, 5), ())


def test_a_rotations_slip_must_add_up_to_whole_hands(venue):
    desk = Desk(venue, players=4)
    desk.begin(1)
    with pytest.raises(ScoresRefused):
        desk.do(slips.enter_slip, 1, 1, (10, 20, 30, 43))
    for totals, over in [((10, 20, 30, 18), False), ((10, 20, 30, 44), True)]:
        desk.do(slips.enter_slip, 1, 1, totals)
        assert (desk.table(1).totals, venue.sheet(desk.table(1).game_id).over) == (totals, over)


def test_a_closed_round_changes_only_at_the_desk_and_moves_no_later_round(venue):
    desk = Desk(venue, pairs=4)
    desk.begin(1)
    table = desk.table(1)

    def ask(db, at_desk=False):
        check_may_change(db, db.get(Game, table.game_id), at_desk=at_desk)

    venue.play(table.game_id, *WON)
    desk.do(ask)
    desk.finish(1)
    with pytest.raises(OnlyAtTheDesk):
        desk.do(ask)
    desk.do(ask, at_desk=True)
    desk.begin(2)
    second = desk.live.tables[1]
    desk.do(slips.give_walkover, 1, 1, desk.ids[table.entrants[1]])
    assert (desk.table(1).winners, desk.table(1).is_walkover) == (table.entrants[1:], True)
    assert (desk.live.tables[1], venue.sheet(table.game_id).totals) == (second, (65, 5))
    desk.do(delete_event)
    desk.do(ask)
    assert venue.sheet(table.game_id).over


def test_those_who_sat_in_the_wrong_seats_get_what_they_played(venue):
    desk = Desk(venue, pairs=3)
    desk.begin(1)
    table, (resting,) = desk.table(1), desk.live.event.rounds[0].byes
    venue.play(table.game_id, *WON)
    desk.do(swap, 1, desk.ids[table.entrants[0]], desk.ids[resting])
    assert (desk.table(1).winners, desk.live.event.rounds[0].byes) == (
        (resting,),
        table.entrants[:1],
    )
    assert names(desk, table.game_id)[::2] == (f"North {resting}", f"South {resting}")


def test_a_substitute_takes_over_the_game_in_play_and_the_rounds_to_come(venue):
    desk = Desk(venue, pairs=2, length=2)
    desk.begin(1)
    table = desk.table(1)
    venue.play(table.game_id, WON[0])
    entrant = desk.live.event.entrants[table.entrants[0]]
    with pytest.raises(Refusal, match="entered twice"):
        desk.do(entrants.substitute, entrant.id, entrant.players[0], f"North {table.entrants[1]}")
    for _twice in range(2):
        desk.do(entrants.substitute, entrant.id, entrant.players[0], "Kaj")
    venue.play(table.game_id, *WON[1:])
    assert (names(desk, table.game_id)[0], desk.table(1).winners) == ("Kaj", table.entrants[:1])
    desk.close(1)
    desk.begin(2)
    assert names(desk, desk.table(2).game_id)[0] == "Kaj"


def test_only_a_round_that_hasnt_started_is_taken_back(venue):
    desk = Desk(venue, pairs=5)
    desk.begin(1)
    desk.do(entrants.withdraw, desk.ids[0])
    desk.do(entrants.paste_entrants, "Aino & Liisa")
    before = version(desk)
    desk.do(rounds.take_back_round, 1)
    assert (desk.live.event.rounds, desk.live.event.field) == ((), [1, 2, 3, 4, 5])
    assert version(desk) > before
    desk.begin(1)
    venue.play(desk.table(1, 2).game_id, WON[0])
    with pytest.raises(Refusal, match="Table 2 has started"):
        desk.do(rounds.take_back_round, 1)


def test_a_finalist_who_has_left_gives_a_walkover(venue):
    desk = Desk(venue, pairs=4, length=1, final=4)
    for number in (1, 2):
        desk.begin(number)
        desk.finish(number)
    desk.do(entrants.withdraw, desk.ids[desk.table(2).entrants[1]])
    desk.begin(3)
    assert desk.table(3, 2).winners == desk.table(2, 2).entrants[1:]


def test_a_correction_changes_who_plays_a_final_that_isnt_published(venue):
    desk = Desk(venue, pairs=4, length=1, final=2)
    desk.begin(1)
    played, slipped = desk.live.tables[0]
    venue.play(played.game_id, *WON[1:])
    desk.do(slips.end_as_it_stands, 1, 1)
    desk.finish(1)
    desk.do(draw_round, 2)
    desk.do(slips.enter_slip, 1, 2, (10, 62))
    assert set(desk.table(2).entrants) == {played.entrants[0], slipped.entrants[1]}
    venue.play(played.game_id, *[pidro(0, 14, 0)] * 2)
    with pytest.raises(Refusal, match="no longer fits"):
        desk.do(rounds.publish_round, 2)


def test_settings_change_only_what_is_to_come(venue):
    desk = Desk(venue, pairs=4, length=3)
    desk.begin(1)
    desk.finish(1)
    desk.do(draw_round, 2)
    with pytest.raises(Refusal, match="can't change"):
        desk.do(change_settings, replace(desk.settings, system=System.ROUND_ROBIN))
    desk.do(change_settings, replace(desk.settings, length=1, final=2))
    assert [each.final for each in desk.live.event.rounds] == [False, True]
    desk.do(change_settings, replace(desk.settings, length=None))
    desk.do(rounds.take_back_round, 2)
    assert desk.live.over


def test_only_a_game_that_has_changed_is_scored_again_and_it_moves_the_version(venue):
    desk = Desk(venue, pairs=6)
    desk.begin(1)
    game_id, before = desk.table(1).game_id, version(desk)
    venue.play(game_id, WON[0])
    with patch.object(scores, "sheet_of", wraps=scores.sheet_of) as scoring:
        assert desk.table(1).totals == desk.table(1).totals == (13, 1)
    assert (scoring.call_count, version(desk)) == (1, before + 1)


def test_publishing_wakes_the_last_rounds_phones_and_scores_only_the_new_games(venue):
    desk = Desk(venue, pairs=4)
    desk.begin(1)
    desk.finish(1)
    game_id = desk.table(1).game_id
    before = desk.do(lambda db: db.get(Game, game_id).version)
    with patch.object(scores, "sheet_of", wraps=scores.sheet_of) as scoring:
        desk.begin(2)
    assert scoring.call_count == 2
    assert desk.do(lambda db: db.get(Game, game_id).version) > before


def test_a_tables_code_leads_to_its_present_game_until_it_is_replaced(venue):
    desk = Desk(venue, pairs=5)
    cards = desk.do(codes.table_codes)
    desk.begin(1)
    stored, table = desk.do(codes.find_code, cards[2])
    assert (list(cards), stored.id, table) == ([1, 2], desk.id, 2)
    assert desk.do(codes.current_game, 2).id == desk.table(1, 2).game_id
    fresh = desk.do(codes.replace_code, 2)
    assert (desk.do(codes.find_code, cards[2]), desk.do(codes.find_code, fresh)[1]) == (None, 2)
