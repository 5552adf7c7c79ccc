import pytest

from companion.club.house_rules import keep_house_rules
from companion.games.registry import set_up
from companion.store.database import open_club
from tests.drivers import Phone, soup, words


def dealers(response):
    return [cell.text for cell in soup(response).select(".dealer")[:5]]


def linked(phone, page):
    return phone.get(soup(phone.get(page)).select_one("a[href^='/paper/']")["href"])


def test_the_rulebook_leads_a_stranger_to_a_sheet_under_the_same_rules(app):
    sheet = linked(Phone(app), "/rules/?game=hearts&players=5&diamond=jack&lang=sv")
    assert dealers(sheet) == list("ABCDE")
    assert "Summan i varje giv är 16." in words(sheet)


def test_a_tables_sheet_has_its_players_and_rules_only_for_its_club(app, phone, venue):
    game = venue.start(players=["Aino", None, "Eero"], values="no_queen")
    sheet = linked(phone("watch"), f"/rules/?table={game}")
    assert dealers(sheet) == ["Aino", "B", "Eero", "Aino", "B"]
    assert "adds up to 13." in words(sheet)
    assert "Aino" not in Phone(app).get(f"/paper/hearts?table={game}&club={venue.club_id}").text


def test_a_clubs_sheet_starts_from_its_default_rules_and_offers_the_others(phone, venue):
    with venue.database.writing() as db:
        club = open_club(db, venue.club_id)
        keep_house_rules(
            db, club, "Jack", set_up("hearts", 4, {"diamond": "jack"}), as_default=True
        )
        keep_house_rules(db, club, "Spot", set_up("hearts", 4, {"values": "spot"}))
    member = phone()
    sheet = linked(member, f"/c/{venue.club_id}/club")
    assert "adds up to 16." in words(sheet)
    spot = soup(sheet).find("button", string="Spot")["value"]
    address = f"/paper/hearts?club={venue.club_id}"
    assert "adds up to 164." in words(member.get(f"{address}&diamond=jack&rules={spot}"))
    assert "adds up to 26." in words(member.get(f"{address}&diamond=none"))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("players=9", "Players: Choose one from the list."),
        ("players=5&partners=1", "4 or 6"),
        ("page=0", "Page: Give a number from 1 to 99."),
        ("page=x", "is not a whole number"),
        ("page=", "Page:"),
        ("target=lots", "lots"),
        ("seat-0=" + "x" * 99, "Name:"),
    ],
)
def test_an_impossible_table_gets_its_cause_instead_of_a_sheet(app, query, cause):
    reply = Phone(app).get(f"/paper/hearts?{query}")
    assert (reply.status_code, dealers(reply)) == (422, [])
    assert cause in soup(reply).select_one("#preview").text


def test_a_name_keeps_its_seat_and_an_unknown_game_has_no_sheet(app):
    assert dealers(Phone(app).get("/paper/pidro?seat-2=Eero")) == ["A", "B", "Eero", "D", "A"]
    assert Phone(app).get("/paper/chess").status_code == 404
