import re
from datetime import date

import pytest

from tests.drivers import Venue, soup
from tests.exchange.clubs import HANDS, bring, record, written


def test_every_download_on_the_page_is_an_attachment_of_that_game(venue, phone):
    game_id, watcher = venue.start(), phone("watch")
    venue.start(players=["Saga", "Urho"])
    page = soup(watcher.get(f"/c/{venue.club_id}/export?game={game_id}"))
    files = [watcher.get(link["href"]) for link in page.select("a[download]")]
    endings = [file.headers["Content-Disposition"].rpartition(".")[2] for file in files]
    assert endings == ["xlsx", "csv", "csv", "json"]
    assert all(b"Aino" in file.data and b"Saga" not in file.data for file in files[1:])
    assert (b"Game,Date" in files[1].data, b"Game;Date" in files[2].data) == (True, True)


def test_a_download_is_named_after_what_it_holds(venue, phone):
    game_id, watcher = venue.start(date=date(2024, 3, 1)), phone("watch")
    page = soup(watcher.get(f"/c/{venue.club_id}/export?game={game_id}"))
    night, club = (link["href"].partition("?")[2] for link in page.select(".row a"))
    names = [
        watcher.get(f"/c/{venue.club_id}/export.csv?{part}").headers["Content-Disposition"]
        for part in (f"game={game_id}", night, club)
    ]
    assert names[0].endswith("=companion-2024-03-01-hearts-1.csv")
    assert names[1].endswith("=companion-2024-03-01-night.csv")
    assert re.search(r"=companion-club-\d{4}-\d\d-\d\d\.csv$", names[2])


@pytest.mark.parametrize("path", ["export", "export.json"])
def test_nothing_of_another_club_can_be_exported(venue, phone, path):
    theirs = Venue(venue.database).start()
    assert phone(None).get(f"/c/{venue.club_id}/{path}").status_code == 403
    for query in (f"game={theirs}", f"night={theirs}", "game=%00"):
        assert phone("host").get(f"/c/{venue.club_id}/{path}?{query}").status_code == 404


def test_a_csv_is_sent_as_it_is_made_and_holds_no_connection_meanwhile(venue, phone):
    bring(venue, record(*[written(HANDS[0])] * 201))
    path = f"/c/{venue.club_id}/export.csv"
    reply = phone("watch").client.get(path, headers={"Accept-Language": "fi"}, buffered=False)
    pieces = []
    for piece in reply.response:
        assert venue.database.engine.pool.checkedout() == 0
        pieces.append(piece.decode().splitlines())
    assert [len(lines) for lines in pieces] == [1, 800, 4]
    assert pieces[2][0].split(";")[:3:2] == ["201", "Hertta"]
