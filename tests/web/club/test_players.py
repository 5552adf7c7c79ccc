import pytest
from sqlalchemy import select

from companion.club.games import mark_deleted
from companion.club.reseating import take_over
from companion.scoring.log import Actor
from companion.store.database import open_game
from companion.store.models import Night, Player
from tests.drivers import FOUR, Venue, hearts, soup, words
from tests.small_club import MARCH, player_ids

WON = {"rows": [hearts(0, 1, 2, 10, queen=3)], "target": 10, "date": MARCH}


@pytest.fixture
def games(venue):
    return [venue.start(**WON), venue.start(players=("Aino K", *FOUR[1:]), **WON)]


@pytest.fixture
def ids(venue, games):
    return player_ids(venue)


@pytest.fixture
def path(venue, ids):
    return lambda name, action: f"/c/{venue.club_id}/players/{ids[name]}/{action}"


def test_a_new_name_shows_in_the_standings(venue, phone, path):
    player = phone()
    assert player.form(path("Eero", "edit"), "#rename").submit({"name": " Esa "}).status_code == 303
    standings = words(player.get(f"/c/{venue.club_id}/standings"))
    assert "Esa" in standings
    assert "Eero 2" not in standings


@pytest.mark.parametrize(
    ("name", "cause"), [("ONNI", "already has"), (" ", "needs a name"), ("x" * 41, "too long")]
)
def test_a_refused_name_is_kept_in_the_form(phone, path, name, cause):
    reply = phone().post(path("Eero", "name"), {"name": name})
    assert reply.status_code == 422
    assert cause in words(reply)
    assert soup(reply).select_one("[name=name]")["value"] == name


def test_a_retired_player_keeps_their_results_and_can_come_back(venue, phone, path, ids):
    player = phone()
    for retired in (True, False):
        player.form(path("Onni", "edit"), "#retire").submit()
        with venue.database.session() as db:
            assert db.get(Player, ids["Onni"]).retired is retired
        assert ("Retired" in words(player.get(f"/c/{venue.club_id}/players"))) is retired
        standings = soup(player.get(f"/c/{venue.club_id}/standings"))
        assert len(standings.select(f"[href*='{ids['Onni']}'] .dots > *")) == 2


def test_merging_moves_every_seat_row_and_night(venue, phone, path, ids, games):
    aino, twin, host = ids["Aino"], ids["Aino K"], phone("host")
    with venue.database.writing() as db:
        db.scalar(select(Night)).present = [twin, ids["Eero"], aino]
        last_played = open_game(db, games[1]).changed_at
    assert host.form(f"{path('Aino K', 'merge')}?into={aino}", "#merge").submit().status_code == 303
    with venue.database.session() as db:
        game = open_game(db, games[1])
        assert (game.seats[0], game.rows[0].seats[0]) == (aino, aino)
        assert (game.night.present, game.changed_at) == ([aino, ids["Eero"]], last_played)
        assert db.get(Player, twin) is None
    first = soup(host.get(f"/c/{venue.club_id}/standings")).select_one(".standings li")
    assert first.select_one(".name").text == "Aino"
    assert first.select_one(".dots")["aria-label"] == "Latest places: 1, 1"


def test_a_merge_sent_twice_or_gone_back_to_leads_to_the_players(venue, phone, path, ids, games):
    host, address = phone("host"), path("Aino K", "merge")
    asking = f"{address}?into={ids['Aino']}"
    form = host.form(asking, "#merge")
    for reply in (form.submit(), form.submit(), host.get(asking)):
        assert (reply.status_code, reply.location) == (303, f"/c/{venue.club_id}/players")
    assert host.get(address).status_code == 404


def test_two_who_sat_in_one_game_are_not_merged(venue, phone, path, ids, games):
    host = phone("host")
    with venue.database.writing() as db:
        mark_deleted(db, open_game(db, games[0]), Actor(), deleted=True)
    asked = host.get(path("Aino", "merge"), query_string={"into": ids["Eero"]})
    for reply in (asked, host.post(path("Aino", "merge"), {"into": ids["Eero"]})):
        assert reply.status_code == 422
        assert "Aino and Eero have sat in the same game" in words(reply)
        assert f"/g/{games[0]}" in reply.text
    assert player_ids(venue) == ids


def test_taking_over_a_seat_is_sitting_in_the_same_game(venue, phone, path, ids):
    game_id = venue.start(rows=WON["rows"])
    with venue.database.writing() as db:
        take_over(db, open_game(db, game_id), Actor(), 0, "Aino K")
    assert phone("host").post(path("Aino K", "merge"), {"into": ids["Aino"]}).status_code == 422


def test_a_player_merges_only_with_another_of_the_same_club(venue, phone, path, ids):
    other = Venue(venue.database)
    other.start()
    for into in (ids["Aino"], player_ids(other)["Aino"], "", "\0"):
        reply = phone("host").post(path("Aino", "merge"), {"into": into})
        assert (reply.status_code, "Choose another player" in words(reply)) == (422, True)


def test_only_the_host_merges_and_a_watcher_changes_nothing(venue, phone, path, ids):
    assert phone().post(path("Aino K", "merge"), {"into": ids["Aino"]}).status_code == 403
    for action in ("name", "retired"):
        assert phone("watch").post(path("Aino", action), {"name": "X"}).status_code == 403
    assert player_ids(venue) == ids
