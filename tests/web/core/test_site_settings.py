import logging

import pytest

from companion.web.app import create_app
from companion.web.home.owner import start_path
from tests.drivers import Phone


def failing(**arguments):
    raise KeyError(arguments["token"])


@pytest.mark.parametrize("endpoint", ["join.link", "start.link"])
def test_a_failure_is_logged_without_the_links_token(app, installation, venue, caplog, endpoint):
    path = venue.links["host"] if endpoint == "join.link" else start_path(installation)
    app.testing = False
    app.view_functions[endpoint] = failing
    assert Phone(app).get(path).status_code == 500
    logging.getLogger("uvicorn.error").error("Exception while serving %s", path)
    assert "KeyError" in caplog.text
    assert caplog.text.count("/[token]") == 2
    assert path.rpartition("/")[2] not in caplog.text


@pytest.mark.parametrize(("proxies", "secure"), [("", False), ("1", True)])
def test_forwarded_headers_count_only_behind_a_proxy(
    installation, venue, monkeypatch, proxies, secure
):
    monkeypatch.setenv("COMPANION_PROXIES", proxies)
    phone = Phone(create_app(installation))
    answer = phone.get(venue.links["player"], headers={"X-Forwarded-Proto": "https"})
    assert ("Secure" in answer.headers["Set-Cookie"]) is secure


@pytest.mark.parametrize(("answer", "opens"), [("", True), ("yes", True), ("No", False)])
def test_the_creation_of_clubs_can_be_closed(installation, monkeypatch, answer, opens):
    monkeypatch.setenv("COMPANION_NEW_CLUBS", answer)
    assert (Phone(create_app(installation)).get("/new").status_code == 200) is opens
