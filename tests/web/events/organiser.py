"""A host at the desk, with no scripts."""

from tests.drivers import soup
from tests.events.desk import Desk


class Organiser:
    def __init__(self, venue, host, **settings):
        self.event, self.host = Desk(venue, **settings), host
        self.home = f"/c/{venue.club_id}/events/{self.event.id}"
        self.path = f"{self.home}/desk"

    def page(self, path=""):
        return self.host.get(self.path + path)

    def form(self, selector, path=""):
        return self.host.form(self.path + path, selector)

    def step(self, name):
        repair = name in ("take-back", "reopen")
        return self.form(f"#step-{name}", "/repairs" if repair else "")

    def table(self, selector="#slip", number=1, at=1):
        return self.form(selector, f"/rounds/{number}/tables/{at}")

    def seated(self, number=1, at=1):
        live = self.event.live
        return [live.event.entrants[each].id for each in live.tables[number - 1][at - 1].entrants]

    def totals(self, *totals, number=1, at=1):
        return {f"total-{e}": t for e, t in zip(self.seated(number, at), totals, strict=True)}

    @property
    def green(self):
        (button,) = soup(self.page()).select(".primary")
        return button.text.strip()


def texts(page, selector):
    return [" ".join(each.get_text(" ").split()) for each in soup(page).select(selector)]


def twice(form, fields=()):
    return [form.submit(fields).status_code for _ in range(2)]
