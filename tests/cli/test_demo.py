import json
from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner
from sqlalchemy import func, select

from companion.cli import main
from companion.cli.demo_club import make_demo
from companion.club.nights import find_tonight
from companion.club.seasons import current_season
from companion.events.running.loading import load_event
from companion.events.running.stored import events_of
from companion.store.models import Game, Night
from companion.store.sheets import sheet_of
from tests.drivers import Phone


@pytest.mark.parametrize("games", [0, 1, 2, 11])
def test_the_demo_prints_links_to_as_many_games_as_asked(app, installation, games):
    options = ["--data", str(installation.folder), "--games", str(games), "--json"]
    made = json.loads(CliRunner().invoke(main, ["demo", *options]).stdout)
    watcher = Phone(app)
    assert watcher.get(made["links"]["watch"], follow_redirects=True).status_code == 200
    assert [watcher.json(path).status_code for path in made["games"]] == [200] * games


def test_the_usual_demo_is_a_year_of_legal_games_with_one_going_on(database):
    with database.writing() as db:
        demo = make_demo(db)
        games = [db.get(Game, game_id) for game_id in demo.game_ids]
        sheets = [sheet_of(game) for game in games]
        assert {game.kind for game in games} == {"hearts", "pidro"}
        assert sum(sheet.over for sheet in sheets) > 0.9 * len(games)
        assert not any(line.flag or not line.counted for sheet in sheets for line in sheet.lines)
        tonight = find_tonight(db, demo.club)
        assert (games[-1].night, sheets[-1].over) == (tonight, False)
        assert tonight.date - db.scalar(select(func.min(Night.date))) >= timedelta(weeks=52)
        assert len(games) == 160 == db.scalar(select(func.count(Game.id)))
        assert games == sorted(games, key=lambda game: (game.night.date, game.position))
        (cup,) = (load_event(db, each) for each in events_of(db, demo.club))
        assert (cup.over, len(cup.standings), cup.standings[0].final) == (True, 6, 1)


def test_a_seed_always_plays_the_same_games(database):
    def totals(seed):
        with database.writing() as db:
            return [sheet_of(db.get(Game, id_)).totals for id_ in make_demo(db, 5, seed).game_ids]

    assert totals(1) == totals(1) != totals(2)


@pytest.mark.parametrize("month", [1, 2, 3, 12])
def test_the_demo_has_a_season_well_under_way_on_any_day(database, monkeypatch, month):
    moment = datetime(2027, month, 2, 18, tzinfo=UTC)
    monkeypatch.setattr("companion.club.clubs.now", lambda: moment)
    with database.writing() as db:
        season = current_season(db, make_demo(db, 1).club)
        assert moment.date() - season.first_day > timedelta(weeks=8)
