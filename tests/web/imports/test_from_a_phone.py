import io
import json

import pytest
from sqlalchemy import select

from companion.club.house_rules import keep_house_rules
from companion.games.registry import set_up
from companion.store.imports import Upload
from companion.store.models import Club, Game, HouseRules, Night, Player
from tests.drivers import FOUR, Venue, hearts, soup, words
from tests.events.desk import Desk
from tests.exchange.clubs import HANDS, bring, exported, record, written
from tests.web.imports.steps import accept, stored

ID, OTHER_ID = "a" * 16, "b" * 16
MENDED = [HANDS[0], [4, 13, 4, 5], *HANDS[2:]]


def night(*hands, **fields):
    return record(written(*hands, **{"id": ID, "date": "2020-02-02"} | fields))


@pytest.fixture
def player(phone):
    return phone()


@pytest.fixture
def send(player, venue):
    def sent(data, by=player):
        form = by.form(f"/c/{venue.club_id}/import/phone", "#upload")
        return form.submit({"file": (io.BytesIO(data), "night.json")}, follow_redirects=True)

    return sent


def scores(venue, game_id=ID):
    return [list(line.scores) for line in venue.sheet(game_id).lines]


def offered(page):
    return [radio["value"] for radio in soup(page).select(".twin input")]


def choose(player, page, keep):
    return accept(player, page, **{soup(page).select_one(".twin input")["name"]: keep})


def undo(player, page):
    return player.form(page, "#undo").submit(follow_redirects=True)


@pytest.mark.parametrize("page", ["", "nights"])
def test_players_are_offered_it_and_watchers_are_not(phone, venue, page):
    path, link = f"/c/{venue.club_id}/{page}", f"/c/{venue.club_id}/import/phone"
    assert soup(phone().get(path)).select(f"a[href='{link}']")
    assert not soup(phone("watch").get(path)).select(f"a[href='{link}']")
    assert phone("watch").get(link).status_code == 403


def test_a_night_comes_in_under_its_ids_and_dates_and_can_be_played_on(send, player, venue):
    venue.start(players=["Väinö", None, None, None])
    guests = written(*HANDS[:2], id=ID, date="2020-02-02", players=["Vaino", None, "Eero", None])
    page = accept(player, send(record(guests)), **{"name:Vaino": "Väinö"})
    assert stored(venue, Player.name) == ["Eero", "Väinö"]
    assert str(stored(venue, Night.date)[0]) == "2020-02-02"
    table = soup(page).select_one("#latest a")["href"]
    hand = {"hearts-0": 3, "hearts-1": 5, "hearts-2": 2, "hearts-3": 3, "QS": 2}
    assert player.form(table, "#entry").submit(hand).status_code == 303
    assert scores(venue) == [*HANDS[:2], HANDS[0]]


def test_sending_again_adds_only_new_hands_and_games(send, player, venue):
    accept(player, send(night(HANDS[0])))
    assert "Nothing new" in words(send(night(HANDS[0])))
    games = (written(*HANDS[:2], id=ID), written(HANDS[0], id=OTHER_ID))
    accept(player, send(record(*games)))
    assert "Nothing new" in words(send(night(HANDS[0])))
    assert (stored(venue, Game.id), scores(venue)) == ([ID, OTHER_ID], HANDS[:2])


def test_a_game_that_the_club_has_under_its_id_is_left_or_carried_on(send, player, venue):
    hands = [hearts(3, 5, 2, 3, queen=2), hearts(0, 4, 4, 5, queen=0)]
    game_id = venue.start(rows=hands)
    for rows in (hands[:1], hands):
        assert "Nothing new" in words(send(night(id=game_id, rows=rows)))
    page = accept(player, send(night(id=game_id, rows=hands * 2)))
    assert (stored(venue, Game.id), scores(venue, game_id)) == ([game_id], HANDS[:2] * 2)
    undo(player, page)
    assert scores(venue, game_id) == HANDS[:2]


def test_a_corrected_game_is_shown_beside_the_clubs_and_waits_for_an_answer(send, player, venue):
    accept(player, send(night(*HANDS[:3])))
    page = send(night(*MENDED))
    assert "Hand 2 13 / 4 / 4 / 5 4 / 13 / 4 / 5 Hand 4 – 1 / 2 / 3 / 20" in words(page)
    assert offered(page) == ["club", "file", "longer"]
    for unanswered in (accept(player, page), choose(player, page, "both")):
        assert (unanswered.status_code, "Choose what to keep" in words(unanswered)) == (422, True)
    assert (stored(venue, Game.id), scores(venue)) == ([ID], HANDS[:3])


@pytest.mark.parametrize(
    ("keep", "hands"), [("club", HANDS[:3]), ("file", MENDED), ("longer", HANDS)]
)
def test_an_answer_is_carried_out_and_not_asked_for_again(send, player, venue, keep, hands):
    accept(player, send(night(*HANDS[:3])))
    choose(player, send(night(*MENDED)), keep)
    assert (stored(venue, Game.id), scores(venue)) == ([ID], hands)
    assert "Nothing new" in words(send(night(*MENDED)))


@pytest.mark.parametrize(
    "changed",
    [
        written(*HANDS[:2]),
        written(HANDS[0], HANDS[4], *HANDS[1:3]),
        written(*HANDS[1:3], dealer=1),
        written(*HANDS[:3], rules={"target": 50}),
        written(*HANDS[:3], players=["Saga", *FOUR[1:]]),
    ],
    ids=["undone", "inserted", "deleted", "rules", "players"],
)
def test_any_correction_can_be_taken_and_undone(send, player, venue, changed):
    def game():
        (whole,) = json.loads(exported(venue.database, venue.club_id))["games"]
        points = [row["points"] for row in whole["rows"]]
        return whole["players"], whole["rules"]["target"], whole["dealer"], points

    accept(player, send(night(*HANDS[:3])))
    before = game()
    page = choose(player, send(night(**changed)), "file")
    target, points = changed.get("rules", {}).get("target", 100), changed["rows"]
    wanted = changed["players"], target, changed.get("dealer", 0), [r["points"] for r in points]
    assert game() == wanted
    assert player.get(f"/g/{ID}/log").status_code == 200
    assert bring(Venue(venue.database), exported(venue.database, venue.club_id)).import_id
    undo(player, page)
    assert game() == before


def test_other_cards_for_the_same_scores_are_a_correction(send, player):
    def pidro(bid):
        return night(game="pidro", rows=[{"bidder": 1, "bid": bid, "taken": 10}])

    accept(player, send(pidro(8)))
    assert offered(send(pidro(9))) == ["club", "file"]


def test_a_hand_corrected_in_the_club_stays_as_the_phone_plays_on(send, player, venue):
    accept(player, send(night(*HANDS[:3])))
    choose(player, send(night(*MENDED[:3])), "club")
    accept(player, send(night(*MENDED)))
    assert scores(venue) == HANDS


def test_an_answer_doesnt_overwrite_a_hand_that_was_not_shown(send, player, venue):
    accept(player, send(night(*HANDS[:2])))
    page = send(night(*MENDED[:2]))
    venue.play(ID, {"points": HANDS[3]})
    assert choose(player, page, "file").status_code == 422
    assert scores(venue) == [*HANDS[:2], HANDS[3]]


def test_an_id_from_another_club_touches_nothing_there(send, player, venue):
    theirs = Venue(venue.database).start()
    for hands in (HANDS[:1], HANDS[:2]):
        accept(player, send(night(*hands, id=theirs)))
    (ours,) = set(stored(venue, Game.id)) - {theirs}
    assert (scores(venue, theirs), scores(venue, ours)) == ([], HANDS[:2])


def test_a_player_brings_nothing_of_an_export_but_its_games(send, player, venue):
    other = Venue(venue.database)
    other.start(rows=[{"points": HANDS[0]}])
    with venue.database.writing() as db:
        club = db.get(Club, other.club_id)
        club.name, club.time_zone = "Theirs", "Asia/Tokyo"
        keep_house_rules(db, club, "Cottage", set_up("hearts", 4, {}))
    assert "1 game imported" in words(accept(player, send(exported(venue.database, club.id))))
    with venue.database.session() as db:
        ours = db.get(Club, venue.club_id)
        assert (ours.name == "Theirs", ours.time_zone == "Asia/Tokyo") == (False, False)
        assert not db.scalar(select(HouseRules).filter_by(club_id=ours.id))


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"Aino;Eero;Liisa;Onni\n3;5;15;3\n", "The host can import sheets"),
        (record(*[written()] * 501), "more than 500 games"),
        (record(*[written(id=ID)] * 2), "is there twice"),
    ],
    ids=["a sheet", "many games", "one id twice"],
)
def test_other_files_are_refused_with_the_cause(send, file, cause):
    page = send(file)
    assert (page.status_code, cause in words(page)) == (422, True)


def test_a_players_file_is_small(player, venue):
    path, kind = f"/c/{venue.club_id}/import/phone", "multipart/form-data; boundary=x"
    page = player.client.post(path, data=b" " * (2**20 + 1), content_type=kind)
    assert (page.status_code, "at most 1024 KB" in words(page)) == (413, True)


def test_a_player_reaches_only_their_own_imports(send, player, phone, venue):
    host, other = phone("host"), phone()
    waiting = send(night(HANDS[1], id=OTHER_ID), host).request.path
    done = accept(player, send(night(HANDS[0]))).request.path
    for _file in range(4):
        mine = send(night()).request.path
    assert waiting[-16:] in stored(venue, Upload.id)
    assert [other.get(path).status_code for path in (waiting, mine, done)] == [303, 303, 404]
    assert other.post(f"{done}/undo").status_code == 403
    assert "night.json" not in words(other.get(f"/c/{venue.club_id}/import/phone"))
    assert "night.json" in words(host.get(f"/c/{venue.club_id}/import"))
    assert "undone" in words(undo(player, done))
    assert stored(venue, Game.id) == []


def test_only_the_desk_undoes_hands_that_went_into_a_round_since_closed(send, player, venue, phone):
    desk = Desk(venue, players=4, hands=2)
    desk.begin(1)
    game_id, names = desk.table(1).game_id, [desk.live.titles[n] for n in desk.table(1).entrants]
    rules = desk.live.event.ruleset.options
    page = accept(player, send(night(*HANDS[:2], id=game_id, players=names, rules=rules)))
    desk.close(1)
    assert "This round is closed. Ask the desk" in words(undo(player, page))
    assert scores(venue, game_id) == HANDS[:2]
    undo(phone("host"), page.request.path)
    assert scores(venue, game_id) == []
