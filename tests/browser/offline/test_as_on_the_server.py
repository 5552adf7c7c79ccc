"""What the phone draws and says by itself is held to the server, on seeded random games."""

import json
import re
from random import Random

import pytest
from bs4 import BeautifulSoup

from companion.games.registry import GAMES
from companion.rulebook.contents import RULEBOOKS
from companion.web.offline.kit import kit_json
from companion.wording.names import Names, shortened
from tests.browser.offline.night import Night
from tests.drivers import FOUR
from tests.games.hearts import test_phone_scorer as hearts
from tests.games.phone_scorer import any_game, any_ruleset, fault_in
from tests.games.pidro import test_phone_scorer as pidro

ANY_HAND = {"hearts": hearts.any_hand, "pidro": pidro.any_hand}
NAMES = [*FOUR, "Anna-Liisa", "Anna-Leena", "Maximilian A", "Maximilian B", "<b>Åke</b>", None]
# Gives a script the modules that it names, as the page has loaded them.
WITH_MODULES = """async (given) => {
    const base = document.querySelector("script[data-club]").src;
    const names = ["filters", "names", "rules", "screen", "store"];
    const modules = await Promise.all(names.map((name) => import(new URL(`${name}.js`, base))));
    return (%s)(Object.assign({}, ...modules), given);
}"""
DRAW = """({ go, keepCopy }, [copies, addresses]) => {
    copies.forEach(keepCopy);
    return addresses.map((address) => (go(address, "replaceState"), document.body.outerHTML));
}"""


@pytest.fixture
def on_the_phone(open_phone, venue, server):
    def opened(language="en"):
        page = open_phone(venue.links["player"], locale=language)
        Night(page).get_ready()
        server.stop()
        return lambda script, given=None: page.evaluate(WITH_MODULES % script, given)

    return opened


def outline(html, selector):
    """The elements and their words, whatever they link to."""
    page = BeautifulSoup(html.replace("\ufe0e", ""), "html.parser")
    return [
        (each.name, each.get("class"), " ".join(each.get_text(" ").split()))
        for part in page.select(selector)
        for each in (part, *part.select("*"))
    ]


def copy_in(html):
    return json.loads(BeautifulSoup(html, "html.parser").select_one("#scores")["data-state"])[
        "copy"
    ]


def any_stored_game(random, venue, kind):
    """Of played hands: what written points say of the cards is the server's alone to judge."""
    game, _sheet = any_game(random, GAMES[kind].rules, ANY_HAND[kind])
    hands = [row for row in game["rows"] if not row.keys() & {"points", "adjust", "rules"}]
    game_id = venue.start(kind, random.sample(NAMES, game["players"]), **game["options"])
    for hand in hands:
        if not venue.sheet(game_id).over and not fault_in(venue.sheet(game_id), hand):
            venue.play(game_id, hand)
    return game_id


@pytest.mark.parametrize(("kind", "language"), [("hearts", "fi"), ("pidro", "sv")])
def test_a_table_and_its_rules_read_the_same(on_the_phone, venue, phone, kind, language):
    random, browser, draw = Random(1), phone(), on_the_phone(language)
    games = [any_stored_game(random, venue, kind) for _ in range(16)]
    pages = {f"/g/{game}": ".sheet, .verdict h2, .reason, #scores .name" for game in games}
    for game, rule in zip(games * 3, RULEBOOKS[kind].contents * 9, strict=False):
        pages[f"/rules/{rule}?table={game}"] = ".answer, .more, .aside"
    served = [browser.get(path, headers={"Accept-Language": language}).text for path in pages]
    drawn = draw(DRAW, [[copy_in(html) for html in served[: len(games)]], list(pages)])
    for (path, selector), theirs, own in zip(pages.items(), served, drawn, strict=True):
        assert outline(own, selector) == outline(theirs, selector) != [], path
    assert {venue.sheet(game).over for game in games} == {True, False}


def chart_in(html):
    """Its lines, in shares of the box that they fill, as the phone's margins are its own."""
    chart = BeautifulSoup(html, "html.parser").select_one("svg.chart")
    lines = chart.select("g > path[stroke-width]")
    paths = [
        [float(each) for each in re.findall(r"-?[\d.]+", path["d"])]
        for path in (*lines, *chart.select("path[stroke-dasharray='3 4']"))
    ]

    def shares(axis):
        values = [value for path in paths for value in path[axis::2]]
        return [(value - min(values)) / (max(values) - min(values) or 1) for value in values]

    colours, lengths = [line.parent["class"] for line in lines], list(map(len, paths))
    return (chart["viewbox"], colours, lengths), shares(0) + shares(1)


@pytest.mark.parametrize("kind", GAMES)
def test_a_chart_has_the_same_lines_and_target(on_the_phone, venue, phone, kind):
    random, browser, draw = Random(4), phone(), on_the_phone()
    games = [any_stored_game(random, venue, kind) for _ in range(10)]
    games = [game for game in games if venue.sheet(game).played]
    copies = [copy_in(browser.get(f"/g/{game}").text) for game in games]
    paths = [f"/g/{game}/story" for game in games]
    assert len(paths) > 5
    for path, drawn in zip(paths, draw(DRAW, [copies, paths]), strict=True):
        (own, own_places), (theirs, places) = chart_in(drawn), chart_in(browser.get(path).text)
        assert own == theirs
        assert own_places == pytest.approx(places, abs=0.02), theirs


@pytest.mark.parametrize("kind", GAMES)
def test_the_pad_and_the_rulebook_are_told_the_same_under_every_option(on_the_phone, kind):
    random, game = Random(2), GAMES[kind]
    rulesets = [any_ruleset(random, game.rules) for _ in range(400)]
    told = on_the_phone()(
        "({ rulesOf }, tables) => tables.map((table) => JSON.stringify(rulesOf(...table)))",
        [[kind, each.players, dict(each.options)] for each in rulesets],
    )
    for ruleset, rules in zip(rulesets, map(json.loads, told), strict=True):
        seats = tuple(f"{{{seat}}}" for seat in range(ruleset.players))
        wanted = {
            "layout": game.pad.layout(ruleset),
            "facts": RULEBOOKS[kind].facts(ruleset),
            "preparation": game.pad.preparation(ruleset, Names(seats, seats), 0),
        }
        rules["facts"] = {name: rules["facts"].get(name) for name in wanted["facts"]}
        assert {name: rules[name] for name in wanted} == json.loads(json.dumps(wanted))
        assert set(rules["idle_options"]) == set(ruleset.idle_options)


def test_names_are_shortened_alike(on_the_phone):
    random = Random(3)
    tables = [[random.sample(NAMES[:-1], 6), random.randrange(4, 13)] for _ in range(200)]
    cut = on_the_phone()("({ shortened }, all) => all.map((each) => shortened(...each))", tables)
    assert cut == [list(shortened(*table)) for table in tables]


def test_the_phone_has_every_filter_and_test_that_its_templates_use(on_the_phone, app):
    with app.test_request_context():
        kit = json.loads(kit_json("en"))

    def used(node):
        if isinstance(node, list):
            if node[:1] in (["Filter"], ["Test"]) and len(node) == 7:
                yield node[2]
            for part in node:
                yield from used(part)

    known = on_the_phone()("({ FILTERS, TESTS }) => Object.keys({ ...FILTERS, ...TESTS })")
    assert set(used(list(kit["templates"].values()))) - set(known) == set()
