import pytest
from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.browser.waits import follow


def test_typing_finds_this_tables_answer_and_one_tap_goes_back(open_phone, venue):
    game = venue.start(values="high_hearts")
    page = open_phone(venue.links["player"])
    page.goto(f"/rules/?table={game}")
    assert_accessible(page)
    page.get_by_role("searchbox").press_sequentially("puhalsin")
    page.locator("#found a", has_text="worth 32").first.click()
    expect(page.locator(".answer")).to_contain_text("At this table")
    page.get_by_text("Note what we agreed").click()
    page.locator("textarea").fill("The shooter makes the coffee")
    follow(page.get_by_role("button", name="Save the note"))
    expect(page.locator(".agreed")).to_contain_text("makes the coffee")
    follow(page.get_by_role("link", name="Edit"))
    page.locator("textarea").fill("The shooter makes the tea")
    assert_accessible(page)
    follow(page.get_by_role("button", name="Save the note"))
    page.get_by_text("Remove…").click()
    expect(page.locator(".agreed")).to_contain_text("makes the tea")
    assert_accessible(page)
    page.get_by_role("button", name="Remove the note").click()
    expect(page.locator(".agreed")).to_have_count(0)
    page.goto(f"/rules/learn/hearts?table={game}")
    assert_accessible(page)
    back = page.get_by_role("link", name="Back to the game")
    expect(back).to_be_in_viewport()
    back.click()
    page.wait_for_url(f"**/g/{game}")


@pytest.mark.parametrize(("kind", "players"), [("hearts", 4), ("hearts", 5), ("pidro", 4)])
def test_a_crib_fits_one_screen_and_one_sheet_in_every_language(open_phone, venue, kind, players):
    game = venue.start(kind, players="ABCDE"[:players])
    page = open_phone(venue.links["watch"], color_scheme="dark")
    for code in ("fi", "sv", "en"):
        page.goto(f"/rules/crib/{kind}?table={game}&lang={code}")
        crib, back = (page.locator(part).bounding_box() for part in (".crib", ".to-table"))
        assert crib["y"] + crib["height"] <= back["y"]
    assert_accessible(page)
    on_screen = page.locator(".drawn:visible").count()
    page.emulate_media(media="print")
    assert page.locator(".drawn:visible").count() == on_screen * (4 if kind == "pidro" else 1)
    assert b"/Count 1\n" in page.pdf(format="A4").replace(b">>", b"\n")


def test_going_back_from_a_rule_brings_the_search_again(open_phone):
    page = open_phone("/rules/?game=pidro")
    page.get_by_role("searchbox").fill("im cold")
    page.locator("#found a", has_text="Once your trumps are gone").click()
    page.wait_for_url("**/pidro.cold*")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("im cold")
    expect(page.locator("#found a").first).to_contain_text("Once your trumps are gone")


def test_opening_the_rulebook_prepares_its_search(open_phone):
    page = open_phone("/referee")
    with page.expect_response("**/rules/search?game=pidro*") as prepared:
        page.goto("/rules/?game=pidro")
    assert prepared.value.ok
