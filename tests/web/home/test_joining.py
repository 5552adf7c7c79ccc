from urllib.parse import quote

import pytest
from sqlalchemy import func, select

from companion.store.columns import Base
from tests.drivers import Venue, hearts, soup, words

LAN = "http://192.168.1.20:8000"


def link_on(page):
    return soup(page).select_one("#link")["value"]


def replace(browser, venue, role):
    return browser.form(f"/c/{venue.club_id}/links/{role}/replace", "#replace")


def is_in(browser, venue, page=""):
    return browser.get(f"/c/{venue.club_id}/{page}").status_code == 200


def test_the_front_page_shows_a_scoreboard_and_offers_a_game_a_link_and_a_lesson(phone):
    page = soup(phone(None).get("/"))
    assert len(page.select("[role=img] .totals .disc")) == 4
    ways = [each.get("href") or each["action"] for each in page.select("main a, main form")]
    assert ways[:3] == ["/new", "/import", "/join"]
    assert ["learn" in way for way in ways[3:]] == [True, True]


@pytest.mark.parametrize(
    "pasted",
    [
        lambda link: f"http://10.0.0.7:8000{link}",
        lambda link: f"Come and play! {LAN}{link}. See you",
        lambda link: f"https://chat.example/out?to={quote(LAN + link, safe='')}&from=me",
        lambda link: f" {link.removeprefix('/join/')}\n",
    ],
)
def test_a_pasted_link_lets_the_phone_in_whatever_its_address(venue, phone, pasted):
    browser = phone(None)
    answer = browser.post("/join", {"link": pasted(venue.links["player"])})
    assert answer.location == f"/c/{venue.club_id}/"
    assert is_in(browser, venue, "new")


@pytest.mark.parametrize("text", ["", "hello", "\0", "/join/" + "x" * 24, "/join/" + "ä" * 24])
def test_other_pasted_text_is_refused_with_a_reason(phone, text):
    answer = phone(None).post("/join", {"link": text})
    assert answer.status_code == 422
    assert "link" in soup(answer).select_one(".problem").text


def test_a_games_link_opens_that_game_scanned_or_pasted(app, venue, phone):
    app.config["PUBLIC_URL"] = LAN
    game_id = venue.start()
    page = phone().get(f"/g/{game_id}/share")
    assert soup(page).select("svg.qr")
    assert phone(None).get(link_on(page).removeprefix(LAN)).location == f"/g/{game_id}"
    assert phone(None).post("/join", {"link": link_on(page)}).location == f"/g/{game_id}"


def test_share_says_so_when_only_this_computer_can_reach_the_server(venue, phone):
    page = phone().get(f"/c/{venue.club_id}/share")
    assert "listening on this computer only" in words(page)
    assert (soup(page).select("svg.qr"), link_on(page)) == ([], venue.links["player"])


def test_a_host_shares_the_players_link_unless_asking_for_another(venue, phone):
    host, share = phone("host"), f"/c/{venue.club_id}/share"
    assert link_on(host.get(share)) == venue.links["player"]
    assert link_on(host.get(share + "?link=host")) == venue.links["host"]


def test_a_weaker_link_never_demotes(venue, phone):
    host = phone("host")
    host.get(venue.links["watch"])
    assert is_in(host, venue, "settings")


@pytest.mark.parametrize("role", ["host", "player", "watch"])
def test_replacing_a_link_shuts_out_only_those_who_came_by_it(venue, phone, role):
    host, others = phone("host"), {each: phone(each) for each in venue.links}
    page = replace(host, venue, role).submit(follow_redirects=True)
    assert [each for each, other in others.items() if not is_in(other, venue)] == [role]
    assert is_in(host, venue, "settings")
    assert "may have been replaced" in words(others[role].get(venue.links[role]))
    others[role].get(link_on(page))
    assert is_in(others[role], venue)


def test_a_lost_reply_neither_locks_the_host_out_nor_replaces_the_link_twice(venue, phone):
    host = phone("host")
    form = replace(host, venue, "host")
    cookie = host.client.get_cookie("companion").value
    first = link_on(form.submit(follow_redirects=True))
    host.client.set_cookie("companion", cookie)
    assert link_on(form.submit(follow_redirects=True)) == first != venue.links["host"]


def test_a_replaced_host_link_never_comes_back(venue, phone):
    one, two, links = phone("host"), phone("host"), [venue.links["host"]]
    for host in (one, two, one, one):
        host.get(links[-1])
        links.append(link_on(replace(host, venue, "host").submit(follow_redirects=True)))
    assert len(set(links)) == 5
    assert not is_in(two, venue)


def test_a_phone_belongs_to_several_clubs_and_may_leave_one(database, venue, phone):
    browser, other = phone(), Venue(database)
    browser.get(other.links["watch"])
    assert len(soup(browser.get("/clubs")).select(".list a")) == 2
    assert browser.get("/").location == f"/c/{other.club_id}/"
    browser.post(f"/c/{other.club_id}/leave")
    assert (is_in(browser, venue), is_in(browser, other)) == (True, False)


def test_the_host_names_the_club_and_sets_its_time_zone(venue, phone):
    form = phone("host").form(f"/c/{venue.club_id}/settings", "#settings")
    refused = form.submit({"name": "<b>Tuesdays", "time_zone": "Nowhere"})
    assert refused.status_code == 422
    assert soup(refused).select_one("[name=name]")["value"] == "<b>Tuesdays"
    saved = form.submit({"name": "<b>Tuesdays", "time_zone": "UTC"}, follow_redirects=True)
    assert soup(saved).h1.text == "<b>Tuesdays"


def test_deleting_a_club_asks_first_and_then_leaves_nothing(venue, phone):
    venue.start(rows=[hearts(3, 5, 2, 3, queen=1)] * 6)
    host = phone("host")
    assert host.get(f"/c/{venue.club_id}/standings").status_code == 200
    form = host.form(f"/c/{venue.club_id}/delete", "#delete")
    assert form.submit().status_code == 422
    assert "has been deleted" in words(form.submit({"sure": "1"}, follow_redirects=True))
    with venue.database.session() as db:
        tables = Base.metadata.sorted_tables
        assert [t.name for t in tables if db.scalar(select(func.count()).select_from(t))] == []


def test_house_rules_are_written_changed_and_deleted(venue, phone):
    browser, page = phone(), f"/c/{venue.club_id}/house-rules"
    browser.post(f"{page}/new/pidro", {"name": "Short", "target": "31"})
    taken = browser.post(f"{page}/new/pidro", {"name": "short", "target": "41"})
    assert "already called" in words(taken)
    edit = soup(browser.get(page)).select_one(".list a:not(.add)")["href"]
    browser.post(edit, {"name": "Quick", "overcall": "nobody"})
    assert "Quick Game to 31 · No 14 over 14" in words(browser.get(page))
    browser.post(f"{edit}/delete")
    assert "Quick" not in words(browser.get(page))
