import pytest

from companion.cli.demo_club import make_demo
from companion.club.games import mark_deleted
from companion.club.links import Role, link_path
from companion.club.players import Roster
from companion.engine.rows import Row, Written
from companion.scoring.commands import Correct
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out
from companion.stats.meetings import GAMES_PER_PAGE
from companion.store.database import open_game
from tests.drivers import Phone, Venue, hearts, soup, words
from tests.small_club import play_small_club, player_ids


@pytest.fixture
def games(venue):
    return play_small_club(venue)


@pytest.fixture
def visit(phone, venue):
    watcher = phone("watch")
    return lambda path, **query: watcher.get(f"/c/{venue.club_id}/{path}", query_string=query)


def text_of(element):
    return " ".join(element.get_text(" ").split())


def table(response):
    """Each player's latest places."""
    rows = soup(response).select(".standings li")
    return {
        text_of(row.select_one(".name")): row.select_one(".dots")["aria-label"].partition(": ")[2]
        for row in rows
    }


def rating_and_trend(response, name):
    row = next(each for each in soup(response).select(".standings li") if name in each.text)
    change = row.select_one(".trend")["aria-label"].split()[1].replace("−", "-")
    return int(row.select_one(".rated b").text.strip("*")), int(change)


def test_the_standings_show_form_and_a_tap_shows_what_it_rests_on(games, visit, phone):
    page = visit("standings")
    assert (table(page)["Aino"], table(page)["Onni"]) == ("1, 1, 4, 1", "2, 2, 1")
    assert "4 games" in words(page)
    assert "Aino: rating from 1000 to" in soup(page).select_one("svg.chart")["aria-label"]
    rows = {row.select_one(".name").text: row for row in soup(page).select(".standings a")}
    assert [bool(dot.get("class")) for dot in rows["Aino"].select(".dots > *")] == [
        True,
        True,
        False,
        True,
    ]
    aino, onni = (words(phone().get(rows[name]["href"])) for name in ("Aino", "Onni"))
    assert "Wins 3 75% · 4 games Average place 1.8 of 3.8" in aino
    assert "Wins 1 33% · 3 games Average place 1.7 of 4" in onni


def test_the_trend_is_that_of_the_last_five_games_or_of_the_chosen_dates(venue, visit):
    for _ in range(2):
        venue.start(totals=(10, 20, 26, 100))
    after_two, trend = rating_and_trend(visit("standings"), "Aino")
    assert trend == after_two - 1000 > 0
    for totals in [(26, 20, 10, 100)] * 4 + [(20, 10, 26, 100)]:
        venue.start(totals=totals)
    page = visit("standings")
    rating, trend = rating_and_trend(page, "Aino")
    assert (table(page)["Aino"], trend) == ("3, 3, 3, 3, 2", rating - after_two)
    assert rating_and_trend(visit("standings", to="2999-01-01"), "Aino") == (rating, rating - 1000)


def test_my_row_is_marked_with_a_word(games, venue, phone):
    browser = phone()
    browser.post(f"/c/{venue.club_id}/me", {"player": player_ids(venue)["Eero"]})
    standings, podium = f"/c/{venue.club_id}/standings", f"/g/{games[0]}"
    for path in (standings, podium):
        (mine,) = soup(browser.get(path)).select("ol .mine")
        assert "Eero you" in text_of(mine)


def test_the_standings_go_by_game_year_and_dates(games, visit):
    assert table(visit("standings", year=2025))["Aino"] == "1, 1"
    assert table(visit("standings", game="pidro", to="2026-01-31"))["Aino"] == "1, 2"
    assert "There are no results on these dates" in words(visit("standings", year=1999))
    assert visit("standings", **{"from": "0001-01-01", "to": "9999-12-31"}).status_code == 200


def test_dates_may_come_day_first_and_either_way_round(games, visit):
    page = visit("standings", **{"from": "10.1.2026", "to": "2.3.2025"})
    assert table(page)["Aino"] == "4, 1"
    assert soup(page).select_one(".picker summary").text == "2 Mar 2025 – 10 Jan 2026"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"year": "²"}, "is not a year"),
        ({"year": "0"}, "is not a year"),
        ({"year": "9" * 5000}, "is not a year"),
        ({"from": "2026-02-30"}, "is not a date"),
        ({"to": "\0x"}, "is not a date"),
        ({"game": "bridge"}, "bridge"),
    ],
)
def test_a_bad_choice_is_named_above_the_standings_of_all_time(games, visit, query, cause):
    page = visit("standings", **query)
    assert page.status_code == 422
    assert cause in soup(page).select_one(".problem").text
    assert table(page)["Aino"] == "1, 1, 4, 1"


def test_a_players_page_has_hands_form_and_rivals(games, venue, visit):
    ids = player_ids(venue)
    aino = words(visit(f"players/{ids['Aino']}"))
    assert "Points per hand 10.1 7 hands" in aino
    assert "Took the queen 67% 4 of 6 hands" in aino
    assert "3 players 1 game Points per hand 0.5 2 hands" in aino
    assert "Aino Nemesis 1 – 3" in words(visit(f"players/{ids['Eero']}"))


def test_a_players_page_has_their_bidding(games, venue, visit):
    aino = words(visit(f"players/{player_ids(venue)['Aino']}", game="pidro"))
    assert "Takes the bid 67% 4 of 6 hands Bids made 75% 3 of 4 Average bid 8.3 4 bids" in aino
    assert "Points from bidding +25 33 won, 8 lost" in aino
    assert "8 50% 1/2" in aino
    assert "1 hand is left out" in aino
    assert "Liisa Best partner" in aino


def test_a_head_to_head_opens_the_record_and_its_games(games, venue, phone, visit):
    link = soup(visit(f"players/{player_ids(venue)['Eero']}")).select("#opponents a")[-1]
    page = phone("watch").get(link["href"])
    assert "Eero 0–2 3 games · 1 tie Onni Who finished ahead" in words(page)
    rows = soup(page).select(".meetings a")
    assert [text_of(row) for row in rows] == [
        "10 Jan 2026 3. Eero 13 1. Onni 3",
        "1 Mar 2025 2. Eero 26 2. Onni 26",
        "1 Mar 2025 3. Eero 11 2. Onni 6",
    ]
    assert games[2] in rows[0]["href"]
    assert soup(phone().get(rows[0]["href"])).find(href=link["href"])


def test_partners_have_their_games_too_for_any_period(games, venue, visit):
    ids = player_ids(venue)
    page = visit(f"players/{ids['Aino']}/and/{ids['Liisa']}", game="pidro", year=2026)
    assert "As partners Won – lost 1 – 1" in words(page)
    assert text_of(soup(page).select(".meetings a")[1]) == "10 Jan 2026 2. Aino & Liisa −6"


def test_a_long_head_to_head_is_paged(venue, visit):
    first, *_ = [venue.start(totals=(10, 20, 26, 100)) for _ in range(GAMES_PER_PAGE + 1)]
    ids = player_ids(venue)
    (row,) = soup(visit(f"players/{ids['Aino']}/and/{ids['Eero']}", page=9)).select(".meetings a")
    assert first in row["href"]


def test_a_head_to_head_takes_two_of_the_clubs_players(games, venue, visit):
    aino = player_ids(venue)["Aino"]
    for other in (aino, "nobody"):
        assert visit(f"players/{aino}/and/{other}").status_code == 404


def test_only_a_pair_holds_a_record_with_an_ampersand(venue, visit):
    venue.start(totals=(10, 10, 10, 100))
    venue.start("pidro", totals=(62, 10))
    assert "Lowest winning total Aino, Eero and Liisa" in words(visit("records", game="hearts"))
    assert "Widest winning margin Aino & Liisa" in words(visit("records", game="pidro"))


def test_each_record_links_to_its_game_and_other_rules_have_their_own(games, phone, visit):
    page = soup(visit("records"))
    comeback = next(link for link in page.select(".records a") if "comeback" in link.text)
    assert "18" in comeback.text
    assert games[1] in comeback["href"]
    three = page.select("#rules a")[1]
    assert "3 players" in three.text
    assert "1 Lowest winning total Aino" in words(phone().get(three["href"].partition("#")[0]))


def test_a_correction_to_an_old_game_shows_up_everywhere(games, venue, visit):
    eero = f"players/{player_ids(venue)['Eero']}"
    assert "Most wins in a row Aino" in words(visit("records"))
    assert "Aino Nemesis" in words(visit(eero))
    with venue.database.writing() as db:
        game = open_game(db, games[0])
        carry_out(db, game, Correct(Actor(), game.rows[1].id, 0, Row(Written((9, 0, 15, 2)))))
    assert table(visit("standings"))["Eero"] == "1, 2, 3, 3"
    assert "Most wins in a row" not in words(visit("records"))
    assert "Wins 1 25%" in words(visit(eero))
    assert "Aino Nemesis" not in words(visit(eero))


def test_a_deleted_game_counts_only_once_restored(games, venue, visit):
    for deleted, played in ((True, "1, 4, 1"), (False, "1, 1, 4, 1")):
        with venue.database.writing() as db:
            mark_deleted(db, open_game(db, games[0]), Actor(), deleted=deleted)
        assert table(visit("standings"))["Aino"] == played


def test_an_empty_club_says_what_will_come(visit):
    assert "The standings begin when" in words(visit("standings"))
    assert "The first records are set when" in words(visit("records"))
    assert "Players appear here" in words(visit("players"))


def test_a_game_of_guests_makes_no_standings_and_no_records(venue, visit):
    venue.start(players=[None] * 4, rows=[hearts(0, 1, 2, 10, queen=3)], target=10)
    assert "The standings begin when" in words(visit("standings"))
    assert "The first records are set when" in words(visit("records"))


def test_a_player_whose_first_game_is_still_on_has_hands_but_no_results(venue, visit):
    venue.start(rows=[hearts(0, 1, 2, 10, queen=3)])
    page = words(visit(f"players/{player_ids(venue)['Aino']}"))
    assert "Aino has not finished a game yet" in page
    assert "Clean hands 100% 1 of 1 hand" in page


def test_names_stay_text(venue, visit):
    for _ in range(2):
        venue.start(players=("<i>%s", "B", "C"), rows=[hearts(0, 1, 12, queen=2)], target=10)
    for path in ("standings", "records", "players", f"players/{player_ids(venue)['<i>%s']}"):
        page = visit(path)
        assert "<i>%s" in words(page)
        assert "<i>" not in page.text


def test_another_clubs_player_and_games_stay_out(games, venue, visit):
    other = Venue(venue.database)
    play_small_club(other)
    assert visit(f"players/{player_ids(other)['Aino']}").status_code == 404
    assert table(visit("standings"))["Aino"] == "1, 1, 4, 1"


def test_the_number_of_queries_does_not_grow_with_the_club(app, database, statements):
    def counts(games):
        with database.writing() as db:
            club = make_demo(db, games).club
            aino = Roster(db, club).find("Aino").id
            rivalry = f"players/{aino}/and/{Roster(db, club).find('Eero').id}"
        watcher = Phone(app)
        watcher.get(link_path(club, Role.WATCH))
        for page in ("standings", "records", "seasons", "players", f"players/{aino}", rivalry):
            for query in ("game=hearts", "game=pidro", "game=pidro&from=2000-01-01"):
                statements.clear()
                assert watcher.get(f"/c/{club.id}/{page}?{query}").status_code == 200
                yield len(statements)

    assert list(counts(40)) == list(counts(200))
