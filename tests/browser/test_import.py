import pytest
from playwright.sync_api import expect

from tests.browser.pad import READY, key_on
from tests.browser.screens import assert_accessible
from tests.browser.waits import follow
from tests.exchange.clubs import HANDS, record, written

# The second hand adds up to 24. With the two points that Aino was spared, Eero wins.
SHEET = """Mökin hertta

Jako;Aino;Eero;Liisa;Väinö
1;3;5;15;3
2;4;3;4;13
3;26;26;26;0
4;26;26;0;26
5;26;26;26;0
6;0;0;13;13
7;2;2;21;1
"""


@pytest.fixture
def page(venue, open_phone, scheme):
    page = open_phone(venue.links["host"], color_scheme=scheme)
    follow(page.get_by_role("link", name="Club", exact=True))
    follow(page.get_by_role("link", name="Import old score sheets"))
    return page


def standings(page, venue):
    page.goto(f"/c/{venue.club_id}/standings")
    return page.locator(".standings .name")


@pytest.mark.parametrize("scheme", ["light"])
def test_a_slip_is_found_and_corrected_and_the_standings_change(page, venue):
    file = {"name": "mökki.csv", "mimeType": "text/csv", "buffer": SHEET.encode("cp1252")}
    page.get_by_label("A file").set_input_files(file)
    follow(page.get_by_role("button", name="Preview the file"))
    expect(page.locator(".arrival .problem")).to_contain_text("That adds up to 24")
    assert_accessible(page)
    follow(page.get_by_role("button", name="Import 1 game"))
    expect(page.locator("h1")).to_have_text("1 game imported")
    assert_accessible(page)
    result = page.url
    expect(standings(page, venue)).to_have_text(["Väinö", "Aino", "Eero", "Liisa"])

    page.goto(result)
    follow(page.get_by_role("link", name="Hand 2"))
    key_on(page.locator(READY), "side 0").tap()
    key_on(page, "points 6").tap()
    follow(key_on(page, "save"))
    expect(page.get_by_text("Every hand adds up.")).to_be_visible()
    expect(standings(page, venue)).to_have_text(["Väinö", "Eero", "Aino", "Liisa"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pasted_scores_are_asked_about_given_their_rules_and_taken_back(page):
    assert_accessible(page)
    page.get_by_label("Or paste").fill("Aino\tEero\tLiisa\tOnni\n3\t5\t5\t0\n5\t9\t9\t3\n")
    follow(page.get_by_role("button", name="Preview the pasted scores"))
    expect(page.locator(".excerpt")).to_contain_text("Liisa")
    assert_accessible(page)
    follow(page.get_by_role("button", name="Running totals"))
    expect(page.locator("#summary")).to_contain_text("2 hands are impossible")
    page.get_by_text("Change the reading or the rules").tap()
    page.locator("[name=values]").select_option("no_queen")
    assert_accessible(page)
    follow(page.get_by_role("button", name="Update the preview").last)
    expect(page.locator("#summary")).to_contain_text("Every hand adds up.")
    follow(page.get_by_role("button", name="Import 1 game"))
    page.get_by_text("Undo this import").tap()
    follow(page.get_by_role("button", name="Take these games out"))
    expect(page.get_by_role("status")).to_have_text("The import is undone.")


@pytest.mark.parametrize("scheme", ["dark"])
def test_a_column_is_left_out_and_a_game_dated_on_the_sheet_as_it_was_read(page):
    page.get_by_label("Or paste").fill("Aino;Eero;Liisa;Kahvi\n3;17;6;0\n1;3;22;0")
    follow(page.get_by_role("button", name="Preview the pasted scores"))
    follow(page.get_by_role("link", name="Check or correct the sheet"))
    follow(page.get_by_role("link", name="D", exact=True))
    page.get_by_text("Leave it out").tap()
    follow(page.get_by_role("button", name="Save"))
    follow(page.get_by_role("link", name="Game 1"))
    page.get_by_label("Date").fill("2018-05-05")
    follow(page.get_by_role("button", name="Save"))
    assert_accessible(page)
    follow(page.get_by_role("link", name="To the preview"))
    follow(page.get_by_role("button", name="Import 1 game"))
    expect(page.locator("#latest")).to_contain_text("2018 · 2 hands · 4 / 20 / 28")


@pytest.mark.parametrize("scheme", ["light"])
def test_an_export_is_downloaded_and_importing_it_doubles_nothing(page, venue):
    venue.start(rows=[{"points": [3, 5, 15, 3]}])
    importing = page.url
    page.goto(f"/c/{venue.club_id}/export")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Excel workbook").tap()
    page.goto(importing)
    page.get_by_label("A file").set_input_files(download.value.path())
    follow(page.get_by_role("button", name="Preview the file"))
    expect(page.locator("#summary")).to_contain_text("The club already has 1")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_player_brings_in_a_night_and_then_its_correction(venue, open_phone, scheme):
    page = open_phone(venue.links["player"], color_scheme=scheme)

    def send(*hands):
        follow(page.get_by_role("link", name="Nights").first)
        follow(page.get_by_role("link", name="Bring in a night from a phone"))
        assert_accessible(page)
        data = record(written(*hands, id="a" * 16, date="2020-02-02"))
        with page.expect_event("load"):
            page.get_by_label("The file").set_input_files(
                {"name": "night.json", "mimeType": "application/json", "buffer": data}
            )

    send(*HANDS[:2])
    follow(page.get_by_role("button", name="Import 1 game"))
    send(HANDS[0], HANDS[3])
    follow(page.get_by_role("button", name="Import as chosen"))
    expect(page.get_by_role("alert")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_text("Use the file's").tap()
    follow(page.get_by_role("button", name="Import as chosen"))
    expect(page.locator("#latest")).to_contain_text("4 / 7 / 18 / 23")
