from datetime import date

from sqlalchemy.exc import OperationalError

from companion.web.core import results
from companion.web.table import ending
from tests.drivers import hearts, pidro, soup
from tests.small_club import caught_up
from tests.small_night import HEARTS_TO_50, PIDRO_TO_30


def texts(response, selector):
    return [" ".join(each.get_text(" ").split()) for each in soup(response).select(selector)]


def changes(response):
    return [
        int(each["aria-label"].split()[1].replace("−", "-"))
        for each in soup(response)(class_="trend")
    ]


def test_the_podium_has_the_winner_how_they_won_and_everyone_in_order(venue, phone):
    page = phone().get(f"/g/{venue.start(rows=HEARTS_TO_50, target=50)}")
    assert texts(page, ".verdict") == ["Aino wins by 2, from 22 behind"]
    assert texts(page, "#ranking li") == ["1 Aino 25", "2 Liisa 27", "3 Onni 28", "4 Eero 50"]
    assert texts(page, ".reason") == ["Eero reached 50, and the lowest total wins. Why?"]
    assert soup(page).select(".ending .chart")


def test_a_pair_that_wins_with_less_comes_first_and_has_no_margin(venue, phone):
    page = phone().get(f"/g/{venue.start('pidro', rows=[pidro(0, 6, 6)], totals=(56, 61))}")
    assert texts(page, ".verdict") == ["Winners: Aino & Liisa"]
    assert texts(page, "#ranking li") == ["1 Aino Liisa 62", "2 Eero Onni 69"]


def test_all_who_share_a_win_are_crowned_and_a_guest_has_no_rating(venue, phone):
    game = venue.start(players=("Aino", None, "Liisa"), totals=(10, 10, 110))
    caught_up(venue)
    page = phone().get(f"/g/{game}")
    assert [each["data-initial"] for each in soup(page).select(".crowned .disc")] == ["A", "2"]
    assert texts(page, "#boast") == [""]
    assert [len(row(class_="trend")) for row in soup(page).select("#ranking li")] == [1, 0, 1]


def test_the_changes_of_each_game_add_up_to_the_standings(venue, phone):
    days = (date(2026, 1, 1), date(2026, 1, 8), date(2026, 1, 8))
    games = [venue.start(totals=(10, 20, 26, 100), date=day) for day in days]
    browser = phone("watch")
    pages = [browser.get(f"/g/{game}/ending") for game in games]
    ratings = [1000 + sum(each) for each in zip(*map(changes, pages), strict=True)]
    standings = browser.get(f"/c/{venue.club_id}/standings")
    assert ratings == [int(each.strip("* ")) for each in texts(standings, ".standings .rated b")]
    assert ratings[0] > 1000 > ratings[-1]
    assert [texts(page, "#boast")[0] for page in pages] == [
        "by 10",
        "by 10 · 2 wins in a row",
        "by 10 · 3 wins in a row",
    ]


def test_a_record_is_news_once_it_beats_an_earlier_game(venue, phone):
    def records(*totals):
        return texts(phone().get(f"/g/{venue.start(totals=totals)}/ending"), "#records li")

    assert records(10, 20, 26, 100) == []
    assert records(22, 8, 26, 100) == [
        "Club record · Eero Lowest winning total 8",
        "Club record · Eero Widest winning margin 14",
    ]
    assert records(22, 26, 8, 100) == []
    assert records(22, 26, 8, 100) == ["Club record · Liisa Most wins in a row 2"]
    # Five games settle a rating, and Aino has the best places in them.
    assert records(22, 8, 26, 100) == ["Club record · Aino Highest rating 1033"]


def test_the_last_save_leaves_the_statistics_alone_and_says_where_to_ask(venue, phone, statements):
    game, browser = venue.start(max_hands=1), phone()
    form = browser.form(f"/g/{game}", "#entry")
    statements.clear()
    points = {f"points-{seat}": each for seat, each in enumerate((14, 4, 6, 2))}
    saved = form.submit(points, headers={"HX-Request": "true"})
    assert texts(saved, ".verdict h2") == ["Onni wins"]
    assert not [sql for sql in statements if "careers" in sql or "game_results" in sql]
    assert len(changes(browser.get(soup(saved).select_one("[data-later]")["data-later"]))) == 4
    page = browser.get(f"/g/{game}")
    assert (len(changes(page)), soup(page).select("[data-later]")) == (4, [])


def test_ratings_are_left_out_if_they_are_far_behind_or_cannot_be_stored(venue, phone, monkeypatch):
    def full_disk(*_):
        raise OperationalError("", {}, OSError("database or disk is full"))

    game = venue.start("pidro", rows=PIDRO_TO_30, target=30)
    for fault in ((ending, "MOST_GAMES_BEHIND", 0), (results, "catch_up_in_steps", full_disk)):
        with monkeypatch.context() as patch:
            patch.setattr(*fault)
            bare = phone().get(f"/g/{game}/ending")
            assert texts(bare, "#ranking li") == ["1 Eero Onni 30", "2 Aino Liisa 4"]
            assert soup(bare).select("[data-later]") == []
            assert texts(phone().get(f"/g/{game}"), ".verdict h2") == ["Winners: Eero & Onni"]


def test_a_game_in_play_loads_nothing_of_the_podium(venue, phone):
    game = venue.start(rows=[hearts(4, 3, 3, 3, queen=0)])
    assert "ending.css" not in phone().get(f"/g/{game}").text
    assert phone().get(f"/g/{game}/ending").status_code == 204
