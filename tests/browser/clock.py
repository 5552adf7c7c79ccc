"""Skips the time that a phone spends waiting for a tap guard, a poll or a retry."""

import time
from contextlib import suppress
from weakref import WeakKeyDictionary

from playwright.sync_api import Error

STEP_MS, STEPS, PATIENCE_SECONDS = 500, 30, 15
_unanswered = WeakKeyDictionary()


def fit_clock(context):
    """It runs as a real clock does, until it is wound on."""
    # Playwright's stand-in for `performance` doesn't list the files that a page has loaded.
    context.add_init_script("window.realPerformance = performance")
    context.clock.install()
    context.add_init_script("window.performance = realPerformance")
    context.on("page", unanswered_on)


def stop_clock(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)


def unanswered_on(page):
    if page not in _unanswered:
        requests = _unanswered[page] = set()
        page.on("request", lambda request: requests.add(request))
        for end in ("requestfinished", "requestfailed"):
            page.on(end, lambda request: requests.discard(request))
        # Nothing is heard of the requests that a page leaves behind.
        page.on("framenavigated", lambda _: requests.clear())
    return _unanswered[page]


class Clock:
    def __init__(self, page):
        self.page = page
        unanswered_on(page)

    def wind_until(self, happened):
        """Never while a request is on its way, or it would time out on a busy machine."""
        steps, deadline = STEPS, time.monotonic() + PATIENCE_SECONDS
        # A page that is being left can't be asked. The caller's own waiting takes over.
        with suppress(Error):
            while steps and time.monotonic() < deadline and not happened():
                if any(map(unanswered_on, self.page.context.pages)):
                    self.page.wait_for_timeout(30)
                else:
                    self.page.clock.run_for(STEP_MS)
                    steps -= 1
