import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import NO_CHROMIUM, find_chromium, launch
from tests.browser.clock import fit_clock
from tests.browser.fonts import with_wide_fonts
from tests.browser.screens import HOST
from tests.browser.serving import serving
from tests.browser.waits import HOLD_THE_KIT


def pytest_runtest_setup():
    """Skipped from here, the tests share one line of the summary."""
    if find_chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    with sync_playwright() as playwright:
        browser = launch(
            playwright, find_chromium(), with_wide_fonts(tmp_path_factory.mktemp("fonts"))
        )
        yield browser
        browser.close()


@pytest.fixture
def tls():
    """Plain HTTP, as at a cottage, unless a test module says otherwise."""


@pytest.fixture
def standby():
    """Whether phones get ready to go on alone. Left to time, that falls anywhere in a test."""
    return False


@pytest.fixture
def origin(app, tls):
    with serving(app, tls) as port:
        yield f"{'https' if tls else 'http'}://{HOST}:{port}"


@pytest.fixture
def open_phone(chromium, origin, standby):
    """Opens a path on a new small phone. The test fails on any script or console error."""
    contexts, errors, gone = [], [], []

    def note(message):
        # Chromium reports every refusal as a console error, and with htmx every failed connection.
        failed = ("htmx:send", "htmx:afterReq", "htmx:timeout")
        expected = ("status of 4", "status of 503", "net::ERR_", *failed)
        if "status of 404" in message.text and any(
            each in message.location["url"] for each in gone
        ):
            return
        if message.type == "error" and (
            "status of 404" in message.text or not any(text in message.text for text in expected)
        ):
            errors.append(message.text)

    def opened(path, missing=None, **options):
        """Addresses that have `missing` in them may answer 404."""
        gone.extend([missing] if missing else [])
        small_phone = {
            "viewport": {"width": 360, "height": 550},
            "has_touch": True,
            "locale": "en-GB",
        }
        contexts.append(chromium.new_context(base_url=origin, **small_phone | options))
        fit_clock(contexts[-1])
        if not standby:
            contexts[-1].add_init_script(HOLD_THE_KIT)
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(path)
        return page

    yield opened
    for context in contexts:
        # A route's handler that is cut short would raise its error in the next test.
        for page in context.pages:
            page.unroute_all(behavior="ignoreErrors")
        context.close()
    assert errors == []
