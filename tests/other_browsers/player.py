"""A player at a browser that Selenium drives. Every step waits for what it needs."""

from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 60
USABLE = """return [...document.querySelectorAll(arguments[0])].find((each) =>
    document.readyState === "complete" && each.checkVisibility({ visibilityProperty: true })
    && !each.matches(":disabled, [aria-disabled]"))"""
ADDRESS = "return location.href"
TEXTS = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"


class Player:
    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin

    def open(self, path):
        self.driver.get(self.origin + path)

    def back_to_a_fresh_page(self):
        """One that was loaded after this call, and not brought back as it was left."""
        left = self.driver.execute_script("return Date.now()")
        self.driver.execute_script("history.back()")
        is_fresh = "return performance.timeOrigin >= arguments[0]"
        self.until(lambda: self.driver.execute_script(is_fresh, left), "a fresh page")

    def until(self, happened, what):
        # A page that is being left can't be asked.
        waiting = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, [WebDriverException])
        return waiting.until(lambda _: happened(), what)

    def find(self, selector):
        return self.until(lambda: self.driver.execute_script(USABLE, selector), selector)

    def click(self, selector):
        target, address = self.find(selector), self.driver.current_url
        is_link = target.tag_name == "a"
        target.click()
        if is_link:
            # WebKit's driver may return first, and the page that is being left has a pad too.
            self.until(lambda: self.driver.execute_script(ADDRESS) != address, "another page")

    def type(self, name, text):
        field = self.find(f"input[name={name}]")
        field.clear()
        field.send_keys(text)

    def tap(self, *names):
        """Keys are named as for `Pad`."""
        for action, _, value in (name.partition(" ") for name in names):
            self.click(f"[data-ready] [data-do={action}]{f'[value={value!r}]' if value else ''}")

    def sees(self, *totals, waiting=0):
        wanted = [str(total).replace("-", "−") for total in totals], waiting
        self.until(
            lambda: (self._texts("#scores b"), len(self._texts("#waiting > *"))) == wanted,
            f"totals and waiting hands: {wanted}",
        )

    def _texts(self, selector):
        return self.driver.execute_script(TEXTS, selector)
