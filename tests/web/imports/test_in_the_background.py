import threading
from datetime import timedelta

import pytest

from companion.store.models import Game
from companion.web.imports import running, views
from tests.drivers import soup, words
from tests.web.imports.steps import SHEET, accept, stored

POLL = {"HX-Request": "true"}


@pytest.fixture
def held(monkeypatch):
    """Every file is big, and its import waits at its last note until this is called."""
    noted, going, update = threading.Event(), threading.Event(), running.import_into

    def slowly(*arguments):
        noted.set()
        assert going.wait(30)
        return update(*arguments)

    def finish():
        going.set()
        for thread in threading.enumerate():
            if thread.name == "import":
                thread.join()

    monkeypatch.setattr(views, "BIG_BYTES", 0)
    monkeypatch.setattr(running, "NOTE_EVERY_SECONDS", -1)
    monkeypatch.setattr(running, "import_into", slowly)
    finish.noted = noted
    yield finish
    finish()


def test_a_big_file_shows_its_progress_and_then_its_result(held, preview, host, venue):
    page = preview(SHEET)
    path = accept(host, page).request.path
    assert held.noted.wait(30)
    assert "Checking the games 1 / 1" in words(host.get(path, headers=POLL))
    assert soup(accept(host, page)).select("#progress")
    assert stored(venue, Game.id) == []
    held()
    assert host.get(path, headers=POLL).headers["HX-Refresh"] == "true"
    assert "1 game imported" in words(host.get(path, follow_redirects=True))
    assert len(stored(venue, Game.id)) == 1


def test_a_refusal_brings_the_preview_back_with_its_answers(held, preview, host):
    path = accept(host, preview(SHEET), **{"name:Eero": "Liisa"}).request.path
    held()
    page = host.get(path)
    assert "Liisa is in two seats" in words(page)
    assert soup(page).select_one("[name='name:Eero'] [selected]")["value"] == "Liisa"


def test_an_import_that_has_fallen_silent_is_offered_again(held, preview, host, monkeypatch):
    path = accept(host, preview(SHEET)).request.path
    monkeypatch.setattr(running, "SILENT_FOR", timedelta(0))
    text = words(host.get(path))
    assert ("was interrupted" in text, "Import 1 game" in text) == (True, True)
