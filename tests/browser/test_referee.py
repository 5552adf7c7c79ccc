import pytest
from playwright.sync_api import expect

from tests.browser.screens import as_text, assert_accessible, assert_fits
from tests.browser.waits import follow

SUITS = {"♣": "C", "♦": "D", "♥": "H", "♠": "S"}


def key(page, name):
    return page.get_by_role("button", name=as_text(name), exact=True)


def tap_cards(page, *faces):
    for face in faces:
        page.locator(f"[for=suit-{SUITS[face[-1]]}]").tap()
        page.locator(".ranks").get_by_role("button", name=face).tap()


def test_a_revoke_is_settled_by_tapping_and_sent_as_a_link(open_phone):
    page = open_phone("/referee?game=hearts")
    follow(page.get_by_role("link", name="Was that card legal?"))
    where = key(page, "Start again").bounding_box()
    tap_cards(page, "Q♠", "7♦", "K♦")
    expect(page.locator("#ruling h2")).to_have_text(as_text("Q♠ is not legal"))
    assert key(page, "Start again").bounding_box() == where
    key(page, "Send").tap()
    key(page, "Copy").tap()
    expect(key(page, "Copied")).to_be_visible()
    assert_accessible(page)
    link = page.locator("textarea").input_value().split()[-1]
    expect(open_phone(link).locator("#ruling h2")).to_have_text(as_text("Q♠ is not legal"))


def test_taps_made_with_no_connection_all_count_once_it_is_back(open_phone):
    page = open_phone("/referee/hearts/trick")
    page.context.set_offline(True)
    tap_cards(page, "4♠", "K♠", "Q♠", "9♥")
    expect(page.get_by_role("alert")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#ruling")).to_contain_text("Player 2 takes the trick 14 points")
    expect(page.get_by_role("alert")).to_be_hidden()
    page.reload()
    expect(page.locator("#ruling")).to_contain_text("14 points")


def test_a_pidro_trick_is_ruled_by_name_and_passed_across_in_another_language(open_phone, venue):
    page = open_phone(venue.links["watch"])
    page.goto(f"/referee/pidro/trick?table={venue.start('pidro')}")
    for name in ("hearts", "Eero", "A♥ +1", "2♥ +1", "5♦ +5", "Cold"):
        key(page, name).tap()
    page.locator("[value='out:0']").tap()
    expect(page.locator("#ruling")).to_contain_text("so Liisa leads next")
    assert_fits(page)
    follow(page.get_by_role("link", name="Suomi"))
    expect(page.locator("html")).to_have_attribute("lang", "fi")
    expect(page.locator("#ruling h2")).to_contain_text("Eero")
    assert_fits(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_question_fits_a_small_phone(open_phone, scheme):
    page = open_phone("/referee?game=hearts", color_scheme=scheme)
    assert_accessible(page)
    for path in (
        "hearts/play?hand=4H,9C&card=4H",
        "hearts/trick?cards=2D,XD,QS,JD,9H,KS&players=6&diamond=jack",
        "pidro/bids?bids=8,pass,14,14",
        "pidro/discard?trump=D&hand=AD,KD,9D,8D,5H,4D,2D",
        "pidro/trick?trump=D&cards=AD,2D,5H,-&out=0,2",
    ):
        page.goto(f"/referee/{path}")
        assert_fits(page)
        assert_accessible(page)


def test_the_referee_works_with_no_script(open_phone):
    page = open_phone("/referee/hearts/play", java_script_enabled=False)
    tap_cards(page, "4♥")
    key(page, "It was the lead").tap()
    tap_cards(page, "9♣")
    expect(page.locator("#ruling h2")).to_have_text(as_text("4♥ is not legal"))


def test_six_numbered_players_and_a_joker_are_readable_in_finnish(open_phone):
    page = open_phone("/referee/hearts/trick?players=6&cards=2D&lang=fi")
    cut = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    assert page.locator(".slot small, .of-D .word").evaluate_all(cut) == 0
    assert_fits(page)


def test_every_pad_fits_in_every_language_with_long_names(open_phone, venue):
    names = [
        f"{name} Wahlström-Mäkelä" for name in ("Anna", "Max", "Leena", "Kustaa", "Wim", "Åke")
    ]
    six, four = venue.start(players=names), venue.start("pidro", names[:4])
    page = open_phone(venue.links["watch"])
    for path in (
        f"hearts/play?table={six}&hand=4H,9C,2S,TS,QS,KS,AS,TD&card=4H",
        f"hearts/trick?table={six}&seat=1&cards=2D,XD,TS",
        f"pidro/bids?table={four}&bids=8,pass,9,10",
        f"pidro/discard?table={four}&trump=D&hand=AD,KD,9D,8D,5H,4D,2D",
        f"pidro/trick?table={four}&seat=1&trump=D&cards=AD,2D",
        f"pidro/trick?table={four}&seat=1&trump=D&cards=AD,2D,5H,-&out=0,2",
    ):
        for code in ("fi", "sv", "en"):
            page.goto(f"/referee/{path}&lang={code}")
            assert_fits(page)
        assert_accessible(page)
