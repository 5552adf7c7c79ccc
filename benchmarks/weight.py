"""What the game page costs to download, as Chromium counts it: headers and compressed bodies."""

from playwright.sync_api import sync_playwright

from benchmarks.rig import Figure
from benchmarks.seat import sit_down
from tests.browser.chromium import NO_CHROMIUM, find_chromium, launch
from tests.browser.screens import HOST

HANDS = 8


def game_page(rig):
    if (path := find_chromium()) is None:
        yield Figure("the game page", NO_CHROMIUM)
        return
    with rig.app(5) as app, sync_playwright() as playwright:
        browser, origin = launch(playwright, path), f"http://{HOST}:{app.port}"
        for kind in ("hearts", "pidro"):
            seat = sit_down(app, kind, HANDS)
            context = browser.new_context(viewport={"width": 360, "height": 550}, locale="fi-FI")
            name, _, value = seat.phone.cookies["companion"].partition("=")
            context.add_cookies([{"name": name, "value": value, "url": origin}])
            page = context.new_page()
            for visit, most in (("cold", 40), ("repeat visit", 8)):
                sent, unpacked = _kilobytes(page, origin + seat.urls["page"])
                measure, baseline = f"{kind.title()} page, {visit}", f"{unpacked:.1f} KB unpacked"
                yield Figure(measure, f"{sent:.1f} KB", baseline, f"{most} KB", sent <= most)
        browser.close()


def _kilobytes(page, url):
    """Polls are left out, and the icon is in, which a headless browser may not ask for."""
    page.goto("about:blank")
    urls, sent, unpacked = {}, [], []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.requestWillBeSent", lambda e: urls.update({e["requestId"]: e["request"]}))
    network.on("Network.loadingFinished", sent.append)
    network.on("Network.dataReceived", unpacked.append)
    # The network is never idle, as a poll is always waiting.
    with page.expect_request(lambda request: request.headers.get("prefer") == "wait=25"):
        page.goto(url)
    page.evaluate("fetch(document.querySelector('[rel=icon]').href).then((icon) => icon.text())")
    page.wait_for_timeout(200)
    network.detach()

    def total(events, size):
        return sum(e[size] for e in events if "/live" not in urls[e["requestId"]]["url"]) / 1000

    return total(sent, "encodedDataLength"), total(unpacked, "dataLength")
