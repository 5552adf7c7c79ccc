import pytest

from companion.events.running import entrants
from tests.drivers import pidro, soup, words
from tests.web.events.organiser import Organiser, texts, twice


@pytest.fixture
def organise(venue, phone):
    return lambda **settings: Organiser(venue, phone("host"), **settings)


def test_the_green_button_leads_from_the_draw_to_the_podium(organise):
    desk, greens = organise(pairs=4, length=1, final=4, minutes=30), []
    for number in (1, 2, 3):
        for step in ("draw", "publish", "start"):
            greens.append(desk.green)
            assert twice(desk.step(step)) == [303, 303]
        greens.append(desk.green)
        for at in (1, 2):
            desk.table("#slip", number, at).submit(desk.totals(63, 20, number=number, at=at))
        greens.append(desk.green)
        assert twice(desk.step("close")) == [303, 303]
    assert greens[::5] == ["Draw round 1", "Draw the semi-finals", "Draw the final"]
    assert greens[1:5] == [
        "Publish the round",
        "Start the clock",
        "Enter a slip",
        "Close the round",
    ]
    assert (desk.green, len(desk.event.live.tables)) == ("Show the podium", 3)


def test_the_desk_asks_for_entrants_and_then_for_ticks(organise):
    desk = organise()
    assert desk.green == "Add entrants"
    ids = desk.event.do(entrants.paste_entrants, "A & B\nC & D\nE & F", here=False)
    assert desk.green == "Everyone has come"
    ticks = desk.form("#ticks")
    assert twice(ticks, {"came": "all"}) == twice(ticks, {"away": ids[1]}) == [303, 303]
    assert (desk.event.live.event.field, texts(desk.page(), "#stand")) == (
        [0, 2],
        ["2 of 3 have come"],
    )


def test_a_tick_from_before_the_round_withdraws_nobody(organise):
    desk = organise(pairs=4)
    ticks = desk.form("#ticks")
    desk.event.begin(1)
    assert ticks.submit({"away": desk.event.ids[0]}).status_code == 409
    assert len(desk.event.live.event.field) == 4


def test_a_draw_that_has_changed_unseen_is_not_published(organise):
    desk = organise(pairs=4)
    desk.step("draw").submit()
    publish = desk.step("publish")
    desk.event.do(entrants.paste_entrants, "Aino & Liisa")
    page = publish.submit()
    assert (page.status_code, desk.event.live.current) == (409, 0)
    assert "Aino & Liisa" in words(page)
    assert desk.host.form(page, "#step-publish").submit().status_code == 303


def test_time_is_added_once(organise):
    desk = organise(pairs=2, minutes=30)
    desk.event.begin(1)
    assert twice(desk.step("add-time")) == [303, 409]
    assert desk.event.live.clock.seconds_left == 35 * 60
    desk.step("start").submit()
    assert twice(desk.step("add-time")) == [303, 409]
    assert twice(desk.step("pause")) == [303, 303]
    assert 39 * 60 < desk.event.live.clock.seconds_left <= 40 * 60


def test_a_swap_sent_twice_swaps_once_and_an_older_page_is_refused(organise):
    desk = organise(pairs=6)
    desk.step("draw").submit()
    (a, b), (c, d) = desk.seated(), desk.seated(at=2)
    form = desk.form("#swap", "/rounds/1/swap")
    assert twice(form, {"one": a, "other": c}) == [303, 303]
    assert "has changed since" in words(form.submit({"one": b, "other": d}))
    assert (desk.seated(), desk.seated(at=2)) == ([c, b], [a, d])


def test_a_swap_that_makes_a_rematch_is_pointed_out(organise):
    desk = organise(pairs=4)
    desk.event.begin(1)
    desk.event.finish(1)
    desk.step("draw").submit()
    assert texts(desk.page(), ".met") == []
    first, second = desk.seated()
    (opponent,) = next({*two} - {first} for at in (1, 2) if first in (two := desk.seated(2, at)))
    desk.form("#swap", "/rounds/2/swap").submit({"one": opponent, "other": second})
    assert texts(desk.page(), ".met") == ["Met before, in round 1"] * 2


def test_taking_back_takes_only_the_round_that_was_seen(venue, organise):
    desk = organise(pairs=4)
    desk.event.begin(1)
    take_back = desk.step("take-back")
    assert twice(take_back) == [303, 303]
    desk.event.begin(1)
    assert take_back.submit().status_code == 409
    venue.play(desk.event.table(1, 2).game_id, pidro(0, 7, 9))
    assert "Table 2 has started" in words(desk.step("take-back").submit())
    assert desk.event.live.current == 1


def test_a_closed_round_can_be_reopened(organise):
    desk = organise(pairs=4)
    desk.event.begin(1)
    desk.event.finish(1)
    assert twice(desk.step("reopen")) == [303, 303]
    assert desk.green == "Close the round"


def test_the_desk_hears_of_a_hand_and_of_nothing_else(venue, organise):
    desk = organise(pairs=4)
    desk.event.begin(1)
    poll = soup(desk.page()).select_one("#desk")["hx-get"]
    assert desk.host.get(poll).status_code == 204
    venue.play(desk.event.table(1).game_id, pidro(0, 7, 9))
    assert texts(desk.host.get(poll), "#table-1 .side > b") == ["9", "5"]


@pytest.mark.parametrize(
    "fields", [{}, {"round": "x"}, {"round": 1, "step": "dance"}, {"round": 9, "step": "close"}]
)
def test_a_step_that_makes_no_sense_is_refused_on_the_desk(organise, fields):
    desk = organise(pairs=4)
    page = desk.host.post(desk.path, fields)
    assert (page.status_code, len(texts(page, "#refusal .problem"))) == (422, 1)
