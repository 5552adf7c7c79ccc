from datetime import date

import pytest

from companion.club.past_nights import Details, edit_night
from companion.engine.rows import Row, Written
from companion.scoring.commands import Correct
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out
from companion.store.database import open_game
from tests.drivers import Venue, soup, words
from tests.seasons import AUTUMN, CURRENT, SPRING, add_season, win
from tests.small_club import player_ids


@pytest.fixture
def watcher(phone):
    return phone("watch")


@pytest.fixture
def visit(watcher, venue):
    return lambda path, **query: watcher.get(f"/c/{venue.club_id}/{path}", query_string=query)


def texts(page, selector):
    return [" ".join(each.get_text(" ").split()) for each in soup(page).select(selector)]


def period(page):
    return texts(page, ".choice .picker summary")[0]


def test_the_standings_open_on_the_current_season_where_only_its_wins_count(venue, visit):
    win(venue, "Aino", AUTUMN.last_day, 6)
    win(venue, "Onni", CURRENT.first_day)
    assert period(visit("standings")) == "All time"
    add_season(venue, CURRENT)
    page = visit("standings")
    assert period(page) == "These years"
    assert texts(page, ".standings li")[:2] == ["1 Onni 1 of 1", "2 Aino 0 of 1"]
    assert texts(visit("standings", season="all"), ".name")[0] == "Aino"


def test_level_wins_go_to_fewer_games_and_then_to_better_places(venue, visit):
    add_season(venue, CURRENT)
    for name in ("Onni", "Aino", "Helmi"):
        win(venue, name)
    page = visit("standings")
    assert texts(page, ".standings li") == [
        "1 Helmi 1 of 1",
        "2 Onni 1 of 2",
        "3 Aino 1 of 3",
        "4 Eero 0 of 3",
        "5 Liisa 0 of 3",
    ]
    assert "Helmi: 1 win." in soup(page).select_one("svg.chart")["aria-label"]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ({"year": 2025}, "2025"),
        ({"from": "2025-02-01"}, "From 1 Feb 2025"),
        ({"from": "", "to": ""}, "All time"),
        ({"season": "gone"}, "All time"),
    ],
)
def test_a_link_with_its_own_period_keeps_it_from_page_to_page(venue, visit, watcher, query, title):
    add_season(venue, CURRENT)
    win(venue, "Aino", SPRING.last_day, 2)
    page = visit("standings", **query)
    assert ("no such season" in words(page)) == (page.status_code == 422) == ("season" in query)
    for link in (".standings a", "a.back", "a[href*='/records']", "a.back"):
        assert period(page) == title
        page = watcher.get(soup(page).select_one(link)["href"])
    assert period(page) == title


def test_an_old_link_to_one_set_of_rules_still_finds_its_records(venue, visit):
    add_season(venue, CURRENT)
    win(venue, "Aino")
    venue.start(players="ABC", totals=(4, 26, 100), date=SPRING.last_day)
    assert "4 Lowest winning total A" in words(visit("records", rules="[3,{}]"))


def test_between_seasons_it_is_all_time_and_the_host_is_offered_the_next(venue, visit, phone):
    add_season(venue, SPRING)
    win(venue, "Eero", SPRING.last_day, 3)
    page, hosts = visit("standings"), phone("host").get(f"/c/{venue.club_id}/standings")
    assert (period(page), texts(page, "#seasons small")) == ("All time", ["Spring 2025: Eero"])
    assert ["Add the next season" in words(each) for each in (page, hosts)] == [False, True]


@pytest.mark.parametrize("path", ["standings", "records"])
def test_an_empty_new_season_leads_to_the_last_one(venue, visit, watcher, path):
    add_season(venue, AUTUMN), add_season(venue, CURRENT)
    win(venue, "Eero", AUTUMN.last_day, 3)
    page = visit(path)
    assert "No finished games in this season yet" in words(page)
    ways = [watcher.get(link["href"]) for link in soup(page).select(".empty a")]
    assert [period(each) for each in ways] == ["Autumn 2025", "All time"]


def test_a_season_opens_on_the_game_that_it_plays_most(venue, visit):
    add_season(venue, CURRENT)
    win(venue, "Aino", SPRING.last_day, 2)
    venue.start("pidro", totals=(62, 10))
    assert texts(visit("standings"), ".segments [aria-current]") == ["Pidro"]


def test_records_and_runs_of_wins_stop_at_a_seasons_edges(venue, visit, watcher):
    autumn = add_season(venue, AUTUMN)
    add_season(venue, CURRENT)
    venue.start(totals=(4, 26, 26, 100), date=SPRING.last_day)
    win(venue, "Aino", SPRING.last_day, 2)
    _, second = win(venue, "Aino", AUTUMN.first_day, 2)
    win(venue, "Aino")
    page = visit("records", season=autumn)
    assert texts(page, ".records a")[:2] == [
        "2 Most wins in a row Aino 1 Jul 2025",
        "10 Lowest winning total Aino 1 Jul 2025",
    ]
    story = soup(page).select_one(".records a")["href"]
    back = soup(watcher.get(story)).select_one("a.back")["href"]
    assert (second in story, period(watcher.get(back))) == (True, "Autumn 2025")
    assert "Most wins in a row" not in words(visit("records"))
    assert "6 Most wins in a row" in words(visit("records", season="all"))


def test_each_game_has_its_champions_once_the_season_is_over(venue, visit):
    spring, _, current = (add_season(venue, term) for term in (SPRING, AUTUMN, CURRENT))
    win(venue, "Onni", SPRING.first_day, 3)
    for _ in range(3):
        venue.start("pidro", totals=(62, 10), date=SPRING.last_day)
    win(venue, "Eero", AUTUMN.first_day, 2)
    win(venue, "Eero", times=3)
    win(Venue(venue.database), "Helmi", SPRING.first_day, 4)
    assert texts(visit("seasons"), ".season li") == [
        "Hearts · In the lead Eero 3 wins · 3 games",
        "Hearts No champion: nobody won 3 games.",
        "Hearts · Champion Onni 3 wins · 3 games",
        "Pidro · Champions Aino and Liisa 3 wins · 3 games",
    ]
    page = visit("standings", season=spring, game="pidro")
    assert (texts(page, "#champions"), texts(page, ".place")) == (["Aino and Liisa"], list("1133"))
    assert texts(visit("standings", season=current), "#champions") == []
    ids = player_ids(venue)
    titles = [texts(visit(f"players/{ids[name]}"), ".titles a") for name in ("Liisa", "Eero")]
    assert titles == [["Pidro · Spring 2025"], []]
    assert "Season rank 1 of 4" in words(visit(f"players/{ids['Eero']}", season=current))


def test_a_correction_and_a_moved_night_change_the_champion(venue, visit):
    spring = add_season(venue, SPRING)
    win(venue, "Aino", SPRING.first_day, 3)
    win(venue, "Eero", SPRING.first_day, 3)
    last = venue.start(rows=[{"points": [0, 1, 12, 13]}], target=10, date=SPRING.last_day)

    def champions():
        (named,) = texts(visit("seasons"), ".crowned b")
        assert [named] == texts(visit("standings", season=spring), "#champions")
        return named

    assert champions() == "Aino"
    with venue.database.writing() as db:
        game = open_game(db, last)
        carry_out(db, game, Correct(Actor(), game.rows[0].id, 0, Row(Written((1, 0, 12, 13)))))
    assert champions() == "Eero"
    with venue.database.writing() as db:
        edit_night(db, open_game(db, last).night, Actor(), Details("", "", ""), date(2025, 7, 1))
    assert champions() == "Aino and Eero"


def test_the_big_screen_shows_the_seasons_leaders_between_games(venue, visit):
    add_season(venue, CURRENT._replace(name="<i>Ours"))
    win(venue, "Eero", CURRENT.first_day, 2)
    assert texts(visit("screen"), "#season") == ["In the lead · <i>Ours Hearts Eero 2 wins"]
    venue.start()
    assert texts(visit("screen"), "#season") == []
