import pytest
from sqlalchemy import select

from companion.store.models import Game, Player
from tests.drivers import FOUR, Venue, soup, words
from tests.exchange.clubs import HANDS, bring, exported, record, written
from tests.web.imports.steps import accept, stored

OTHERS = list(FOUR[1:])


def night(day, first):
    hands = [[day, 13 - day, 13, 0], [0, 13, day, 13 - day]]
    return record(written(*hands, players=[first, *OTHERS], date=f"2020-01-{day:02}"))


def path_of(venue, name):
    with venue.database.session() as db:
        player_id = db.scalar(select(Player.id).filter_by(club_id=venue.club_id, name=name))
    return f"/c/{venue.club_id}/players/{player_id}"


def rename(host, venue, old, new):
    host.form(f"{path_of(venue, old)}/edit", "#rename").submit({"name": new})


def merge(host, venue, duplicate, kept):
    return host.post(f"{path_of(venue, duplicate)}/merge", {"into": path_of(venue, kept)[-16:]})


def first_is(page):
    return soup(page).select_one("#names [selected]").text


def test_a_renamed_player_is_known_by_each_earlier_name(preview, host, venue):
    bring(venue, night(1, "Aino"))
    rename(host, venue, "Aino", "Aino K")
    rename(host, venue, "Aino K", "Mummo")
    assert "Aino, Aino K" in words(host.get(f"{path_of(venue, 'Mummo')}/edit"))
    page = preview(night(2, "aino"))
    assert "1 name is remembered aino → Mummo" in words(page)
    accept(host, page)
    assert stored(venue, Player.name) == sorted(["Mummo", *OTHERS])


def test_a_merged_player_is_not_split_again(preview, host, venue):
    bring(venue, night(1, "Aino")), bring(venue, night(2, "Ainno"))
    rename(host, venue, "Ainno", "Aini")
    merge(host, venue, "Aini", "Aino")
    assert [first_is(preview(night(3, name))) for name in ("Ainno", "Aini")] == ["Aino"] * 2


@pytest.mark.parametrize(("answer", "shown"), [("Aino", "Aino"), ("", "A guest")])
def test_an_answer_holds_until_its_import_is_undone(preview, host, venue, answer, shown):
    bring(venue, night(1, "Aino"))
    done = accept(host, preview(night(2, "Äiti")), **{"name:Äiti": answer})
    assert first_is(preview(night(3, "Äiti"))) == shown
    host.form(done, "#undo").submit()
    assert first_is(preview(night(3, "Äiti"))) == "Äiti (new)"


def test_an_answer_is_remembered_though_it_leaves_nothing_to_add(preview, host, venue):
    bring(venue, night(1, "Aino"))
    assert "nothing was added" in words(accept(host, preview(night(1, "A")), **{"name:A": "Aino"}))
    assert first_is(preview(night(2, "A"))) == "Aino"


def test_an_answer_holds_over_a_namesake_in_the_club(preview, host, venue):
    venue.start(players=["Aino", "Aino K", None, None])
    accept(host, preview(night(1, "Aino")), **{"name:Aino": "Aino K"})
    assert first_is(preview(night(2, "Aino"))) == "Aino K"
    assert bring(venue, exported(venue.database, venue.club_id)).import_id is None
    accept(host, preview(night(2, "Aino")), **{"name:Aino": "Aino"})
    assert first_is(preview(night(3, "Aino"))) == "Aino"


def test_a_new_player_takes_a_name_over(preview, host, venue):
    bring(venue, night(1, "Aino"))
    rename(host, venue, "Aino", "Mummo")
    venue.start(players=["Aino", None, None, None])
    assert first_is(preview(night(2, "Aino"))) == "Aino"


def test_two_names_at_one_table_are_two_people(preview, host, venue):
    bring(venue, night(1, "Aino"))
    rename(host, venue, "Aino", "Mummo")
    both = record(written(*HANDS, players=["Aino", "Mummo", "Eero", "Onni"]))
    assert first_is(preview(both)) == "Aino (new)"


def test_an_older_export_brings_no_renamed_player_back(host, venue):
    bring(venue, night(1, "Aino"))
    file = exported(venue.database, venue.club_id)
    rename(host, venue, "Aino", "Mummo")
    assert bring(venue, file).import_id is None


def test_other_names_travel_in_an_export(host, venue):
    bring(venue, night(1, "Aino")), bring(venue, night(2, "Vieras"), names={"vieras": ""})
    rename(host, venue, "Aino", "Mummo")
    moved = Venue(venue.database)
    bring(moved, exported(venue.database, venue.club_id))
    assert bring(moved, night(3, "Aino")).plan.choices.names == {"aino": "Mummo", "vieras": ""}


@pytest.mark.parametrize(
    ("rows", "deleted", "merged"),
    [([], True, True), ([], False, False), ([{"points": HANDS[0]}], True, False)],
)
def test_only_a_false_start_lets_two_who_sat_together_merge(host, venue, rows, deleted, merged):
    game_id = venue.start(players=["Aino", "Ainno", "Eero", "Onni"], rows=rows)
    if deleted:
        host.post(f"/g/{game_id}/delete")
    merge(host, venue, "Ainno", "Aino")
    assert ("Ainno" not in stored(venue, Player.name)) == merged
    ((first, second, *_rest),) = stored(venue, Game.seats)
    assert (first, second is None) == (path_of(venue, "Aino")[-16:], merged)
