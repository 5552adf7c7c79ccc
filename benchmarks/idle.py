"""What an open page asks of the server while nothing happens, as Chromium counts it."""

from playwright.sync_api import sync_playwright

from benchmarks.rig import Figure
from benchmarks.seat import club_path, sit_down
from tests.browser.chromium import NO_CHROMIUM, find_chromium, launch
from tests.browser.screens import HOST


def requests(rig):
    if (path := find_chromium()) is None:
        yield Figure("requests from an idle phone", NO_CHROMIUM)
        return
    seconds = 60 if rig.scale.huge_files else rig.scale.seconds
    with rig.app(5) as app, sync_playwright() as playwright:
        browser, origin = launch(playwright, path), f"http://{HOST}:{app.port}"
        seat = sit_down(app, hands=3)
        club = club_path(seat.phone, app)
        name, _, value = seat.phone.cookies["companion"].partition("=")
        cookie = {"name": name, "value": value, "url": origin}
        paths = {"at the table": seat.urls["page"], "on Tonight": f"{club}/"}
        paths["as the big screen"] = f"{club}/screen"
        pages = {
            (where, waits): _open(browser, cookie, origin + path, waits)
            for where, path in paths.items()
            for waits in (True, False)
        }
        for page in pages.values():
            page.wait_for_selector("html[data-standby]", timeout=120_000)
        asked = {which: [] for which in pages}
        for which, page in pages.items():
            page.on("request", lambda request, which=which: asked[which].append(request.url))
        page.wait_for_timeout(seconds * 1000)
        counts = {which: len(urls) for which, urls in asked.items()}
        browser.close()
    for where in paths:
        count, baseline = counts[where, True], f"{counts[where, False]}, polling"
        measure = f"requests in {seconds} s from an idle phone {where}"
        yield Figure(measure, str(count), baseline, "4", count <= 4)


def _open(browser, cookie, url, waits):
    """Unless it `waits`, the server never hears that it would like to."""
    context = browser.new_context(viewport={"width": 360, "height": 550})
    context.add_cookies([cookie])
    if not waits:
        context.route("**", lambda to: to.continue_(headers=to.request.headers | {"prefer": ""}))
    page = context.new_page()
    with page.expect_request(lambda request: "prefer" in request.headers):
        page.goto(url)
    return page
