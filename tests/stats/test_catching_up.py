from datetime import date, timedelta
from functools import partial
from itertools import count
from random import Random

import pytest
from sqlalchemy import delete, select, update

from companion.cli.demo_club import make_demo
from companion.club.games import mark_deleted
from companion.club.merging import merge_players
from companion.club.nights import night_on
from companion.club.past_nights import move_game
from companion.club.players import Roster
from companion.scoring.commands import Retract
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out
from companion.stats import results
from companion.stats.results import catch_up, catch_up_in_steps, is_behind
from companion.store.models import Club, Game
from companion.store.results import Career, Feat, GameResult, Meeting, PlayerCount, PlayerResult
from tests.drivers import hearts
from tests.long_jobs import after_each_step, killed_at
from tests.small_club import caught_up, play_small_club

TABLES = (GameResult, PlayerResult, PlayerCount, Meeting, Feat, Career)


def stored(db):
    return [sorted(map(repr, db.execute(select(table.__table__)))) for table in TABLES]


def rebuilt(db, club):
    for table in TABLES:
        db.execute(delete(table))
    db.execute(update(Game).values(stale=True))
    catch_up(db, club)
    return stored(db)


@pytest.mark.parametrize("most", [None, 2])
def test_results_after_any_changes_equal_results_built_from_nothing(database, most):
    random = Random(most)
    with database.writing() as db:
        demo = make_demo(db, 20)
        club, roster = demo.club, Roster(db, demo.club)
        for turn in range(8):
            shortened, removed, moved = (
                db.get(Game, game_id) for game_id in random.sample(demo.game_ids[:-1], 3)
            )
            last = shortened.live_rows[-1]
            carry_out(db, shortened, Retract(Actor(), last.id, last.revision))
            mark_deleted(db, removed, Actor(), deleted=not removed.deleted)
            earlier = moved.night.date - timedelta(days=random.randrange(1, 20))
            move_game(db, moved, Actor(), night_on(db, club, earlier))
            if turn == 4:
                merge_players(db, club, Actor(), roster.find("Aino"), roster.enrol("Aino K"))
            while is_behind(db, club):
                catch_up(db, club, most)
            assert stored(db) == rebuilt(db, club)


def test_ratings_are_replayed_only_from_a_game_whose_finish_changed(venue):
    def replayed_after(hand):
        """A replay writes its rows afresh, and so mends a place that was spoilt beforehand."""
        with venue.database.writing() as db:
            db.execute(update(Career).values(place=99))
        venue.play(unfinished, hand)
        caught_up(venue)
        with venue.database.session() as db:
            mended = db.execute(select(Career.kind, Career.date).where(Career.place != 99))
            return {(kind, str(day)) for kind, day in mended}

    unfinished = play_small_club(venue)[4]
    venue.start(totals=(1, 2, 3, 98), rows=[hearts(3, 3, 3, 4, queen=0)], date=date(2026, 3, 1))
    caught_up(venue)
    assert replayed_after(hearts(3, 3, 3, 4, queen=1)) == set()
    assert replayed_after(hearts(3, 3, 3, 4, queen=0)) == {
        ("hearts", "2026-02-01"),
        ("hearts", "2026-03-01"),
    }


def test_a_game_changed_again_in_the_same_transaction_is_stale_again(database):
    with database.writing() as db:
        demo = make_demo(db, 1)
        game = db.get(Game, demo.game_ids[0])
        for deleted in (True, False):
            assert not is_behind(db, demo.club)
            mark_deleted(db, game, Actor(), deleted=deleted)
            assert is_behind(db, demo.club)
            catch_up(db, demo.club)


def toggle(database, game_id):
    with database.writing() as db:
        game = db.get(Game, game_id)
        mark_deleted(db, game, Actor(), deleted=not game.deleted)


def assert_as_if_built_from_nothing(database, club_id):
    with database.writing() as db:
        club = db.get(Club, club_id)
        assert not is_behind(db, club)
        assert stored(db) == rebuilt(db, club)


def test_catching_up_carries_on_after_a_kill_at_any_step(database):
    with database.writing() as db:
        demo = make_demo(db, 8)
    for number in count(1):
        toggle(database, demo.game_ids[0])
        killed = killed_at(number, database, catch_up_in_steps, demo.club.id)
        catch_up_in_steps(database, demo.club.id)
        assert_as_if_built_from_nothing(database, demo.club.id)
        if not killed:
            break
    assert number > 4


def test_games_may_change_between_any_steps_of_a_replay(database):
    with database.writing() as db:
        demo = make_demo(db, 12)
    random = Random(1)

    def meddle(number):
        if number < 40 and random.random() < 0.4:
            toggle(database, random.choice(demo.game_ids))

    for _ in range(3):
        toggle(database, demo.game_ids[0])
        with after_each_step(database, meddle):
            catch_up_in_steps(database, demo.club.id)
        assert_as_if_built_from_nothing(database, demo.club.id)


@pytest.mark.parametrize("reading", ["_derive", "next_replay"])
def test_results_worked_out_from_a_game_that_then_changed_are_not_kept(
    database, monkeypatch, reading
):
    with database.writing() as db:
        demo = make_demo(db, 4)
    game_id, read, due = demo.game_ids[0], getattr(results, reading), [True]

    def then_change(db, *arguments):
        found = read(db, *arguments)
        if found and not isinstance(found, partial) and due:
            due.pop()
            toggle(database, game_id)
            if reading == "next_replay":
                with database.writing() as writer:
                    derived = results._derive(writer, [game_id], results.Scorer(), {})
                    results._store(writer, demo.club.id, derived)
        return found

    toggle(database, game_id)
    monkeypatch.setattr(results, reading, then_change)
    catch_up_in_steps(database, demo.club.id)
    assert not due
    assert_as_if_built_from_nothing(database, demo.club.id)
