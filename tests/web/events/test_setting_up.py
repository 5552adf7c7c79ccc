from datetime import date

import pytest

from companion.events.running.loading import load_event
from companion.events.running.stored import events_of
from companion.store.database import open_club, open_game
from tests.drivers import pidro, soup, words
from tests.small_club import player_ids
from tests.web.events.organiser import Organiser, texts, twice


@pytest.fixture
def host(phone):
    return phone("host")


@pytest.fixture
def index(venue):
    return f"/c/{venue.club_id}/events"


def events(venue):
    with venue.database.session() as db:
        return [load_event(db, each).event for each in events_of(db, open_club(db, venue.club_id))]


def test_a_name_is_enough_and_a_second_tap_makes_no_second_event(venue, host, index):
    form = host.form(f"{index}/new?game=pidro", "#event")
    first, second = (form.submit({"name": "Cup"}).location for _ in range(2))
    assert first == second
    host.form(first, "#add").submit(
        {"text": "\n".join(f"A{n} & B{n}" for n in range(24)), "here": 1}
    )
    (made,) = events(venue)
    assert (made.system, made.length, len(made.field), made.minutes) == ("swiss", 5, 24, None)


def test_a_rotation_takes_its_hands_rules_clock_and_final(venue, host, index):
    page = host.get(f"{index}/new?game=hearts")
    assert soup(page).select("[name=max_hands], [name=target]") == []
    chosen = {"name": "Ilta", "hands": 8, "diamond": "jack", "minutes": 30, "final": 4, "length": 2}
    host.form(f"{index}/new?game=hearts", "#event").submit(chosen)
    (made,) = events(venue)
    assert (made.ruleset.max_hands, made.ruleset.options["diamond"]) == (8, "jack")
    assert (made.system, made.minutes, made.final, made.length) == ("rotation", 30, 4, 2)


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("name", " ", "needs a name"),
        ("length", "0", "from 1 to 300"),
        ("length", "many", "not a whole number"),
        ("minutes", "601", "from 1 to 600"),
        ("final", "3", "Choose one"),
        ("system", "rotation", "Choose one"),
    ],
)
def test_a_bad_setting_is_refused_at_its_field(venue, host, index, field, typed, cause):
    page = host.form(f"{index}/new?game=pidro", "#event").submit({"name": "Cup", field: typed})
    assert (page.status_code, events(venue)) == (422, [])
    assert cause in texts(page, f"#{field}-error")[0]


def test_two_desks_that_change_different_settings_keep_both(venue, host):
    desk = Organiser(venue, host, pairs=4)
    one, other = (host.form(f"{desk.home}/settings", "#event") for _ in range(2))
    one.submit({"name": "Cup", "minutes": "45"})
    other.submit({"name": "Julcup", "minutes": ""})
    assert [(each.name, each.minutes) for each in events(venue)] == [("Julcup", 45)]


def test_a_refused_setting_leaves_all_as_it_was(venue, host):
    desk = Organiser(venue, host, pairs=4)
    desk.event.begin(1)
    page = host.form(f"{desk.home}/settings", "#event").submit(
        {"name": "X", "system": "round_robin"}
    )
    assert "can't change once a round is published" in words(page)
    assert [(each.name, each.system) for each in events(venue)] == [("Cup", "swiss")]


def test_dates_make_a_league_and_outlast_other_settings(venue, host):
    desk = Organiser(venue, host, pairs=4, system="round_robin")
    host.form(f"{desk.home}/dates", "#dates").submit(
        {"round-1": "2026-01-08", "round-3": "5.2.2026"}
    )
    desk.event.begin(1)
    page = host.get(f"{desk.home}/dates")
    assert [each["name"] for each in soup(page).select("[type=date]")] == ["round-2", "round-3"]
    host.form(page, "#dates").submit({"round-2": "2026-01-22"})
    host.form(f"{desk.home}/settings", "#event").submit({"name": "League"})
    assert events(venue)[0].dates == (date(2026, 1, 8), date(2026, 1, 22), date(2026, 2, 5))


def test_a_list_sent_twice_is_entered_once_and_a_bad_line_is_named(venue, host):
    desk = Organiser(venue, host)
    assert twice(desk.form("#add", "/entrants"), {"text": "Aino & Liisa\nEero\tOnni"}) == [303] * 2
    page = desk.form("#add", "/entrants").submit({"text": "Kaj & Gun\n<b>Saga"})
    assert texts(page, "#text-error")[0].startswith("Line 2, “<b>Saga”: A pair needs two")
    assert texts(page, "textarea") == ["Kaj & Gun <b>Saga"]
    assert desk.event.live.titles == ["Aino & Liisa", "Eero & Onni"]


def test_more_than_256_pairs_are_refused(venue, host):
    desk = Organiser(venue, host)
    page = desk.form("#add", "/entrants").submit({"text": "A & B\n" * 257})
    assert (page.status_code, "at most 256 pairs" in words(page)) == (422, True)


def test_players_picked_from_the_club_are_paired_in_the_order_of_the_taps(venue, host):
    venue.start()
    desk, ids = Organiser(venue, host), player_ids(venue)
    order = [ids[name] for name in ("Onni", "Aino", "Liisa", "Eero")]
    form = desk.form("#add", "/entrants")
    assert "one pair at a time" in words(form.submit({"picked": order}))
    assert "Liisa needs a partner" in words(
        form.submit({"picked": order[:3], "order": " ".join(order)})
    )
    form.submit({"picked": sorted(order), "order": " ".join(order)})
    assert desk.event.live.titles == ["Onni & Aino", "Liisa & Eero"]


def test_deleting_keeps_what_was_played_and_restoring_brings_all_back(venue, host, index):
    desk = Organiser(venue, host, pairs=4)
    desk.event.begin(1)
    games = [table.game_id for table in desk.event.live.tables[0]]
    venue.play(games[0], pidro(0, 7, 9))
    stale = desk.table()

    def deleted():
        with venue.database.session() as db:
            return [open_game(db, each).deleted for each in games]

    assert twice(host.form(f"{desk.home}/delete", "#delete")) == [303, 303]
    assert (deleted(), stale.submit({"clear": 1}).status_code) == ([False, True], 404)
    assert twice(host.form(index, "details form")) == [303, 303]
    assert (deleted(), desk.page().status_code) == ([False, False], 200)


def test_tonight_leads_to_an_event_and_proposes_no_game_between_its_rounds(venue, phone, host):
    desk = Organiser(venue, host, pairs=4)
    desk.event.begin(1)
    desk.event.finish(1)
    for browser, leads in ((host, [desk.home, desk.path]), (phone("player"), [desk.home])):
        page = soup(browser.get(f"/c/{venue.club_id}/"))
        assert [each["href"] for each in page.select(f"[href^='{desk.home}']")] == leads
        assert page.select("#again, #next-game") == []


def test_the_list_names_the_winner_of_a_finished_event(venue, phone, host, index):
    desk = Organiser(venue, host, pairs=2)
    assert texts(host.get(index), ".events .tag") == ["Not started"]
    desk.event.begin(1)
    desk.event.finish(1)
    live, page = desk.event.live, phone("watch").get(index)
    assert texts(page, ".events .person") == [f"{live.titles[live.standings[0].entrant]} Winner"]
    assert soup(page).select(".primary") == []


def test_the_game_changes_until_a_round_is_published_and_the_entrants_stay(venue, host):
    desk = Organiser(venue, host, pairs=2, final=2)
    desk.step("draw").submit()

    def change(game, **fields):
        page = host.get(f"{desk.home}/settings")
        (link,) = soup(page).select(f".segments a[href$='game={game}']")
        return host.form(link["href"], "#event").submit({"name": "Cup"} | fields)

    change("hearts", system="rotation", hands="4", final="0")
    (made,) = events(venue)
    assert (made.ruleset.name, made.ruleset.max_hands, len(made.field)) == ("hearts", 4, 4)
    assert [len(table.entrants) for table in made.rounds[0].tables] == [4]
    desk.form("#add", "/entrants").submit({"text": "Kaj"})
    assert "Kaj needs a partner" in words(change("pidro", system="swiss"))
    desk.form("#add", "/entrants").submit({"text": "Gun"})
    change("pidro", system="swiss")
    assert desk.event.live.titles == ["North 0 & South 0", "North 1 & South 1", "Kaj & Gun"]
    desk.event.begin(1)
    assert soup(host.get(f"{desk.home}/settings")).select(".segments") == []


def test_teams_of_one_name_are_numbered_and_the_desk_lists_them_by_number(venue, host):
    desk = Organiser(venue, host)
    desk.form("#add", "/entrants").submit(
        {"text": "".join(f"Malax: A{n} & B{n}\n" for n in range(10))}
    )
    listed = [each["aria-label"] for each in soup(desk.page()).select(".entrants a")]
    assert listed == ["Change: Malax", *(f"Change: Malax {n}" for n in range(2, 11))]
