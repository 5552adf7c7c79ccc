import json

import pytest

from companion.store.models import Game
from tests.drivers import FOUR, hearts, pidro, soup, words
from tests.exchange.clubs import HANDS, exported, record, written
from tests.web.imports.steps import accept, stored

DAY = "2020-02-02"
MENDED = [HANDS[0], [4, 13, 4, 5], *HANDS[2:]]
CARDS = [hearts(3, 5, 2, 3, queen=2), hearts(0, 4, 4, 5, queen=0), hearts(1, 2, 3, 7, queen=3)]
POINTS = [HANDS[0], HANDS[1], HANDS[3]]


def game(*hands, order=(0, 1, 2, 3), players=FOUR, date=DAY, **fields):
    moved = ([hand[seat] for seat in order] for hand in hands)
    return written(*moved, players=[players[seat] for seat in order], date=date, **fields)


def final(*totals, **fields):
    return written(rows=[{"adjust": list(totals)}], **{"date": DAY} | fields)


def held(venue):
    """The club's games, with each row as its points, or as None if it has its cards."""
    games = json.loads(exported(venue.database, venue.club_id))["games"]
    return [
        (each["date"], each["players"], [r.get("points", r.get("adjust")) for r in each["rows"]])
        for each in games
    ]


def spelt(*games):
    rows = ([row.get("points", row.get("adjust")) for row in each["rows"]] for each in games)
    return [(each["date"], each["players"], next(rows)) for each in games]


def choose(host, page, keep):
    return accept(host, page, **{soup(page).select_one(".twin input")["name"]: keep})


def marks(page):
    return [mark.text for mark in soup(page).select(".twin mark")]


def offered(page):
    return [radio["value"] for radio in soup(page).select(".twin input")]


CHANGES = {
    "a hand": game(*MENDED),
    "the first hand": game(HANDS[1], *HANDS[1:]),
    "a hand left out": game(HANDS[0], *HANDS[2:]),
    "the date": game(*HANDS, date="2021-02-02"),
    "the columns": game(*HANDS, order=(2, 0, 1, 3)),
    "a name": game(*HANDS, players=["Aino K", *FOUR[1:]]),
    "two names swapped": game(*HANDS, players=["Eero", "Aino", *FOUR[2:]]),
    "all at once": game(*MENDED, order=(3, 2, 1, 0), date="2020-03-02"),
}


@pytest.mark.parametrize("keep", ["club", "file", "both"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_game_is_asked_about_once_and_the_answer_can_be_undone(
    preview, host, venue, change, keep
):
    first, changed = game(*HANDS), CHANGES[change]
    accept(host, preview(record(first)))
    page = preview(record(changed))
    assert accept(host, page).status_code == 422
    done = choose(host, page, keep)
    kept = {"club": [first], "file": [changed], "both": [first, changed]}[keep]
    assert held(venue) == spelt(*kept)
    assert "Nothing new" in words(preview(record(changed) + b" "))
    if keep != "club":
        host.form(done, "#undo").submit()
        assert held(venue) == spelt(first)


@pytest.mark.parametrize("keep", ["file", "both"])
def test_undoing_a_correction_does_not_threaten_to_take_the_game_out(preview, host, keep):
    accept(host, preview(record(game(*HANDS))))
    text = words(choose(host, preview(record(game(*MENDED))), keep))
    assert ("the club had before stays" in text) == (keep == "file")
    assert ("Take these games out" in text) == (keep == "both")


def test_only_what_differs_is_marked(preview, host):
    accept(host, preview(record(game(*HANDS))))
    page = preview(record(game(*MENDED, order=(0, 1, 3, 2))))
    names, hand = ["Liisa", "Onni", "Onni", "Liisa"], ["13", "4", "4", "13"]
    assert marks(page) == [*hand, "23", "51", "14", "60", *names]


def test_a_sheet_with_no_dates_is_recognised_with_a_hand_corrected(preview, host):
    sheet = "Aino;Eero;Liisa;Onni\n3;5;15;3\n13;4;4;5\n1;2;3;20\n"
    accept(host, preview(sheet))
    assert offered(preview(sheet.replace("13;4", "4;13"))) == ["club", "file", "both"]


def test_a_reordered_sheet_goes_on_carrying_the_clubs_game_on(preview, host, venue):
    accept(host, preview(record(game(*HANDS[:3]))))
    choose(host, preview(record(game(*HANDS[:4], order=(1, 0, 3, 2)))), "longer")
    accept(host, preview(record(game(*HANDS, order=(1, 0, 3, 2)))))
    assert held(venue) == spelt(game(*HANDS))


def test_a_deleted_game_does_not_come_back_with_its_columns_reordered(preview, host, venue):
    accept(host, preview(record(game(*HANDS))))
    host.post(f"/g/{stored(venue, Game.id)[0]}/delete")
    assert "and then deleted" in words(preview(record(CHANGES["the columns"])))


def test_a_game_scored_on_a_phone_keeps_its_cards_where_the_sheet_agrees(preview, host, venue):
    venue.start(rows=CARDS)
    ((today, _players, _rows),) = held(venue)
    assert offered(preview(record(game(*POINTS, order=(1, 2, 3, 0), date=today)))) == [
        "club",
        "both",
    ]
    sheet = game(*POINTS[:2], [2, 1, 3, 20], order=(1, 2, 3, 0), date=today)
    choose(host, preview(record(sheet)), "file")
    assert held(venue) == [(today, list(FOUR), [None, None, [2, 1, 3, 20]])]


def test_a_sheet_puts_names_to_a_phones_guests(preview, host, venue):
    venue.start(players=[None] * 4, rows=CARDS)
    ((today, _players, _rows),) = held(venue)
    choose(host, preview(record(game(*POINTS, order=(1, 2, 3, 0), date=today))), "file")
    assert held(venue) == [(today, list(FOUR), [None] * 3)]


def test_a_phones_game_is_found_under_a_wrong_date(preview, host, venue):
    venue.start(rows=CARDS)
    choose(host, preview(record(game(*POINTS))), "file")
    assert held(venue) == [(DAY, list(FOUR), [None] * 3)]


@pytest.mark.parametrize("hand", range(3))
def test_a_phones_game_is_found_with_both_its_date_and_a_hand_wrong(preview, host, venue, hand):
    venue.start(rows=CARDS)
    mended = [*POINTS[:hand], [20, 6, 0, 0], *POINTS[hand + 1 :]]
    choose(host, preview(record(game(*mended))), "file")
    assert held(venue) == [(DAY, list(FOUR), [mended[n] if n == hand else None for n in range(3)])]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (game(*HANDS[:3]), game(*MENDED[:3])),
        (game(*HANDS[:4]), game(*MENDED, *POINTS)),
        (final(23, 51, 54, 104), final(23, 51, 45, 104)),
    ],
)
def test_an_imported_game_is_found_with_its_date_and_a_score_mended(preview, host, ours, theirs):
    accept(host, preview(record(ours)))
    assert {"file", "both"} <= {*offered(preview(record(theirs | {"date": "2021-05-05"})))}


def test_a_mended_game_is_found_among_many_that_begin_alike(preview, host):
    others = [
        game(HANDS[0], [13 + n, 13 - n, 0, 0], [0, 0, 13 - n, 13 + n], date=f"2019-01-{n + 1:02}")
        for n in range(13)
    ]
    accept(host, preview(record(*others, game(*HANDS))))
    assert "file" in offered(preview(record(game(*MENDED, date="2021-05-05"))))


def test_another_days_game_that_only_begins_alike_is_not_asked_about(preview, venue):
    venue.start(rows=CARDS)
    assert "Import 1 game" in words(preview(record(game(HANDS[0], *[[20, 6, 0, 0]] * 2))))


def test_the_way_back_to_a_live_game_does_not_float_over_the_choices(preview, host, venue):
    host.get(f"/g/{venue.start(rows=CARDS)}")
    assert soup(host.get(f"/c/{venue.club_id}/import")).select(".pill")
    page = preview(record(game(*POINTS)))
    assert offered(page)
    assert not soup(page).select(".pill, .pilled")


def test_pairs_are_recognised_whoever_is_written_first(preview, venue):
    venue.start("pidro", rows=[pidro(0, 8, 10), pidro(1, 7, 9), pidro(2, 9, 6)])
    players = ["Onni", "Aino", "Eero", "Liisa"]
    page = preview(record(written([4, 10], [9, 5], [8, -9], game="pidro", players=players)))
    assert (offered(page), "Every hand is the same" in words(page)) == (["club", "both"], True)


def test_a_final_score_never_takes_the_place_of_hands_that_add_up_to_it(preview, host, venue):
    accept(host, preview(record(game(*HANDS))))
    page = preview(record(final(23, 51, 54, 54)))
    assert (offered(page), marks(page)) == (["club", "both"], ["5 hands", "Only the totals"])
    choose(host, preview(record(final(23, 51, 54, 54, date="2020-03-03"))), "file")
    assert held(venue) == spelt(game(*HANDS, date="2020-03-03"))


@pytest.mark.parametrize("fuller", [game(*HANDS, order=(1, 0, 2, 3)), final(23, 51, 54, 64)])
def test_a_final_score_gives_way_to_its_hands_or_to_a_correction(preview, host, venue, fuller):
    accept(host, preview(record(final(23, 51, 54, 54))))
    page = preview(record(fuller))
    assert offered(page) == ["club", "file", "both"]
    choose(host, page, "file")
    assert held(venue) == spelt(fuller)


def test_two_pairs_totals_on_another_day_are_doubted_only_in_a_revised_list(preview, host):
    def listed(*days):
        lines = zip(days, (40, 12), strict=False)
        return record(*(final(62, lost, game="pidro", date=day) for day, lost in lines))

    accept(host, preview(listed(DAY, "2020-03-03")))
    assert offered(preview(listed("2021-05-05"))) == []
    assert offered(preview(listed(DAY, "2020-03-30"))) == ["club", "file", "both"]


def test_the_nights_other_games_are_not_asked_about(preview, host):
    accept(host, preview(record(game(*HANDS))))
    others = game(*HANDS[::-1]), game(HANDS[0], *[[20, 6, 0, 0]] * 3), final(100, 51, 3, 2)
    assert "Import 3 games" in words(preview(record(*others)))


def test_one_answer_serves_for_all_that_have_none_of_their_own(preview, host, venue):
    def sheet(order):
        return record(
            *(game([n % 14, 13 - n % 14, 13, 0], *HANDS[:2], order=order) for n in range(40))
        )

    accept(host, preview(sheet((0, 1, 2, 3))))
    page = preview(sheet((1, 0, 2, 3)))
    assert "40 differ" in words(page)
    own = soup(page).select_one(".twin input")["name"]
    accept(host, page, **{"twin:rest": "file", own: "club"})
    assert [players[0] for _date, players, _rows in held(venue)] == ["Aino"] + ["Eero"] * 39


def test_a_changed_game_is_found_under_a_remembered_name(preview, host):
    accept(host, preview(record(game(*HANDS))), **{"name:Aino": "Mummo"})
    assert offered(preview(record(CHANGES["all at once"]))) == ["club", "file", "both"]
