import io

import pytest

from tests.drivers import soup


@pytest.fixture
def host(phone):
    return phone("host")


@pytest.fixture
def preview(host, venue):
    def sent(data):
        fields = (
            {"file": (io.BytesIO(data), "old.dat")} if isinstance(data, bytes) else {"text": data}
        )
        form = host.form(f"/c/{venue.club_id}/import", "#upload" if "file" in fields else "#paste")
        return form.submit(fields, follow_redirects=True)

    return sent


@pytest.fixture
def follow(host):
    def followed(page, text):
        link = next(a for a in soup(page).select("main a") if a.get_text().strip().startswith(text))
        return host.get(link["href"], follow_redirects=True)

    return followed


@pytest.fixture
def sheet(preview, follow):
    return lambda data: follow(preview(data), "Check or correct the sheet")


@pytest.fixture
def say(host, follow):
    def said(page, part, fields):
        return host.form(follow(page, part), "#overrule").submit(fields, follow_redirects=True)

    return said


@pytest.fixture
def totals(follow):
    def of_each_game(page):
        games = soup(follow(page, "To the preview")).select(".arrival")
        return [tuple(int(b.get_text()) for b in game.select(".sums b")) for game in games]

    return of_each_game
