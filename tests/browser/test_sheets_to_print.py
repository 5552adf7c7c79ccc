from playwright.sync_api import expect

from tests.browser.screens import assert_accessible

NAMES = "".join(f"&seat-{seat}=Wilhelmiina+Wikström+{seat}" for seat in range(6))
MANY_RULES = "values=spot&moon=rescue&diamond=jack&sun=1&tie=play_on&on_target=halves"


def test_the_sheet_follows_the_form_and_keeps_its_names_at_another_size(open_phone):
    page = open_phone("/paper/hearts")
    page.get_by_label("B", exact=True).fill("Eero")
    expect(page.locator(".dealer").nth(1)).to_have_text("Eero")
    page.get_by_role("button", name="5", exact=True).click()
    expect(page.locator(".dealer").nth(6)).to_have_text("Eero")
    page.locator("summary").click()
    page.locator("[name=diamond]").select_option("jack")
    expect(page.locator(".blank-sheet")).to_contain_text("adds up to 16")
    expect(page.locator(".side")).to_have_count(5)
    assert_accessible(page)


def test_the_fullest_sheets_print_on_one_page(open_phone):
    page = open_phone("/paper/hearts", color_scheme="dark")
    for table, paper in (
        (f"hearts?players=6&{MANY_RULES}&lang=fi", "Letter"),
        (f"hearts?players=6&partners=1&{MANY_RULES}&lang=sv", "Letter"),
        ("pidro?overcall=anyone&lang=fi", "A4"),
    ):
        page.goto(f"/paper/{table}&page=2{NAMES}")
        expect(page.locator(".blank-sheet")).to_be_visible()
        assert b"/Count 1\n" in page.pdf(format=paper).replace(b">>", b"\n")
