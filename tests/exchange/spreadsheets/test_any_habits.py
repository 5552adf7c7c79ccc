import re
from random import Random

import pytest

from companion.exchange.decoding import decode
from companion.exchange.spreadsheets import Unreadable
from tests.exchange.spreadsheets.files import hands, lines, read
from tests.exchange.spreadsheets.scribe import Scribe
from tests.exchange.spreadsheets.typist import Typist


def scores(names, rows):
    return dict(zip(names, zip(*rows, strict=True), strict=True))


def reads_back(seed):
    scribe = Scribe(Random(seed))
    games = scribe.games()
    reading = read(scribe.write(games))
    assert [game.kind for game in reading.games] == [game.kind for game in games]
    for found, played in zip(reading.games, games, strict=True):
        assert found.date == (played.date if scribe.dated else None)
        if played.kind == "hearts":
            assert scores(found.players, hands(found)) == scores(played.sides, played.hands)
        else:
            assert hands(found) in (played.hands, [hand[::-1] for hand in played.hands])


@pytest.mark.parametrize("hundred", range(5))
def test_games_read_back_as_played_whatever_the_habits_of_whoever_wrote_them_down(hundred):
    for seed in range(100 * hundred, 100 * hundred + 100):
        reads_back(seed)


@pytest.mark.parametrize("seed", [50564, 50692, 50799])
def test_a_coincidence_does_not_join_or_cut_games(seed):
    reads_back(seed)


SCRAPS = ["", "-", "0", "1", "7", "999999999", "²", "1.5", "=", "Total", "Game 2", "Hand", "Player"]
SCRAPS += ["Aino", "A & B", "14.3.2024", "3/4/24", "Penalty", "Points", "Date", "Dealer", "\n", '"']


def mangled(seed):
    random = Random(seed)
    scribe = Scribe(random)
    scribe.form = "csv"
    text, _encoding = decode(scribe.write(scribe.games()))
    rows = [re.split("[,;\t]", line) for line in text.splitlines()[: random.choice((3, 6, 15, 99))]]
    for _ in range(random.randint(1, 12)):
        row = random.choice(rows)
        start = random.randint(0, len(row))
        row[start : start + random.choice((0, 1, 1, 9))] = random.sample(
            SCRAPS, random.randint(0, 2)
        )
    return lines(rows)


def test_a_mangled_sheet_gives_games_or_a_refusal_with_a_cause():
    for seed in range(500):
        try:
            outcome = read(mangled(seed)).games
        except Unreadable as refusal:
            outcome = refusal.cause
        assert outcome, seed


def test_a_mangled_note_gives_games_or_a_refusal_with_a_cause():
    for seed in range(300):
        typist = Typist(random := Random(seed))
        parts = re.split(r"(\W)", typist.write(typist.games())[:400])
        for _ in range(random.randint(1, 12)):
            parts[random.randrange(len(parts))] = random.choice([*SCRAPS, *"():|+/ "])
        try:
            outcome = read("".join(parts)).games
        except Unreadable as refusal:
            outcome = refusal.cause
        assert outcome, seed


def test_typed_games_give_the_totals_that_were_played_or_a_refusal():
    seeds, refused = [*range(400), 50309, 50967, 70474], []
    for seed in seeds:
        typist = Typist(Random(seed))
        games = typist.games()
        try:
            found = read(typist.write(games)).games
        except Unreadable as refusal:
            refused.append(refusal)
            continue
        assert [hands(game) for game in found] == [game.hands for game in games], seed
        if typist.kind == "hearts":
            assert [list(game.players) for game in found] == [game.sides for game in games], seed
    assert all(refusal.place for refusal in refused)
    assert len(refused) <= len(seeds) / 20
