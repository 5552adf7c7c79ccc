"""Corrections that have waited on a phone."""

import json
import secrets

import pytest

from tests.drivers import Form, hearts, soup, words

FIRST, SECOND = hearts(1, 4, 6, 2, queen=0), hearts(2, 3, 6, 2, queen=3)
MENDED = hearts(1, 4, 6, 2, queen=1)
SCRIPT = {"HX-Request": "true", "Accept": "application/json"}


class Away:
    """A phone that last saw the game as it is now."""

    def __init__(self, browser, game):
        self.browser, self.path = browser, f"/g/{game}/mend"
        self.copy = json.loads(soup(browser.get(f"/g/{game}")).find(id="scores")["data-state"])[
            "copy"
        ]

    def step(self, how, hand=1, record=None):
        row = self.copy["rows"][hand - 1]
        ticket = {"key": secrets.token_hex(12), "id": secrets.token_hex(8), "era": ""}
        about = {"row": row["id"], "revision": row["revision"], "version": self.copy["version"]}
        return {"how": how, "record": json.dumps(record), **ticket, **about}

    def send(self, step):
        return self.browser.post(self.path, step, headers=SCRIPT)

    def choose(self, asked, keep):
        assert asked.status_code == 409
        form = Form(self.browser.client, soup(asked).form, self.path)
        return form.submit({"keep": keep}, headers=SCRIPT)


@pytest.fixture
def game(venue):
    return venue.start(rows=[FIRST, SECOND])


@pytest.fixture
def away(phone, game):
    return Away(phone(), game)


@pytest.mark.parametrize(
    ("how", "hand", "record", "totals"),
    [
        ("correct", 1, MENDED, (3, 20, 12, 17)),
        ("delete", 1, None, (2, 3, 6, 15)),
        ("undo", 2, None, (14, 4, 6, 2)),
        ("insert", 2, MENDED, (17, 24, 18, 19)),
        ("adjust", 1, {"adjust": [5, 0, 0, 0], "note": "Peeked"}, (21, 7, 12, 17)),
    ],
)
def test_a_step_sent_twice_goes_in_once(away, venue, game, how, hand, record, totals):
    step = away.step(how, hand, record)
    for _ in range(2):
        assert away.send(step).headers["Entry-Key"] == step["key"]
        assert venue.sheet(game).totals == totals


@pytest.mark.parametrize(
    ("keep", "totals"), [("mine", (3, 20, 12, 17)), ("theirs", (3, 7, 25, 17))]
)
def test_a_hand_that_was_corrected_meanwhile_is_asked_about(away, phone, venue, game, keep, totals):
    other = Away(phone(), game)
    other.send(other.step("correct", 1, hearts(1, 4, 6, 2, queen=2)))
    assert away.choose(away.send(away.step("correct", 1, MENDED)), keep).status_code == 200
    assert venue.sheet(game).totals == totals


@pytest.mark.parametrize(("hand", "first"), [(1, (1, 17, 6, 2)), (2, (14, 4, 6, 2))])
def test_a_correction_of_a_hand_deleted_meanwhile_can_take_its_place(
    away, phone, venue, game, hand, first
):
    other = Away(phone(), game)
    other.send(other.step("delete", hand))
    asked = away.send(away.step("correct", hand, MENDED))
    assert "That hand is no longer on the sheet." in words(asked)
    away.choose(asked, "mine")
    assert (venue.sheet(game).hands, venue.sheet(game).lines[0].scores) == (2, first)


def test_a_phone_is_not_asked_about_its_own_corrections(away, venue, game):
    away.send(away.step("correct", 1, hearts(1, 4, 6, 2, queen=2)))
    assert away.send(away.step("correct", 1, MENDED)).status_code == 200
    assert venue.sheet(game).totals == (3, 20, 12, 17)


def test_an_undo_is_asked_about_if_the_table_has_played_on(away, venue, game):
    venue.play(game, MENDED)
    asked = away.send(away.step("undo", 2))
    assert "This phone has taken out hand 2." in words(asked)
    away.choose(asked, "theirs")
    assert venue.sheet(game).hands == 3


@pytest.mark.parametrize("record", [hearts(1, 4, 6, 1, queen=0), {"points": [1, 1, 1, 1]}])
def test_a_correction_that_breaks_a_rule_can_only_be_thrown_away(away, venue, game, record):
    asked = away.send(away.step("correct", 1, record))
    assert [key["value"] for key in soup(asked).select("[name=keep]")] == ["theirs"]
    assert venue.sheet(game).totals == (16, 7, 12, 17)


@pytest.mark.parametrize(
    "odd",
    [{"how": "burn"}, {"record": "{"}, {"record": "[]"}, {"id": "1"}, {"row": "b" * 16}]
    + [{"record": json.dumps(each)} for each in ({"rules": {"target": 5}}, {"adjust": [0] * 4})],
    ids=str,
)
def test_a_step_that_makes_no_sense_changes_nothing(away, venue, game, odd):
    assert away.send(away.step("correct", 1, MENDED) | odd).status_code in (400, 409)
    assert venue.sheet(game).totals == (16, 7, 12, 17)
