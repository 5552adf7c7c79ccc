from itertools import chain
from random import Random

import pytest

from companion.exchange.importing.landmarks import Landmarks
from companion.exchange.importing.later_version import Worksheets
from companion.exchange.spreadsheets import Place
from companion.exchange.spreadsheets.grid.lines import Grid, lines_of


def grid(rows, name=""):
    return Grid(name, lines_of(enumerate(([*map(str, row)] for row in rows), 1)))


def game(chance):
    """Of Pidro, whose hands are so few that they repeat."""
    taken = (chance.randrange(15) for _hand in range(chance.randrange(6, 12)))
    return [["Hand", "Us", "Them"], *([n, ours, 14 - ours] for n, ours in enumerate(taken, 1))]


def moved(old, new, *places):
    later = Worksheets([grid(new, "Sheet1")]).version_of(Landmarks.of(grid(old), places))
    return later and [later.place_of(place) for place in places]


@pytest.mark.parametrize("seed", range(40))
def test_a_game_is_found_though_others_come_go_and_are_corrected(seed):
    chance = Random(seed)
    games = [game(chance) for _game in range(30)]
    old, sought = [*chain(*games)], chance.choice(games)
    games.remove(chance.choice([each for each in games if each is not sought]))
    games.insert(chance.randrange(30), game(chance))
    games[chance.randrange(30)][chance.randrange(1, 7)] = [1, -7, 9]
    new = [*chain(*games)]
    before, after = (1 + [*map(id, rows)].index(id(sought[0])) for rows in (old, new))
    assert moved(old, new, Place(row=before)) == [Place("Sheet1", after)]


@pytest.mark.parametrize("seed", range(40))
def test_a_game_that_is_gone_is_not_taken_for_the_next(seed):
    chance = Random(seed)
    games = [game(chance) for _game in range(12)]
    above, below = [*chain(*games[:8])], [*chain(*games[9:])]
    assert moved(above + games[8] + below, above + below, Place(row=len(above) + 1)) == [None]


@pytest.mark.parametrize("seed", range(10))
def test_another_long_sheet_of_the_same_kind_is_no_later_version(seed):
    chance = Random(seed)
    old, new = ([row for _game in range(count) for row in game(chance)] for count in (5, 500))
    assert moved(old, new) is None


def test_a_column_of_dates_is_found_though_a_workbook_spells_them_anew():
    hands = game(Random(1))[1:]
    old = [["20.6.2024", *hand] for hand in hands]
    new = [["a note", "2024-06-20", *hand] for hand in hands]
    assert moved(old, new, Place(column=1)) == [Place("Sheet1", None, 2)]


def test_a_column_that_is_gone_is_not_taken_for_the_one_in_its_place():
    rows = game(Random(1))
    old, new = ([[*rows[0], name], *([*row, n] for row in rows[1:])] for name, n in ("A1", "B2"))
    assert moved(old, new, Place(column=4)) == [None]
