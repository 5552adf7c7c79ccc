import json
from datetime import timedelta

import pytest
from sqlalchemy import select

from companion.store.models import Game, HouseRules, Night, Player
from tests.drivers import FOUR, Venue, hearts
from tests.web.imports.steps import stored

ID = "a" * 16
SCRIPT = {"HX-Request": "true", "Accept": "application/json"}


@pytest.fixture
def start(phone, venue):
    player = phone()

    def started(**told):
        game = {"id": ID, "kind": "hearts", "options": {}, "dealer": 1, "age": 0}
        game["players"] = [{"name": name} for name in FOUR]
        fields = {"game": json.dumps(game | told)}
        return player.post(f"/c/{venue.club_id}/games", fields, headers=SCRIPT)

    return started


def test_a_game_sent_twice_is_started_once(start, venue):
    assert start().json == start().json
    assert stored(venue, Game.id) == [ID]
    assert venue.sheet(ID).dealer == 1


def test_it_goes_on_the_night_when_it_was_begun(start, venue):
    venue.start()
    start(age=7 * 24 * 3600)
    then, tonight = stored(venue, Night.date)
    assert tonight - then == timedelta(days=7)


def test_a_player_who_was_renamed_meanwhile_is_still_the_same(start, venue):
    venue.start()
    with venue.database.writing() as db:
        aino = db.scalar(select(Player).filter_by(name="Aino"))
        aino.name = "Aino K"
        players = [{"name": "Aino", "id": aino.id}, {"name": "Eero"}, None, {"name": "Åke"}]
    seated = start(players=players).json["players"]
    assert [each and each["name"] for each in seated] == ["Aino K", "Eero", None, "Åke"]


def test_the_same_rematch_from_another_phone_stands_for_it(start, venue):
    first = venue.start(rows=[hearts(1, 4, 6, 2, queen=0)], max_hands=1)
    rematch = {"after": first, "options": {"max_hands": 1}}
    assert start(**rematch).json["id"] == start(id="b" * 16, **rematch).json["id"] == ID
    assert len(stored(venue, Game.id)) == 2


def test_a_rematch_that_ended_before_this_one_began_is_another_game(start, venue):
    hand = hearts(1, 4, 6, 2, queen=0)
    rematch = {"after": venue.start(rows=[hand], max_hands=1), "options": {"max_hands": 1}}
    start(**rematch)
    venue.play(ID, hand)
    assert start(id="b" * 16, **rematch).json["id"] == "b" * 16
    assert start(id="c" * 16, age=60, **rematch).json["id"] == ID


def test_a_game_left_unfinished_is_not_said_to_be_open_again(start, phone, venue):
    start(age=600)
    venue.play(ID, hearts(1, 4, 6, 2, queen=0))
    start(id="b" * 16, age=300)
    for game in (ID, "b" * 16):
        assert "is open again" not in phone().get(f"/g/{game}").text


def test_house_rules_named_on_the_phone_are_kept_unless_the_name_is_taken(start, venue):
    start(options={"target": 50}, rules_name="Cottage")
    assert start(id="b" * 16, options={"target": 60}, rules_name="Cottage").status_code == 200
    assert [options["target"] for options in stored(venue, HouseRules.options)] == [50]


def test_another_clubs_game_is_not_shown(start, database):
    refused = start(id=Venue(database).start())
    assert "another club" in refused.json["error"]["message"]


@pytest.mark.parametrize(
    "told",
    [
        {"id": "1"},
        {"kind": "snap"},
        {"options": {"target": "far"}},
        {"dealer": 9},
        {"dealer": -1},
        {"age": "old"},
        {"players": []},
        {"players": [{"name": "Aino"}] * 4},
        {"players": [{"name": "A" * 500}, None, None, None]},
    ],
    ids=str,
)
def test_what_cannot_be_a_game_is_refused(start, venue, told):
    assert start(**told).status_code in (400, 409, 422)
    assert stored(venue, Game.id) == []


def test_the_copy_of_a_club_has_its_players_and_latest_games_but_no_link(phone, venue):
    game = venue.start(rows=[hearts(1, 4, 6, 2, queen=0)])
    copy = phone("watch").get(f"/c/{venue.club_id}/copy")
    assert [player["name"] for player in copy.json["club"]["players"]] == list(FOUR)
    assert [each["id"] for each in copy.json["games"]] == [game]
    assert not copy.json["club"]["scorer"]
    assert not any(link.rsplit("/")[-1] in copy.text for link in venue.links.values())
