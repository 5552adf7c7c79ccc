from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from sqlalchemy import func, select, update

from companion.club.evening import evening_of
from companion.club.games import mark_deleted
from companion.club.house_rules import keep_house_rules
from companion.club.players import Roster, rename_player
from companion.engine.rows import Row, Written
from companion.exchange.importing.choices import Choices
from companion.exchange.importing.files import read_file
from companion.exchange.importing.storing import import_into
from companion.exchange.importing.undo import undo_import
from companion.games.registry import set_up
from companion.limits import Refusal
from companion.scoring.commands import Correct
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out
from companion.stats.results import update_statistics
from companion.store.models import Change, Club, Game, HouseRules
from companion.store.names import names_by_id
from companion.store.neighbours import neighbours
from companion.store.results import GameResult
from tests.drivers import FOUR, Venue, hearts
from tests.exchange.clubs import HANDS, SLIP, bring, everything, exported, record, written

WHOLE_GAME = [[0, 26, 26, 26]] * 4


def count(venue):
    with venue.database.session() as db:
        return db.scalar(select(func.count()).where(~Game.deleted))


def scores(venue, game_id):
    return [list(line.scores) for line in venue.sheet(game_id).lines]


def correct_first_hand(venue, game_id, points):
    with venue.database.writing() as db:
        game = db.get(Game, game_id)
        carry_out(db, game, Correct(Actor(), game.rows[0].id, 0, Row(Written(tuple(points)))))


def undo(venue, done):
    return undo_import(venue.database, venue.club_id, done.import_id, Actor())


def test_each_stored_hand_has_its_dealer_and_its_seats(venue):
    game = written(*HANDS[:2], dealer=3, date="2019-11-02")
    game["rows"][1]["players"] = ["Aino", None, "Liisa", "Saga"]
    game["rows"].insert(1, {"adjust": [0, 0, 5, 0], "note": "peeked"})
    (game_id,) = bring(venue, record(game)).game_ids
    with venue.database.session() as db:
        stored = db.get(Game, game_id)
        assert [row.dealer for row in stored.rows] == [3, None, 0]
        last = [names_by_id(db, row.seats)[row.seats[3]] for row in stored.rows]
        assert last == ["Onni", "Onni", "Saga"]
        assert (stored.seats[1], stored.night.date) == (None, date(2019, 11, 2))
        assert db.scalars(select(Change.action)).all() == ["import"]


def test_an_impossible_hand_comes_flagged_and_reaches_the_statistics_as_written(venue):
    (game_id,) = bring(venue, record(written(SLIP, *WHOLE_GAME))).game_ids
    assert venue.sheet(game_id).lines[0].flag.kind == "wrong_sum"
    with venue.database.session() as db:
        assert db.get(GameResult, game_id).totals == [3, 109, 117, 107]


@pytest.mark.parametrize(
    ("second", "names"),
    [(written([1, 2]), {}), (written(players=["Saga", "Eero"]), {"saga": "Eero"})],
    ids=["an illegal game", "one player in two seats"],
)
def test_an_import_is_all_or_nothing(venue, second, names):
    before = everything(venue.database)
    with pytest.raises(Refusal):
        bring(venue, record(written(*HANDS), second), names=names)
    assert everything(venue.database) == before


def test_identical_games_all_count_and_the_same_file_again_adds_none(venue):
    file = record(written(*HANDS), written(*HANDS))
    first, again = bring(venue, file), bring(venue, file)
    assert (count(venue), again.import_id, again.game_ids) == (2, None, first.game_ids)


def test_two_imports_of_one_file_at_once_add_it_once(venue):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: bring(venue, record(written(*HANDS))), range(4)))
    assert count(venue) == 1


def test_a_grown_file_adds_only_its_new_games_despite_corrections_and_new_names(venue):
    (game_id,) = bring(venue, record(written(SLIP, *HANDS))).game_ids
    correct_first_hand(venue, game_id, HANDS[1])
    with venue.database.writing() as db:
        club = db.get(Game, game_id).club
        rename_player(db, club, Roster(db, club).find("Aino"), "Mummo")
    grown = bring(venue, record(written(SLIP, *HANDS), written(SLIP, *HANDS)))
    assert (count(venue), grown.game_ids[0]) == (2, game_id)


def test_a_grown_file_carries_an_unfinished_game_on_and_that_can_be_undone(venue):
    (game_id,) = bring(venue, record(written(*HANDS[:3]))).game_ids
    grown = bring(venue, record(written(*HANDS)))
    assert (count(venue), scores(venue, game_id)) == (1, HANDS)
    assert bring(venue, record(written(*HANDS[:4]))).import_id is None
    undo(venue, grown)
    assert (count(venue), scores(venue, game_id)) == (1, HANDS[:3])


def test_a_file_carries_each_of_several_games_on_with_its_own_hands(venue):
    games = {"2020-01-01": HANDS, "2020-01-02": HANDS[::-1], "2020-01-03": HANDS[1:]}

    def file(end):
        return record(*(written(*hands[:end], date=day) for day, hands in games.items()))

    game_ids = bring(venue, file(3)).game_ids
    bring(venue, file(None))
    assert [scores(venue, game_id) for game_id in game_ids] == list(games.values())


def test_a_file_with_its_slip_mended_is_the_same_game(venue):
    bring(venue, record(written(SLIP, *HANDS[1:])))
    assert bring(venue, record(written(*HANDS))).import_id is None


def test_the_same_scores_on_another_day_or_by_other_players_are_another_game(venue):
    bring(venue, record(written(*HANDS, date="2020-01-01")))
    bring(venue, record(written(*HANDS, date="2020-01-02")))
    bring(venue, record(written(*HANDS, date="2020-01-01", players=["Saga", *FOUR[1:]])))
    assert count(venue) == 3


def test_one_hand_in_common_doesnt_make_two_games_one(venue):
    bring(venue, record(written(HANDS[0])))
    bring(venue, record(written(*HANDS)))
    assert count(venue) == 2


@pytest.mark.parametrize("form", ["json", "csv", "xlsx"])
def test_a_clubs_own_export_doubles_nothing_even_after_more_play(venue, form):
    game_id = venue.start(rows=[hearts(3, 5, 2, 3, queen=2)])
    venue.start("pidro", [None] * 4)
    file = exported(venue.database, venue.club_id, form)
    venue.play(game_id, hearts(13, 0, 0, 0, queen=0))
    update_statistics(venue.database, venue.club_id)
    before = everything(venue.database)
    assert bring(venue, file).import_id is None
    assert everything(venue.database) == before


def test_an_imported_game_that_was_deleted_stays_deleted(venue):
    file = record(written(*HANDS))
    (game_id,) = bring(venue, file).game_ids
    with venue.database.writing() as db:
        mark_deleted(db, db.get(Game, game_id), Actor(), deleted=True)
    bring(venue, file)
    assert count(venue) == 0


def test_an_undo_leaves_the_club_as_it_was_and_the_file_can_come_again(venue):
    bring(venue, record(written(*WHOLE_GAME, date="2021-01-01")))
    before = everything(venue.database)
    file = record(written(*WHOLE_GAME, date="2020-01-01", players=["Saga", *FOUR[1:]]))
    assert undo(venue, bring(venue, file)) == 0
    assert everything(venue.database) == before
    assert len(bring(venue, file).plan.new) == 1


def test_an_undo_keeps_a_game_played_on_since_among_the_deleted(venue):
    done = bring(venue, record(written(HANDS[0])))
    venue.play(done.game_ids[0], {"points": HANDS[1]})
    assert (undo(venue, done), undo(venue, done), count(venue)) == (1, 0, 0)
    assert scores(venue, done.game_ids[0]) == HANDS[:2]


def test_play_reads_only_a_few_of_the_games_that_an_import_put_on_tonight(venue):
    game_id = venue.start()
    bring(venue, record(*[written(*WHOLE_GAME)] * 120))
    venue.play(game_id, {"points": HANDS[0]})
    with venue.database.session() as db:
        game = db.get(Game, game_id)
        evening = evening_of(db, game.club, whole=False)
        assert len(neighbours(db, game)) == 50
        assert ([table.game for table in evening.live], len(evening.finished)) == ([game], 100)


def test_an_undo_keeps_house_rules_that_have_been_edited_since(database, venue):
    other = Venue(database)
    with database.writing() as db:
        for name in ("Edited", "Untouched"):
            keep_house_rules(db, db.get(Club, other.club_id), name, set_up("hearts", 4, {}))
    done = bring(venue, exported(database, other.club_id))
    ours = select(HouseRules).filter_by(club_id=venue.club_id)
    with database.writing() as db:
        edited = db.scalar(ours.filter_by(name="Edited"))
        edited.options = edited.options | {"target": 50}
    undo(venue, done)
    with database.session() as db:
        assert [house.name for house in db.scalars(ours)] == ["Edited"]


@pytest.mark.parametrize("twin", [True, 1.0])
def test_a_row_that_only_equals_an_earlier_one_is_read_for_itself(twin):
    contents = read_file(record(written([1, 2, 3, 20]), written([twin, 2, 3, 20])))
    assert [number for number, _fault in contents.faults] == [2]


def test_statistics_from_the_files_own_sheets_are_those_of_the_stored_games(database, venue):
    file = read_file(record(written(SLIP, *WHOLE_GAME), written(*HANDS[:2])))
    done = import_into(database, venue.club_id, file, Choices(), "f", Actor())
    venue.play(done.game_ids[1], {"points": HANDS[2]})
    update_statistics(database, venue.club_id, scored=done.scored)
    quickly = everything(database)
    with database.writing() as db:
        db.execute(update(Game).values(stale=True))
    update_statistics(database, venue.club_id)
    assert everything(database) == quickly
