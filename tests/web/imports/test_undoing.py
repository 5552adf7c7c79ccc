import pytest

from companion.store.models import Game, Night, Player
from tests.drivers import soup, words
from tests.exchange.clubs import HANDS, record, written
from tests.web.imports.steps import accept, stored

ONLY_FIRST = written(*HANDS[::-1], date="2019-01-01")
SHARED = written(*HANDS[1:], date="2020-01-01")
BEGUN, ENDED = (written(*hands, date="2021-01-01") for hands in (HANDS[:3], HANDS))
ONLY_LATER = written(HANDS[3], date="2022-01-01")


@pytest.fixture
def first(preview, host):
    return accept(host, preview(record(ONLY_FIRST, SHARED, BEGUN)))


@pytest.fixture
def later(first, preview, host):
    return accept(host, preview(record(SHARED, ENDED, ONLY_LATER)))


def undo(host, page, **fields):
    return host.form(page.request.path, "#undo").submit(fields, follow_redirects=True)


def years(venue):
    return [date.year for date in stored(venue, Night.date)]


def test_only_the_earlier_import_warns_of_the_games_that_both_hold(first, later, host):
    assert "2 of them are also in a later import. old.dat" in words(host.get(first.request.path))
    assert not soup(later).select("#undo .warning")


def test_a_page_from_before_the_later_import_warns_before_it_undoes(first, later, host, venue):
    page = host.form(first, "#undo").submit()
    assert (page.status_code, len(soup(page).select("[open] [name=held]"))) == (409, 2)
    assert len(stored(venue, Game.id)) == 4


def test_the_games_can_all_be_taken_out(first, later, host, venue):
    undo(host, first, held="remove")
    assert stored(venue, Game.deleted) == [False, True]


def test_kept_games_become_the_later_imports(first, later, host, venue):
    undo(host, first, held="keep")
    assert (years(venue), stored(venue, Game.deleted)) == ([2020, 2021, 2022], [False] * 3)
    assert "3 games imported" in words(host.get(later.request.path))
    undo(host, later)
    assert stored(venue, Game.id) == stored(venue, Player.id) == years(venue) == []


def test_hands_that_a_later_import_also_holds_can_be_kept(first, preview, host, venue):
    def hands():
        return sorted(len(venue.sheet(game_id).lines) for game_id in stored(venue, Game.id))

    second = accept(host, preview(record(written(*HANDS[:4], date="2021-01-01"))))
    third = accept(host, preview(record(ENDED)))
    assert "1 of them is also in a later import" in words(host.get(second.request.path))
    undo(host, second, held="keep")
    assert hands() == [4, 5, 5]
    undo(host, third)
    assert hands() == [3, 4, 5]
