import pytest

from companion.events.running.codes import replace_code, table_codes
from companion.events.running.settings import delete_event
from companion.store.database import open_club
from companion.web.core.phone import MAX_CLUBS
from tests.drivers import Venue, hearts, pidro, soup, words
from tests.events.desk import Desk
from tests.web.events.players import event_path, pick, scan, text_of
from tests.web.table.scoring import entry

HAND = {"bidder": 0, "bid": 7, "taken": 9}


@pytest.fixture
def desk(venue):
    desk = Desk(venue, pairs=4, length=2)
    desk.begin(1)
    return desk


@pytest.fixture
def guest(phone):
    return phone(None)


def test_a_guest_scans_a_card_and_keeps_score_there(venue, desk, guest):
    page, game = scan(guest, desk, 2), desk.table(1, 2).game_id
    assert text_of(page, "#headline") == "Table 2"
    assert soup(page).select_one("#keep-score")["href"] == f"/g/{game}"
    assert len(soup(page).select("#who [name=entrant]:not([value=''])")) == 2
    assert entry(guest, game).submit(HAND).status_code == 303
    assert venue.sheet(game).totals == (9, 5)
    assert soup(guest.get("/")).select(f"a[href='{event_path(desk)}']")


def test_the_card_follows_the_table_from_round_to_round(desk, guest):
    scan(guest, desk, 1)
    desk.finish(1)
    desk.begin(2)
    assert entry(guest, desk.table(2).game_id).submit(HAND).status_code == 303


def test_a_guest_who_has_picked_is_sent_to_the_right_card_and_then_straight_to_the_game(
    desk, guest
):
    scan(guest, desk, 1)
    page = scan(pick(guest, desk, desk.table(1, 2).entrants[0]), desk, 1)
    assert text_of(page, "#scan") == "To keep score, scan the card on table 2."
    assert text_of(page, "#other-table").startswith("You scanned table 1, which isn't yours")
    assert scan(guest, desk, 2).request.path == f"/g/{desk.table(1, 2).game_id}"


def test_a_card_lets_a_watcher_keep_score_and_takes_nothing_away(phone, venue, desk):
    watcher, host = phone("watch"), phone("host")
    for browser in (watcher, host):
        assert soup(scan(browser, desk, 1)).select(".tabs")
    assert entry(watcher, desk.table(1).game_id).submit(HAND).status_code == 303
    assert not soup(watcher.get(f"/g/{desk.table(1, 2).game_id}")).select("#entry")
    assert host.get(f"/g/{desk.table(1).game_id}/seats").status_code == 200


@pytest.mark.parametrize("code", ["nonsense", "å", "%00"])
def test_an_unknown_code_says_whom_to_ask(guest, code):
    answer = guest.get(f"/t/{code}")
    assert answer.status_code == 403
    assert "Ask the desk" in words(answer)


def test_after_a_code_is_replaced_the_new_card_lets_the_same_hand_in(venue, desk, guest):
    old, game = desk.do(table_codes)[1], desk.table(1).game_id
    scan(guest, desk, 1)
    form = entry(guest, game)
    desk.do(replace_code, 1)
    assert guest.get(f"/t/{old}").status_code == 403
    refused = form.submit(HAND)
    assert (refused.status_code, "scan the new card" in words(refused)) == (403, True)
    scan(guest, desk, 1)
    assert form.submit(HAND).status_code == 303


def test_a_deleted_event_shuts_its_guests_out(desk, guest):
    scan(guest, desk, 1)
    game = desk.table(1).game_id
    desk.do(delete_event)
    assert guest.get(f"/g/{game}").status_code == 403
    assert "Cup" not in words(guest.get("/"))


def wander(browser, start):
    """Every page that links lead to, but for the rulebook's many."""
    pages, to_see = {}, [start]
    while to_see:
        if (path := to_see.pop()) in pages or path.count("next="):
            continue
        page = pages[path] = browser.get(path, follow_redirects=True)
        if page.mimetype == "text/html" and not path.startswith(("/rules", "/referee")):
            to_see += [link["href"].split("#")[0] for link in soup(page).select("a[href^='/']")]
    return pages


@pytest.mark.parametrize("stage", ["playing", "game over", "event over"])
def test_no_page_shows_a_guest_the_club_or_leads_to_a_closed_door(venue, desk, guest, phone, stage):
    private = venue.start(
        players=("Hilja", "Hugo", "Helka", "Hannes"), rows=[hearts(3, 5, 2, 3, queen=1)]
    )
    with venue.database.writing() as db:
        open_club(db, venue.club_id).name = "Secret Society"
    game = desk.table(1).game_id
    venue.play(game, *[pidro(0, 7, 14)] * (1 if stage == "playing" else 5))
    if stage == "event over":
        desk.finish(1)
        desk.begin(2)
        desk.finish(2)
    phone().get(f"/c/{venue.club_id}/standings")
    scan(guest, desk, 1)
    pages = wander(guest, event_path(desk))
    assert {f"/g/{game}/story", f"/rules/?table={game}"} <= pages.keys()
    secrets = ["Secret Society", "Hilja", private, *venue.links.values(), desk.do(table_codes)[2]]
    for path, page in pages.items():
        assert page.status_code == 200, path
        assert not [each for each in secrets if each.encode() in page.data], path
        if page.mimetype == "text/html":
            shown = soup(page)
            assert not shown.select(".tabs, .trend, #records li, [data-club], [data-later]"), path


def test_a_guest_reads_the_games_rules_but_not_the_clubs_notes(venue, desk, guest, phone):
    game, member = desk.table(1).game_id, phone()
    rule = f"/rules/pidro.bidding?table={game}"
    member.form(rule, "#note").submit({"text": "Hilja may bid twice"})
    scan(guest, desk, 1)
    asked = (rule, f"/referee/pidro/bids?bids=5,pass,pass,pass&table={game}")
    for path in (*asked, f"/referee/hearts/trick?table={game}&club={venue.club_id}"):
        assert "Hilja" not in guest.get(path).text, path
    assert "Hilja" in member.get(rule).text
    assert soup(guest.get(rule)).select(f"a[href='/g/{game}']")


def test_the_cookie_has_room_for_cards_beside_the_most_clubs(app, venue, guest):
    for _ in range(MAX_CLUBS):
        other = Venue(venue.database)
        for link in other.links.values():
            guest.get(link)
    for _ in range(7):
        scan(guest, desk := Desk(other, pairs=2), 1)
        pick(guest, desk, 0)
    assert len(guest.client.get_cookie("companion").value) < 3500
