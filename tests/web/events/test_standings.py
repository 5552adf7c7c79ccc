import io

import pytest
from PIL import Image

from companion.events.running.entrants import name_entrant
from companion.events.running.slips import enter_slip
from tests.drivers import pidro, soup, words
from tests.events.desk import Desk
from tests.web.events.players import event_path, poll, text_of


@pytest.fixture
def desk(venue):
    desk = Desk(venue, pairs=4, length=1, final=2)
    desk.begin(1)
    return desk


def finish(desk):
    desk.do(enter_slip, 1, 1, (63, -20))
    desk.do(enter_slip, 1, 2, (63, 61))
    desk.close(1)
    desk.begin(2)
    desk.do(enter_slip, 2, 1, (40, 64))
    desk.close(2)
    return [desk.live.titles[line.entrant] for line in desk.live.standings]


def test_the_standings_hear_of_a_result_and_not_of_a_hand(phone, venue, desk):
    ask = poll(phone("watch"), f"{event_path(desk)}/standings")
    venue.play(desk.table(1).game_id, pidro(0, 7, 9))
    assert ask().status_code == 204
    venue.play(desk.table(1).game_id, *[pidro(0, 7, 14)] * 4)
    assert "1 table is still playing" in words(ask())


def test_the_end_is_a_podium_and_a_recap(phone, desk):
    first, second, third, last = finish(desk)
    page = phone("watch").get(f"{event_path(desk)}/standings")
    assert [each.text for each in soup(page).select(".podium b")] == [first, second, third]
    assert text_of(page, ".reason") == "Decided by the final"
    assert text_of(page, ".ranks > p").startswith("The final decides its own places")
    assert [" ".join(each.text.split()) for each in soup(page).select(".feats li")] == [
        f"Final {first} – {second}: 64 – 40",
        f"Biggest win {second} – {last}: 63 – −20",
        f"Closest game {first} – {third}: 63 – 61",
    ]
    chat = soup(page).select_one("#chat-text").text
    assert f"Final results (wins)\n🥇 {first} (1)\n🥈 {second} (1)" in chat
    assert "/" not in chat


def test_the_recap_is_shared_as_a_picture_once_the_event_is_over(phone, desk):
    browser, path = phone("watch"), f"{event_path(desk)}/recap.png"
    assert browser.get(path).status_code == 404
    desk.do(name_entrant, desk.ids[0], "<&> 🂡")
    finish(desk)
    assert Image.open(io.BytesIO(browser.get(path).data)).size == (1080, 1350)


def test_a_rotations_recap_names_the_best_round(phone, venue):
    desk = Desk(venue, players=4, length=1)
    desk.begin(1)
    desk.finish(1)
    winner = desk.live.titles[desk.table(1).entrants[0]]
    page = phone().get(f"{event_path(desk)}/standings")
    assert text_of(page, ".feats li") == f"Best round {winner}: 10 · Round 1"
