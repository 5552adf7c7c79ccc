"""What a test must wait for, where Playwright doesn't by itself."""

from tests.gateway import until

# A page fetches these a few seconds after it opens, and from then on outlasts its server.
HOLD_THE_KIT = """{
    const send = fetch, isKit = (url) => /\\/offline\\/\\w+\\.json$/.test(url);
    window.fetch = (url, ...more) => (isKit(url) ? new Promise(() => {}) : send(url, ...more));
}"""


def follow(control):
    """Until the next page has its styles and has run its scripts. It shows before either."""
    with control.page.expect_event("load"):
        control.tap()


def settle(page, happened):
    """The page's events and routes are handled meanwhile."""
    until(happened, lambda _: page.wait_for_timeout(20))
