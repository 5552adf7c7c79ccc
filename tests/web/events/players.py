"""Phones without scripts in an event."""

from companion.events.running.codes import table_codes
from companion.web.core.assets import fingerprint
from tests.drivers import soup


def event_path(desk):
    return f"/c/{desk.venue.club_id}/events/{desk.id}"


def pick(browser, desk, entrant):
    browser.post(f"{event_path(desk)}/me", {"entrant": desk.ids[entrant]})
    return browser


def scan(browser, desk, table):
    return browser.get(f"/t/{desk.do(table_codes)[table]}", follow_redirects=True)


def text_of(page, selector):
    return " ".join(soup(page).select_one(selector).get_text(" ").split())


def poll(browser, page, part="#following"):
    """Gives a function that asks for the part's news, as the page's script would."""
    address = soup(browser.get(page)).select_one(part)["hx-get"]
    headers = {"HX-Request": "true", "Companion-Release": fingerprint()}
    return lambda: browser.get(address, headers=headers)
