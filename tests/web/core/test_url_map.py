"""Walks every route, so that a new one can't forget who may use it."""

import os

import pytest
from sqlalchemy import select

from companion.club.house_rules import house_rules_of, keep_house_rules
from companion.club.links import Role
from companion.club.next_season import next_season
from companion.club.seasons import keep_season
from companion.events.running.codes import replace_code, table_codes
from companion.games.registry import set_up
from companion.store.columns import Base
from companion.store.database import open_game
from companion.web.home.owner import start_path
from tests.drivers import Phone, Venue, hearts, pidro
from tests.events.desk import Desk

PUBLIC = {
    "guests.enter",
    "bring_in.page",
    "bring_in.paste",
    "bring_in.upload",
    "home.clubs",
    "home.page",
    "join.link",
    "join.pasted",
    "offline.kit",
    "offline.last_game",
    "offline.manifest",
    "offline.page",
    "offline.worker",
    "options.effect",
    "paper.page",
    "referee.ask",
    "referee.page",
    "rulebook.crib",
    "rulebook.learn",
    "rulebook.page",
    "rulebook.rule",
    "rulebook.search",
    "setup.first_game",
    "site.choose_language",
    "site.health",
    "site.language_page",
    "start.arrival",
    "start.link",
    "start.page",
    "start.pick_address",
    "start.pick_club",
    "static",
}
# These change nothing but the phone's own cookie.
WATCHERS_POSTS = {"club.leave", "me.say_who", "picking.pick"}
HOSTS_ONLY = {
    "club.delete",
    "club.settings",
    "share.replace",
    "seasons.new",
    "seasons.edit",
    "seasons.delete",
}
AT_A_GUESTS_TABLE = {
    *("table.page", "table.live", "table.scoreboard", "table.menu", "table.dealer"),
    *("entry.hand", "entry.declare", "entry.withdraw", "mending.mend", "entry.undo"),
    *("rows.page", "rows.correct", "rows.delete", "rows.restore", "rows.insert"),
    *("rulings.adjustment", "rulings.ruled_hand", "story.page", "what_if.page"),
}
A_GUESTS_EVENT = {
    *("follow.page", "follow.news", "picking.page", "picking.pick"),
    *(f"event_standings.{name}" for name in ("page", "news", "picture", "share")),
}
CLUB_ARGUMENTS = {"club_id", "game_id", "night_id"}


@pytest.fixture
def desk(venue):
    desk = Desk(venue, pairs=4)
    desk.begin(1)
    return desk


@pytest.fixture
def arguments(venue, desk):
    """Something real for each part of a URL."""
    game_id = venue.start(rows=[hearts(3, 5, 2, 3, queen=1)] * 6)
    with venue.database.writing() as db:
        game = open_game(db, game_id)
        keep_house_rules(db, game.club, "Cottage", set_up("hearts"))
        return {
            "club_id": game.club_id,
            "game_id": game.id,
            "night_id": game.night_id,
            "row_id": game.rows[0].id,
            "player_id": game.seats[0],
            "rules_id": house_rules_of(db, game.club)[0].id,
            "season_id": keep_season(db, game.club, next_season([], game.night.date)).id,
            "event_id": desk.id,
            "kind": "hearts",
            "link": "host",
            "form": "json",
            "language": "fi",
        }


@pytest.fixture
def routes(app, arguments):
    return routes_of(app, arguments)


def routes_of(app, arguments):
    """(endpoint, role, method, path) for everything that the app answers."""
    found = []
    for rule in app.url_map.iter_rules():
        values = {name: arguments.get(name, "0" * 16) for name in rule.arguments}
        path = rule.build({**values, **(rule.defaults or {})})[1]
        role = app.view_functions[rule.endpoint].role
        methods = rule.methods - {"HEAD", "OPTIONS"}
        found += [(rule.endpoint, role, method, path) for method in methods]
    return found


def everything_stored(database):
    with database.session() as db:
        return {
            table.name: db.execute(select(table)).all() for table in Base.metadata.sorted_tables
        }


def let_through(browser, routes):
    token = browser.token()
    answers = (
        (method, path, browser.client.open(path, method=method, data={"csrf_token": token}))
        for _, _, method, path in routes
    )
    return [(method, path) for method, path, answer in answers if answer.status_code != 403]


@pytest.mark.sqlite
def test_every_page_is_shown_when_nothing_can_be_written(installation, routes, phone, monkeypatch):
    host = phone("host")
    host.get(start_path(installation))
    paths = [path for _, _, method, path in routes if method == "GET"]
    installation.database.close()
    with monkeypatch.context() as disk:
        disk.setattr(os, "access", lambda path, mode: False)
        meanwhile = {path: host.get(path).status_code for path in paths}
    differing = {path for path in paths if host.get(path).status_code != meanwhile[path]}
    # A picture can't say that its figures are behind.
    assert [(path.rpartition("/")[2], meanwhile[path]) for path in differing] == [
        ("recap.png", 503)
    ]


def test_every_route_says_who_may_use_it(app):
    assert [name for name, view in app.view_functions.items() if not hasattr(view, "role")] == []


def test_only_the_listed_routes_are_public(routes):
    assert {endpoint for endpoint, role, _, _ in routes if role is None} == PUBLIC


def test_a_route_is_guarded_exactly_when_its_url_names_a_club(app):
    for rule in app.url_map.iter_rules():
        assert bool(rule.arguments & CLUB_ARGUMENTS) == (rule.endpoint not in PUBLIC), rule


def test_a_watcher_may_post_nothing_that_changes_the_club(routes):
    posts = {name for name, role, method, _ in routes if role is Role.WATCH and method != "GET"}
    assert posts == WATCHERS_POSTS


def test_links_settings_and_deleting_the_club_are_the_hosts(routes):
    assert {endpoint for endpoint, role, _, _ in routes if role is Role.HOST} >= HOSTS_ONLY


@pytest.mark.parametrize("visitor", ["stranger", "another club's host"])
def test_every_club_route_refuses_an_outsider(app, database, routes, visitor):
    browser = Phone(app)
    if visitor != "stranger":
        browser.get(Venue(database).links["host"])
    before = everything_stored(database)
    assert let_through(browser, [route for route in routes if route[1]]) == []
    assert everything_stored(database) == before


@pytest.mark.parametrize("held", [Role.WATCH, Role.PLAYER])
def test_every_route_refuses_a_link_that_is_too_weak(database, phone, routes, held):
    browser, before = phone(held.key), everything_stored(database)
    beyond = [route for route in routes if route[1] and route[1] > held]
    assert beyond
    assert let_through(browser, beyond) == []
    assert everything_stored(database) == before


def test_every_write_needs_its_csrf_token(installation, database, phone, routes):
    host, before = phone("host"), everything_stored(database)
    host.get(start_path(installation))
    anothers = phone("host").token()
    for _, _, method, path in routes:
        for fields in ({}, {"csrf_token": anothers}) if method != "GET" else ():
            assert host.client.open(path, method=method, data=fields).status_code == 400, path
    assert everything_stored(database) == before


def test_another_clubs_rows_players_and_rules_are_not_found_under_ones_own(app, arguments):
    ours = Venue(app.extensions["installation"].database)
    host = Phone(app)
    host.get(ours.links["host"])
    mixed = {**arguments, "club_id": ours.club_id, "game_id": ours.start()}
    for rule in app.url_map.iter_rules():
        if (
            rule.arguments & {"row_id", "player_id", "rules_id", "season_id", "event_id"}
            and "GET" in rule.methods
        ):
            path = rule.build({name: mixed.get(name, "0" * 16) for name in rule.arguments})[1]
            assert host.get(path).status_code == 404, path


@pytest.mark.parametrize("held", list(Role))
def test_every_page_opens_and_none_shows_a_stronger_link(venue, phone, routes, held):
    browser = phone(held.key)
    stronger = [venue.links[role.key].removeprefix("/join/") for role in Role if role > held]
    for _, role, method, path in routes:
        for query in ("", "?link=host", "?link=player") if method == "GET" else ():
            answer = browser.get(path + query, follow_redirects=True)
            assert answer.status_code < 500, path
            if role and role <= held:
                assert answer.status_code != 403, path
            shown = answer.data + str(answer.headers).encode()
            assert not any(token.encode() in shown for token in stronger), path


@pytest.fixture
def guest(app, desk):
    browser = Phone(app)
    browser.get(f"/t/{desk.do(table_codes)[1]}")
    return browser


def opened_to(browser, routes):
    guarded = [route for route in routes if route[1]]
    passed = let_through(browser, guarded)
    return {endpoint for endpoint, _, method, path in guarded if (method, path) in passed}


def test_a_tables_card_opens_its_game_and_its_event_and_nothing_else(app, arguments, desk, guest):
    own = routes_of(app, arguments | {"game_id": desk.table(1).game_id})
    assert opened_to(guest, own) == AT_A_GUESTS_TABLE | A_GUESTS_EVENT


def test_a_card_opens_no_other_table_game_or_event(app, venue, arguments, desk, guest):
    venue.play(desk.table(1, 2).game_id, pidro(0, 7, 9))
    other_event = Desk(venue, players=4)
    other_event.begin(1)
    before = everything_stored(venue.database)
    for game_id in (arguments["game_id"], desk.table(1, 2).game_id, other_event.table(1).game_id):
        others = arguments | {"game_id": game_id, "event_id": other_event.id}
        assert opened_to(guest, routes_of(app, others)) == set()
    assert everything_stored(venue.database) == before


def test_a_replaced_code_shuts_its_guests_out(app, arguments, desk, guest):
    desk.do(replace_code, 1)
    own = routes_of(app, arguments | {"game_id": desk.table(1).game_id})
    assert opened_to(guest, own) == set()
