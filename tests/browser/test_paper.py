from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.browser.seating import seat, tap, type_names
from tests.browser.waits import follow
from tests.drivers import FOUR


def test_a_draw_keeps_each_pair_with_its_total_and_the_next_dealer(open_phone):
    page = open_phone("/new?game=pidro")
    seats = [page.locator(f"[name=seat-{at}]") for at in range(4)]
    totals = [page.locator(f"[name=total-{side}]") for side in range(2)]
    type_names(page, *FOUR)
    page.get_by_text("Carry on from paper").tap()
    seat(page, 2).tap()
    tap(page, "Deals next")
    totals[0].fill("50")
    totals[1].fill("-8")
    for _ in range(8):
        page.get_by_role("button", name="Draw seats").tap()
        names = [each.input_value() for each in seats]
        pairs = {total.input_value(): sorted(names[side::2]) for side, total in enumerate(totals)}
        assert pairs == {"50": ["Aino", "Liisa"], "-8": ["Eero", "Onni"]}
        assert names[int(page.locator("[name=dealer]:checked").input_value())] == "Eero"

    page.get_by_label("Hands played on paper").fill("3")
    follow(page.get_by_role("button", name="Start the game"))
    expect(page.get_by_role("alert")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_label("The scores are right as written").check()
    follow(page.get_by_role("button", name="Start the game"))
    expect(page.locator("#deal")).to_have_text("Hand 4 · Eero deals")
