import pytest
from playwright.sync_api import expect

from companion.store.database import open_game
from tests.browser.pad import PLAIN, key_on, sit_down
from tests.browser.screens import assert_accessible
from tests.drivers import hearts

NEARLY_OVER = (50, 60, 90, 70)


class WhatIf:
    def __init__(self, page):
        self.page = page

    def open(self, game, query=""):
        self.page.goto(f"/g/{game}/what-if?{query}")
        self.page.wait_for_selector("#what-if[data-ready]")
        return self

    def tap(self, *names):
        for name in names:
            key_on(self.page, name).tap()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def texts(self, selector):
        found = self.page.locator(selector).all_inner_texts()
        return [" ".join(text.replace("\ufe0e", "").split()) for text in found]

    @property
    def query(self):
        return self.page.url.partition("?")[2]


@pytest.fixture
def what_if(open_phone, venue):
    page = open_phone(venue.links["watch"])
    # In view, it would reload as its players start the next game, and cut off the way there.
    page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")
    return WhatIf(page)


def test_a_whole_hand_is_scored_and_not_saved(venue, what_if):
    game = venue.start(totals=NEARLY_OVER)
    what_if.open(game, "hearts-0=3&hearts-1=5&hearts-2=2&hearts-3=3&QS=2")
    (said,) = what_if.texts("#prospects li")
    assert said.startswith("Aino 3×♥, Eero 5×♥, Liisa 2×♥ Q♠, Onni 3×♥")
    assert "Liisa 105 +15" in said
    assert "Aino would win Liisa reaches 100" in said
    assert venue.sheet(game).totals == NEARLY_OVER
    what_if.open(game, "points-0=7&points-1=7&points-2=6&points-3=6")
    assert "Liisa 96 +6" in what_if.texts("#prospects li")[0]


def test_a_half_counted_hand_is_shown_with_each_way_it_can_end(venue, what_if):
    game = venue.start(totals=NEARLY_OVER)
    what_if.open(game, "hearts-0=3&hearts-1=5&hearts-2=2&hearts-3=")
    assert what_if.texts("#prospects h3") == ["Aino Q♠", "Eero Q♠", "Liisa Q♠", "Onni Q♠"]
    assert what_if.texts("#prospects .ends h3") == ["Liisa Q♠"]
    what_if.open(game, "hearts-0=4&hearts-2=0&QS=0")
    assert what_if.texts("#prospects h3") == ["Eero 9×♥", "Onni 9×♥"]
    what_if.open(venue.start(values="spot"), "QS=0")
    assert what_if.texts("#prospects h3")[1] == "Eero takes the rest"


def test_a_moon_is_shown_each_way_that_it_may_be_settled_and_with_every_trick(venue, what_if):
    what_if.open(venue.start(moon="choice", sun=True), "hearts-1=13&QS=1")
    added, subtracted = what_if.texts("#prospects li")
    assert "Aino 26" in added
    assert "Eero −26" in subtracted
    what_if.tap("sun")
    assert "Eero takes every trick and subtracts 52." in what_if.texts("#prospects li")[1]


def test_each_moon_says_whether_it_ends_the_game_and_who_wins(venue, what_if):
    what_if.open(venue.start(totals=(40, 60, 90, 70)))
    assert what_if.texts("#needs dd") == ["60", "40", "10", "30"]
    aino, eero, liisa, onni = what_if.texts("#moons li")
    assert "Aino shoots the moon" in aino
    assert "Aino would win" in aino
    assert "Eero would win" in eero
    assert "would go on" in liisa
    assert "Aino would win" in onni
    what_if.open(venue.start(totals=(80, 74, 20, 60)))
    assert what_if.texts("#verdicts p") == ["Whoever shoots the moon: Liisa would win"]
    assert not {"shot", "reached"} & set(what_if.texts("main")[0].split())
    what_if.open(venue.start(partners=True))
    assert what_if.texts("#verdicts p") == ["Nobody can shoot the moon at this table."]


def test_a_way_of_scoring_a_moon_is_named_only_where_it_changes_the_result(venue, what_if):
    what_if.open(venue.start(totals=(80, 74, 20, 60), moon="choice", sun=True))
    lines = what_if.texts("#verdicts p")
    assert len(lines) == 4
    assert lines[0] == "Aino's moon: Liisa would win (adding) · Play would go on (subtracting)"
    assert lines[3].endswith("Onni would win (every trick, adding)")
    what_if.open(venue.start(moon="choice", sun=True))
    assert what_if.texts("#verdicts p") == ["Whoever shoots the moon: Play would go on"]


def test_a_pidro_side_is_told_what_it_needs_to_go_out(venue, what_if):
    for totals, options, need in [
        ((50, 0), {}, "need 12 as bidders, with the bid made, or 12 as defenders"),
        ((60, 0), {}, "need 6 as bidders, with the bid made, or 2 as defenders"),
        ((60, 61), {}, "need 6 as bidders, with the bid made, or 9 as defenders"),
        ((40, 0), {}, "can't go out"),
        ((40, 0), {"overcall_made": 28}, "Only a made 14 over 14"),
    ]:
        what_if.open(venue.start("pidro", totals=totals, **options))
        assert need in what_if.texts("#needs p")[1]


def test_the_bid_on_the_table_is_shown_failed_and_made(venue, database, what_if):
    game = venue.start("pidro", totals=(30, 52))
    with database.writing() as db:
        open_game(db, game).bid = {"bidder": 0, "bid": 8}
    lost, failed, made = what_if.open(game).texts("#prospects li")
    assert lost.startswith("Failed, taking 0–4 Aino & Liisa 22 −8 Eero & Onni 66 … 62 +14 … +10")
    assert "The winners would be Eero & Onni" in lost
    assert failed.startswith("Failed, taking 5–7")
    assert made.startswith("Made, taking 8–14 Aino & Liisa 38 … 44")
    assert "Made, taking 9" in what_if.open(game, "taken=9").texts("#prospects li")[0]
    assert "Onni 46 −6" in what_if.open(game, "bidder=1&bid=6").texts("#prospects li")[0]
    assert "−28" in what_if.open(game, "bidder=0&bid=14&overcall=1").texts("#prospects li")[0]


def test_taps_build_the_hand_in_the_address_and_its_language_links(venue, what_if):
    what_if.open(venue.start(), "lang=en").tap("count 3", "take QS2")
    assert what_if.query == "hearts-0=3&QS=2&lang=en"
    assert what_if.page.get_attribute("[hreflang=fi]", "href").endswith("?hearts-0=3&QS=2&lang=fi")
    what_if.press("Start again")
    assert what_if.query == "lang=en"
    what_if.open(venue.start("pidro")).tap("bidder 0", "bid over")
    assert what_if.query == "bidder=0&bid=14&overcall=1"
    what_if.tap("change", "bid 7", "taken 9")
    assert what_if.query == "bidder=0&bid=7&taken=9"
    assert what_if.texts("#prospects h3") == ["Made, taking 9"]


def test_a_links_fault_stands_until_the_first_tap_and_a_miscount_is_named(venue, what_if):
    what_if.open(venue.start(), "hearts-0=9&hearts-1=9")
    assert what_if.texts("#ruling")[0].startswith("That is 18 hearts: 5 too many.")
    what_if.tap("seat 1", "count 8")
    assert what_if.texts("#ruling") == ["Hearts so far: 17 of 13."]


def test_the_answer_is_on_the_first_screen_and_is_sent_as_text(venue, what_if):
    page, game = what_if.page, venue.start("pidro", totals=(55, 58))
    what_if.open(game).tap("bidder 0", "bid 7")
    expect(page.locator("#ruling p").last).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    what_if.press("Send")
    *lines, link = page.input_value("textarea").splitlines()
    assert lines[1:4] == [
        "Now: Aino & Liisa 55 · Eero & Onni 58",
        "Aino plays 7",
        "Failed, taking 0–6: The winners would be Eero & Onni",
    ]
    assert link.endswith(f"/g/{game}/what-if?bidder=0&bid=7")
    what_if.press("Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()

    what_if.open(venue.start(totals=NEARLY_OVER, moon="choice", sun=True))
    expect(page.locator("#ruling p").last).to_be_in_viewport(ratio=1)
    what_if.tap("take QS2", "seat 1", "count 13")
    assert "Aino would win Aino 50 · Eero 73" in what_if.texts("#ruling")[0]
    expect(page.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)
    assert_accessible(page)


def test_a_name_stays_text(venue, what_if):
    players = ("</textarea><b>{n}", "Eero", "Liisa")
    what_if.open(venue.start(players=players, totals=(80, 80, 80))).press("Send")
    assert "</textarea><b>{n}'s moon" in what_if.page.input_value("textarea")
    assert what_if.texts("#moons li")[0].startswith("</textarea><b>{n} shoots the moon")


def test_hands_that_wait_on_this_phone_count_and_taps_need_no_connection(open_phone, venue):
    game = venue.start(totals=(70, 60, 50, 70))
    pad = sit_down(open_phone, venue, game)
    pad.page.route("**/hands", lambda route: route.abort())
    pad.page.on("dialog", lambda warning: warning.accept())
    pad.tap(*PLAIN)
    what_if = WhatIf(pad.page).open(game)
    pad.page.context.set_offline(True)
    what_if.tap("moon", "shoot 2")
    assert what_if.texts("#verdicts p")[1] == "Aino 110 · Eero 90 · Liisa 56 · Onni 98"


def test_an_entry_that_the_table_has_played_past_is_not_added(open_phone, venue):
    game = venue.start()
    pad = sit_down(open_phone, venue, game)
    pad.tap(*PLAIN[:4])
    venue.play(game, hearts(2, 3, 6, 2, queen=3))
    what_if = WhatIf(pad.page).open(game)
    assert what_if.texts("#now li") == ["Aino 2", "Eero 3", "Liisa 6", "Onni 15"]
    assert what_if.texts("#prospects li") == []


def test_it_says_what_it_assumes_and_leaves_the_tables_pad_alone(open_phone, venue):
    game = venue.start(diamond="jack", sun=True)
    pad = sit_down(open_phone, venue, game)
    what_if = WhatIf(pad.page).open(game)
    assert what_if.texts("#verdicts p")[0].startswith("Aino's moon with J♦")
    what_if.tap("moon", "shoot 1", "sun")
    assert "(every trick)" in what_if.texts("#verdicts p")[0]
    what_if.open(game, "hearts-0=3&hearts-1=4").tap("count 2")
    assert what_if.query.startswith("hearts-0=3&hearts-1=4&hearts-2=2")
    what_if.tap("mode", "digit 9", "onward", "digit 7", "onward", "onward")
    assert what_if.texts("#verdicts p")[1:] == [
        "Aino 9 · Eero 7 · Liisa 0 · Onni 0",
        "Only saving checks that the cards can give these points.",
    ]
    pad.page.goto(f"/g/{game}")
    expect(pad.key("count 3")).to_be_visible()
