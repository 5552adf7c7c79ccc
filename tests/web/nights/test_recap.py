import pytest

from companion.club.recap import GAMES_PER_PAGE
from companion.club.reseating import take_over
from companion.engine.rows import Adjustment
from companion.scoring.commands import Correct, Vouched
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out
from companion.store.database import open_game
from tests.drivers import pidro, soup, words
from tests.small_club import player_ids
from tests.small_night import DATE, HEARTS_TO_50, night_path, play_small_night

CHAT_TEXT = """\
Aino, Eero and friends
Saturday, 14 March 2026

🏆 Eero won the night
Games won: Eero 2/3, Aino 1/2, Onni 1/2, Liisa 0/3

1. Hearts: ★Aino 25, Liisa 27, Onni 28, Eero 50
2. Pidro: ★Eero & Onni 30, Aino & Liisa 4
3. Hearts: ★Eero 40, Guest 3: 70, Liisa 104
4. Hearts (unfinished): Onni 0, Aino 26, Eero 26, Liisa 26

Comeback (Hearts): Aino won from 22 behind.
Comeback (Pidro): Eero & Onni won from 19 behind.
Close finish (Hearts): Aino 25, Liisa 27.
Boldest bid made: Onni bid 12 ♠ and took 14.
Costliest failed bid: Eero bid 9 and took 4: −9.
Moon: Aino shot the moon.
Moon: Onni shot the moon."""


def standings(response):
    rows = soup(response).select(".night-standings tbody tr")
    return [" ".join(row.get_text(" ").split()) for row in rows]


def test_the_small_nights_standings_and_winner(venue, phone):
    page = phone("watch").get(night_path(venue, play_small_night(venue)[0]))
    assert standings(page) == ["1 Eero 2 of 3", "2 Aino 1 of 2", "2 Onni 1 of 2", "4 Liisa 0 of 3"]
    assert "Eero 4/7, Aino 3/5, Onni 3/5, Liisa 2/7" in words(page)
    assert "Eero won the night Won 2 of 3" in words(page)
    assert len(soup(page).select("svg.chart")) == 3


def test_the_chat_text_tells_the_whole_night(venue, phone):
    page = phone().get(night_path(venue, play_small_night(venue)[0]))
    assert soup(page).textarea.get_text() == CHAT_TEXT


def test_a_game_that_was_only_set_up_is_listed_but_not_sent_home(venue, phone):
    play_small_night(venue)
    page = soup(phone().get(night_path(venue, venue.start("pidro", date=DATE))))
    assert "5. Pidro (unfinished)" in page.select(".night-game")[-1].text
    assert page.textarea.get_text() == CHAT_TEXT


def test_a_highlight_leads_to_its_hand(venue, phone):
    browser = phone()
    page = browser.get(night_path(venue, play_small_night(venue)[0]))
    link = next(a for a in soup(page).select(".highlights a") if "Boldest" in a.text)
    path, row = link["href"].split("#")
    assert "Onni bid 12" in soup(browser.get(path)).find(id=row).text


def test_level_wins_go_to_the_greater_share_of_opponents_beaten(venue, phone):
    venue.start(totals=(10, 20, 30, 100), date=DATE)
    page = phone().get(night_path(venue, venue.start(totals=(100, 20, 30, 40), date=DATE)))
    assert "Eero won the night" in words(page)
    assert "ahead on the tie-break" in words(page)


@pytest.mark.parametrize(
    ("games", "told"), [(1, "Played one, won one"), (3, "Won all three"), (5, "Won all 5")]
)
def test_a_clean_sweep_is_told_in_a_few_words(venue, phone, games, told):
    for _ in range(games):
        game_id = venue.start(totals=(10, 20, 30, 100), date=DATE)
    assert f"Aino won the night {told} " in words(phone().get(night_path(venue, game_id)))


def test_my_rows_are_marked(venue, phone):
    path, browser = night_path(venue, play_small_night(venue)[0]), phone()
    assert not soup(browser.get(path)).select(".mine, .you")
    browser.post(f"/c/{venue.club_id}/me", {"player": player_ids(venue)["Liisa"]})
    page = browser.get(path)
    assert standings(page)[-1] == "4 Liisa you 0 of 3"
    assert ["Liisa" in each.text for each in soup(page).select(".mine")] == [True] * 5


def test_an_unfinished_game_is_picked_up_from_its_night(venue, phone):
    games = play_small_night(venue)
    page = soup(phone().get(night_path(venue, games[0])))
    assert [each["href"] for each in page.select(".night-game .button")] == [f"/g/{games[3]}"]


def test_partners_share_a_one_game_night(venue, phone):
    page = phone().get(night_path(venue, venue.start("pidro", totals=(62, 10))))
    assert "Aino and Liisa share the night One win each" in words(page)


@pytest.mark.parametrize(
    ("totals", "told"),
    [((), "No winner yet No game is finished"), ((100, 5), "No winner Guests won every game")],
)
def test_nobody_wins_a_night_without_a_win(venue, phone, totals, told):
    path = night_path(venue, venue.start(players=("Aino", None), totals=totals))
    assert told in words(phone().get(path))
    assert phone().get(path + "recap.png").status_code == 200


def test_a_correction_changes_who_won_the_night(venue, phone):
    game_id = venue.start(totals=(10, 20, 30, 100), date=DATE)
    path, browser = night_path(venue, game_id), phone()
    assert "Aino won the night" in words(browser.get(path))
    with venue.database.writing() as db:
        game, row = open_game(db, game_id), Vouched(Adjustment((40, 20, 30, 100)), note="misread")
        carry_out(db, game, Correct(Actor(), game.rows[0].id, 0, row))
    assert "Eero won the night" in words(browser.get(path))
    listed = soup(browser.get(f"/c/{venue.club_id}/nights"))
    assert listed.select_one(".nights .person").text.strip() == "Eero"


def test_a_moon_stays_with_whoever_shot_it(venue, phone):
    game_id = venue.start(rows=HEARTS_TO_50[:2], target=50)
    with venue.database.writing() as db:
        take_over(db, open_game(db, game_id), Actor(), 0, "Märta")
    venue.play(game_id, HEARTS_TO_50[2])
    page = words(phone().get(night_path(venue, game_id)))
    assert "Aino shot the moon" in page
    assert "Märta won the night" in page


def test_a_long_night_is_paged_but_its_standings_cover_it_all(venue, phone):
    for _ in range(GAMES_PER_PAGE + 1):
        game_id = venue.start(totals=(10, 20, 30, 100), date=DATE)
    page = phone().get(night_path(venue, game_id) + "?page=2")
    assert [each.text.split()[0] for each in soup(page).select(".night-game h3")] == ["25."]
    assert standings(page)[0] == "1 Aino 25 of 25"
    assert "Aino 75/75" in words(page)


def test_strangers_see_nothing(venue, phone):
    game_id = play_small_night(venue)[0]
    night = night_path(venue, game_id)
    story = [f"/g/{game_id}/{view}" for view in ("story", "story.png", "picture")]
    for path in (
        night,
        night + "recap.png",
        night + "picture",
        *story,
        f"/c/{venue.club_id}/nights",
    ):
        assert phone(None).get(path).status_code == 403


def test_queries_do_not_grow_with_the_club_or_the_night(venue, phone, statements):
    browser, game_id = phone(), play_small_night(venue)[0]
    night = night_path(venue, game_id)
    paths = (night, night + "recap.png", f"/g/{game_id}/story", f"/c/{venue.club_id}/nights")

    def queries(path):
        browser.get(path)
        statements.clear()
        assert browser.get(path).status_code == 200
        return len(statements)

    few = [queries(path) for path in paths]
    for day in (14, 14, 15, 16):
        play_small_night(venue, DATE.replace(day=day))
    assert [queries(path) for path in paths] == few


def test_a_tie_as_the_closest_finish_is_a_shared_win(venue, phone):
    page = phone().get(night_path(venue, venue.start(totals=(40, 40, 80, 100))))
    assert "Close finish Aino and Eero share the win (40)." in words(page)


def test_a_win_with_less_is_explained_on_the_page_and_in_the_text(venue, phone):
    path = night_path(venue, venue.start("pidro", rows=[pidro(0, 6, 6)], totals=(56, 61)))
    page, reason = soup(phone().get(path)), "Both reached 62: the bidders win."
    assert "pidro.end" in page.select_one(".night-game .why")["href"]
    assert f"★Aino & Liisa 62, Eero & Onni 69. {reason}" in page.textarea.get_text()
