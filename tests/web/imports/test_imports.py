import json

import pytest

from companion.store.events import ClubEvent
from companion.store.models import Game, Night, Player
from companion.web.app import create_app
from tests.drivers import Phone, Venue, soup, words
from tests.events.test_record import cup
from tests.exchange.clubs import HANDS, exported, record, written
from tests.web.imports.steps import SHEET, accept, answer, stored


def test_a_preview_shows_each_impossible_hand_with_its_rule_and_adds_nothing(preview, venue):
    page = preview(SHEET)
    (flag,) = soup(page).select(".arrival .problem")
    assert "Hand 3 (3 / 5 / 13 / 3) That adds up to 24" in " ".join(flag.get_text(" ").split())
    assert "hearts.points" in flag.a["href"]
    assert stored(venue, Game.id) == stored(venue, Player.id) == []


def test_an_event_with_only_slips_is_imported_and_a_wrong_one_names_its_field(preview, host, venue):
    def sent(event):
        return preview(json.dumps({"format": 1, "games": [], "events": [event]}).encode())

    page = sent(cup(byes=[9]))
    assert "events[0].rounds[0].byes: There is no entrant 9." in words(page)
    assert "Nothing was imported" in words(accept(host, page))
    page = sent(cup())
    assert "1 event found." in words(page)
    assert soup(page).select("button[name=import]")
    accept(host, page)
    assert stored(venue, ClubEvent.name) == ["Spring Cup"]


def test_names_are_matched_to_the_clubs_players_and_can_be_changed(preview, host, venue):
    venue.start(players=["Aino", "Väinö"])
    page = preview(SHEET)
    chosen = [option.text for option in soup(page).select("#names [selected]")]
    assert chosen == ["Aino", "Eero (new)", "Liisa (new)", "Vaino (new)"]
    assert "similar name: Väinö" in words(page)
    accept(host, page, **{"name:Vaino": "Väinö", "name:Liisa": ""})
    assert stored(venue, Player.name) == ["Aino", "Eero", "Väinö"]


def test_the_preview_opens_with_the_players_and_the_date_that_it_assumes(preview, host, venue):
    venue.start(players=["Aino", "Eero", "Väinö"])
    page = preview(SHEET)
    assert "2 new players Liisa, Vaino The club has similar names" in words(page)
    page = answer(host, page, date="2020-02-02", **{"name:Vaino": "Väinö"})
    assert "1 new player Liisa 1 game has no date The date used is 2 February 2020" in words(page)


def test_many_warnings_are_folded_away_but_all_there(preview):
    wrong_total = "Hand;Aino;Eero;Liisa;Onni\n1;3;5;15;3\n2;13;4;4;5\nTotal;16;9;19;9\n\n"
    page = soup(preview(wrong_total * 5))
    assert (len(page.select("#summary ~ .warning")), len(page.select("#warnings .warning"))) == (
        3,
        2,
    )


def test_the_summary_says_that_a_longer_sheet_only_carries_a_game_on(preview, host):
    sheet = "2.2.2020\nAino;Eero;Liisa;Onni\n3;5;15;3\n13;4;4;5\n1;2;3;20\n"
    page = preview(sheet)
    assert "in the club already" not in words(page)
    accept(host, page)
    summary = soup(preview(sheet + "0;0;13;13\n")).select_one("#summary").text
    assert "1 is in the club already, and only gets its new rows." in summary


def test_the_way_back_to_a_game_covers_no_answer_to_a_question(preview, host, venue):
    host.get(f"/g/{venue.start()}", follow_redirects=True)
    assert soup(host.get(f"/c/{venue.club_id}/import")).select(".pill")
    page = preview("20.6.\nAino;Eero;Liisa;Onni\n3;5;15;3\n13;4;4;5\n")
    assert "Which year" in words(page)
    assert not soup(page).select(".pill")


def test_a_game_deleted_since_its_import_is_not_said_to_be_in_the_club(preview, host, venue):
    accept(host, preview(SHEET))
    host.post(f"/g/{stored(venue, Game.id)[0]}/delete")
    text = words(preview(SHEET))
    assert ("imported before and then deleted" in text, "already has" in text) == (True, False)


@pytest.mark.parametrize(
    "game", [written(**{"\ud800": 1}), written(game="\ud800"), written(date="\ud800")]
)
def test_half_a_character_in_a_record_is_shown_as_unknown(preview, game):
    assert "“\ufffd”" in words(preview(record(game)))


def test_an_odd_line_in_an_imported_log_is_shown_as_it_is(preview, host, venue):
    other = Venue(venue.database)
    other.start()
    file = json.loads(exported(other.database, other.club_id))
    file["games"][0]["stored"]["log"][0]["after"] = {"weather": "snow"}
    accept(host, preview(json.dumps(file).encode()))
    (game_id,) = set(stored(venue, Game.id)) - {file["games"][0]["stored"]["id"]}
    assert "snow" in words(host.get(f"/g/{game_id}/log"))


def test_a_bad_option_is_refused_once_at_its_own_field(preview, host):
    page = accept(host, preview(SHEET), target="2")
    assert (page.status_code, words(page).count("must be a whole number")) == (422, 1)
    assert soup(page).select_one("details[open] [aria-invalid]")["value"] == "2"


def test_changed_rules_are_previewed_before_they_are_stored(preview, host, venue):
    page = accept(host, preview(SHEET), target="20", date="2020-02-02")
    assert "1 row is kept, but doesn't count" in words(page)
    assert stored(venue, Game.id) == []
    assert "1 game imported" in words(accept(host, page, target="20"))
    assert stored(venue, Game.options)[0]["target"] == 20
    assert [str(day) for day in stored(venue, Night.date)] == ["2020-02-02"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"target": "²"}, "whole number"),
        ({"date": "soon"}, "not a date"),
        ({"name:Eero": "Liisa"}, "two seats"),
    ],
)
def test_a_bad_answer_brings_the_preview_back_with_the_reason(preview, host, venue, fields, cause):
    page = accept(host, preview(SHEET), **fields)
    assert (page.status_code, cause in words(page)) == (422, True)
    assert stored(venue, Game.id) == []


def test_a_reading_that_doesnt_fit_can_be_taken_back(preview, host):
    page = answer(host, preview("Aino;Eero;Liisa\n3;5;18\n20;3;3\n"), game="pidro")
    assert page.status_code == 422
    assert "Import 1 game" in words(answer(host, page, reset="1"))


def test_a_question_is_asked_with_buttons(preview, host):
    page = preview("Aino,Eero,Liisa,Onni\n3,5,5,0\n5,9,9,0\n")
    buttons = soup(page).select("#answers button[name=numbers]")
    assert {button["value"] for button in buttons} == {"points", "totals"}
    assert "1 Aino Eero Liisa Onni 2 3 5 5 0 3 5 9 9 0" in words(page)
    assert "Aino 5 Eero 9" in words(answer(host, page, numbers="totals"))


def test_text_that_is_no_sheet_comes_back_with_the_cause(preview):
    page = preview("milk\nbread <b>")
    assert (page.status_code, bool(soup(page).select(".problem"))) == (422, True)
    assert soup(page).textarea.text.strip() == "milk\nbread <b>"


def test_an_illegal_game_is_named_and_stops_the_import(preview, host, venue):
    page = preview(record(written(*HANDS), written([1])))
    assert "Game 2, row 1" in words(page)
    assert accept(host, page).status_code == 422
    assert stored(venue, Game.id) == []


def test_a_double_tap_and_the_same_file_again_double_nothing(preview, host, venue):
    page = preview(SHEET)
    assert [accept(host, page).status_code for _ in range(2)] == [200, 200]
    assert "The club already has 1" in words(preview(SHEET.encode("utf-16")))
    assert len(stored(venue, Game.id)) == 1


def test_an_import_lists_its_hands_to_put_right_and_can_be_undone(preview, host, venue):
    page = accept(host, preview(SHEET))
    (link,) = soup(page).select("#flagged a")
    assert host.get(link["href"]).status_code == 200
    assert "undone" in words(host.form(page, "#undo").submit(follow_redirects=True))
    assert stored(venue, Game.id) == stored(venue, Player.id) == stored(venue, Night.id) == []


def test_another_process_can_finish_what_a_preview_began(preview, venue, installation):
    path, elsewhere = preview(SHEET).request.path, Phone(create_app(installation))
    elsewhere.get(venue.links["host"])
    assert "1 game imported" in words(accept(elsewhere, path))


def test_only_the_host_imports_and_only_into_their_own_club(preview, host, phone, venue):
    assert phone("player").get(f"/c/{venue.club_id}/import").status_code == 403
    waiting, done = preview(SHEET).request.path, accept(host, preview(SHEET)).request.path
    other, outsider = Venue(venue.database), phone(None)
    outsider.get(other.links["host"])
    assert outsider.get(waiting.replace(venue.club_id, other.club_id)).status_code == 303
    assert outsider.get(done.replace(venue.club_id, other.club_id)).status_code == 404
    outsider.post(done.replace(venue.club_id, other.club_id) + "/undo")
    assert len(stored(venue, Game.id)) == 1
