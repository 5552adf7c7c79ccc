"""The table screen, worked by tapping."""

from playwright.sync_api import expect

from tests.browser.clock import Clock
from tests.browser.screens import as_text

# Keys are drawn before the scripts that answer them have come.
READY = "[data-ready]"


class Pad:
    """Keys are named by what they do and their value: `count 3`, `take QS2`, `save`."""

    def __init__(self, page):
        self.page, self.clock = page, Clock(page)
        self.wait()

    def wait(self):
        self.page.wait_for_selector("#table[data-ready]")

    def reload(self):
        self.page.reload()
        self.wait()

    def key(self, name):
        return key_on(self.page, name)

    def tap(self, *names):
        """Returns how many taps that was."""
        # A tab behind another is drawn once a second, and a tap waits to be drawn.
        self.page.bring_to_front()
        for name in names:
            self.press(key_on(self.page.locator(READY), name))
        return len(names)

    def press(self, key):
        """Once no guard holds it."""
        self.clock.wind_until(key.is_enabled)
        key.tap()

    def undo(self):
        self.press(self.page.locator(f"{READY} [data-undo]:visible"))

    def shows(self, *totals, waiting=0):
        scores, unsaved = self.page.locator("#scores b"), self.page.locator(".waiting")
        texts = [str(total).replace("-", "−") for total in totals]
        self.clock.wind_until(
            lambda: (scores.all_text_contents(), unsaved.count()) == (texts, waiting)
        )
        expect(scores).to_have_text(texts)
        expect(unsaved).to_have_count(waiting)

    def says(self, text):
        words = self.page.locator("main > :not(#announcer)").get_by_text(as_text(text))
        self.clock.wind_until(words.is_visible)
        expect(words).to_be_visible()


def key_on(page, name):
    action, _, value = name.partition(" ")
    return page.locator(f"[data-do={action}]{f'[value={value!r}]' if value else ''}:visible")


def sit_down(open_phone, venue, game, role="player", **options):
    return Pad(open_phone(f"{venue.links[role]}?game={game}", **options))


PLAIN = ("count 1", "count 4", "count 6", "take QS0", "save")
OTHER = ("count 2", "count 3", "count 6", "take QS3", "save")
