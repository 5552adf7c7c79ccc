"""A save costs only its own table, and what is kept of the others is never out of date."""

import pytest
from sqlalchemy import select

from companion.club import evening, recent_games
from companion.club.players import rename_player
from companion.engine.rows import Row
from companion.engine.sheet import Sheet, read_entry
from companion.scoring.commands import Append
from companion.scoring.log import Actor
from companion.scoring.many_tables import tables_of
from companion.scoring.storing import carry_out
from companion.stats.results import catch_up_in_steps
from companion.store.database import open_club, open_game
from companion.store.models import Player
from companion.store.sheets import ruleset_of
from companion.web.core import drawn_once
from tests.drivers import hearts, pidro, soup, words

HAND = hearts(3, 5, 2, 3, queen=1)
PAGES = pytest.mark.parametrize("page", ["", "screen"])


@pytest.fixture
def games(venue):
    return [venue.start(players=[f"{name} {n}" for name in "ABCD"], rows=[HAND]) for n in range(5)]


def card(response, game):
    return " ".join(soup(response).select_one(f"#game-{game}").get_text(" ").split())


def calls_of(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or real(*given))
    return calls


@PAGES
def test_a_hand_has_one_table_scored_and_drawn_for_all_viewers(
    phone, venue, games, page, monkeypatch
):
    viewers, path = [phone("watch") for _ in range(3)], f"/c/{venue.club_id}/{page}"
    viewers[0].get(path)
    venue.play(games[2], HAND)
    catch_up_in_steps(venue.database, venue.club_id)
    scored = calls_of(monkeypatch, Sheet, "add")
    drawn = calls_of(monkeypatch, drawn_once._drawn, "keep")
    for viewer in viewers:
        shown = viewer.get(path)
        assert ["hand 3" in card(shown, game) for game in games] == [0, 0, 1, 0, 0]
    assert (len(scored), len(drawn)) == (2, 1)


@PAGES
def test_a_table_is_drawn_again_for_a_new_name_and_in_another_language(phone, venue, games, page):
    viewer, path = phone("watch"), f"/c/{venue.club_id}/{page}"
    assert "hand 2" in card(viewer.get(path), games[0])
    assert "jako 2" in card(viewer.get(f"{path}?lang=fi"), games[0])
    with venue.database.writing() as db:
        player = db.scalar(select(Player).filter_by(name="A 0"))
        rename_player(db, open_club(db, venue.club_id), player, "Aino")
    assert "Aino" in card(viewer.get(path), games[0])


def test_one_phones_own_table_is_not_anothers(phone, venue, games):
    scorer, watcher, stranger = phone(), phone("watch"), phone()
    for each in (scorer, watcher):
        each.get(f"/g/{games[1]}")
    shown = [
        card(each.get(f"/c/{venue.club_id}/"), games[1]) for each in (scorer, watcher, stranger)
    ]
    assert [("Keep score" in text, "Follow the game" in text) for text in shown] == [
        (True, False),
        (False, True),
        (False, False),
    ]


def test_a_hand_that_was_rolled_back_is_not_remembered(phone, venue, games):
    with venue.database.session(writing=True) as db:
        game = open_game(db, games[0])
        carry_out(db, game, Append(Actor(), Row(read_entry(ruleset_of(game), HAND))))
        assert tables_of(db, [game])[0].sheet.totals == (6, 36, 4, 6)
    venue.play(games[0], hearts(1, 1, 1, 10, queen=0))
    with venue.database.session() as db:
        assert tables_of(db, [open_game(db, games[0])])[0].sheet.totals == (17, 19, 3, 13)


def test_games_that_are_too_many_to_read_are_still_counted(phone, venue, monkeypatch):
    monkeypatch.setattr(evening, "_FINISHED_IN_A_HALL", 2)
    for number in range(5):
        venue.start("pidro", rows=[pidro(0, 8, 14)] * 5)
        if number == 3:
            catch_up_in_steps(venue.database, venue.club_id)
    assert "The night's recap: 5 games" in words(phone().get(f"/c/{venue.club_id}/"))


def test_a_table_in_play_is_not_crowded_out_by_later_games(phone, venue, games, monkeypatch):
    monkeypatch.setattr(recent_games, "_MOST_OPEN", 5)
    monkeypatch.setattr(recent_games, "_GAMES_SEARCHED", 1)
    for number in range(5):
        venue.start(players=[f"{name} {number}" for name in "EFGH"])
    assert "hand 2" in card(phone().get(f"/c/{venue.club_id}/"), games[0])
