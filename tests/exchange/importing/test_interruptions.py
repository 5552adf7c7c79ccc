"""An import and its undo take many transactions. Anything may happen between two of them."""

import json
import time
from contextlib import closing
from datetime import date, timedelta
from itertools import count
from unittest.mock import patch

import pytest
from sqlalchemy import func, select, update
from sqlalchemy.exc import OperationalError

from companion.club.directory import clubs_by_use
from companion.club.hosting import delete_club
from companion.club.links import Role, link_path
from companion.club.merging import merge_players
from companion.club.players import Roster
from companion.exchange.importing import uploads
from companion.exchange.importing.choices import Choices
from companion.exchange.importing.files import read_file
from companion.exchange.importing.storing import import_as_club, import_into
from companion.exchange.importing.undo import _not_seated, undo_import
from companion.exchange.sweeping import sweep
from companion.limits import Refusal
from companion.scoring.log import Actor
from companion.stats.results import update_statistics
from companion.store.backups import back_up
from companion.store.columns import now
from companion.store.database import Database
from companion.store.imports import Import, Upload, UploadPart
from companion.store.installation import DATABASE_FILE
from companion.store.models import Club, Game, Night, Player
from companion.store.restoring import restore
from companion.store.results import Career
from tests.drivers import FOUR, Venue, words
from tests.exchange.clubs import HANDS, bring, everything, exported, record, written
from tests.long_jobs import after_each_step, killed_at, small_steps
from tests.server_process import START_WITHIN_SECONDS, serving

WON = [[0, 26, 26, 26]]
SHARED, EARLY, LATE = date(2020, 1, 2), date(2020, 1, 1), date(2020, 1, 3)
FILE = record(
    *(
        written(*WON, date=str(day), players=[name, *FOUR[1:]], rules={"target": 20})
        for day, name in ((EARLY, "Saga"), (SHARED, "Aino"), (LATE, "Ulla"))
    )
)


def as_club(database, file):
    return import_as_club(database, read_file(file), "f")


def into(database, club_id, file):
    return import_into(database, club_id, read_file(file), Choices(), "f", Actor())


def undo(database, club_id, import_id):
    return undo_import(database, club_id, import_id, Actor("Eero"))


def remove_club(database, club_id):
    with database.writing() as db:
        delete_club(db, db.get(Club, club_id))
    sweep(database)


def played_in(venue):
    venue.start(rows=[{"points": HANDS[2][::-1]}], date=SHARED, target=20)
    update_statistics(venue.database, venue.club_id)
    return venue


@pytest.fixture
def export(database):
    """Of a club that isn't here, so its ids are free."""
    club = as_club(database, FILE).club
    file = exported(database, club.id)
    remove_club(database, club.id)
    return file


def shown(database):
    with database.session() as db:
        clubs = [club.id for club, _used in clubs_by_use(db)]
    return {club_id: exported(database, club_id) for club_id in clubs}


def holdings(venue):
    """Its players' names, and each game's night, place and seats. Deleted games have no seats."""
    with venue.database.session() as db:
        names = dict(
            db.execute(select(Player.id, Player.name).filter_by(club_id=venue.club_id)).all()
        )
        nights = select(Night.date, Game).outerjoin(Game).where(Night.club_id == venue.club_id)
        return sorted(names.values()), [
            (day, game and game.position, game and not game.deleted and names[game.seats[0]])
            for day, game in db.execute(nights.order_by(Night.date, Game.position))
        ]


def drafts(database):
    with database.session() as db:
        return db.scalars(select(Club).where(Club.hidden)).all()


def games_drafted(database):
    with database.session() as db:
        return db.scalar(select(func.count()).select_from(Game).join(Club).where(Club.hidden))


@pytest.mark.parametrize("swept", [True, False], ids=["swept", "retried"])
def test_a_killed_import_makes_no_club(installation, database, export, swept):
    empty = everything(database)
    for number in count(1, 1 if swept else 3):
        if not killed_at(number, database, as_club, export):
            break
        if visible := shown(database):
            (club_id,) = visible
        elif swept:
            sweep(database)
            assert everything(database) == empty
            assert not list(installation.folder.glob("import-lock-*"))
            continue
        else:
            club_id = as_club(database, export).club.id
        assert shown(database) == {club_id: export}
        assert not drafts(database)
        remove_club(database, club_id)
    assert number > 12


@pytest.mark.parametrize("swept", [True, False], ids=["swept", "retried"])
def test_a_killed_import_leaves_a_club_as_it_was(database, export, venue, swept):
    played_in(venue)
    before, rows = shown(database), everything(database)
    first = into(database, venue.club_id, export)
    after = shown(database)
    assert first.game_ids == [game["stored"]["id"] for game in json.loads(export)["games"]]
    for number in count(1, 1 if swept else 3):
        with database.session() as db:
            earlier = db.scalars(select(Import.id)).all()
        for import_id in earlier:
            undo(database, venue.club_id, import_id)
        sweep(database)
        assert everything(database) == rows
        if not killed_at(number, database, into, venue.club_id, export):
            break
        assert shown(database) in (before, after)
        if swept:
            sweep(database)
            assert not drafts(database)
        else:
            into(database, venue.club_id, export)
            assert shown(database) == after
    assert number > 8


def test_nothing_of_a_draft_shows_on_any_page(database, export, venue, phone):
    played_in(venue)
    host, club = phone("host"), f"/c/{venue.club_id}"
    paths = [f"{club}/{page}" for page in ("", "nights", "standings", "players", "import")]
    game = f"/g/{json.loads(export)['games'][0]['stored']['id']}"
    seen = []

    def look(_number):
        if games_drafted(database):
            (draft,) = drafts(database)
            hidden = [link_path(draft, Role.HOST), f"/c/{draft.id}/", game, f"{game}/live"]
            seen.append(
                [words(host.get(path)) for path in paths]
                + [host.get(path).status_code for path in hidden]
            )

    host.get(paths[0])
    before = [words(host.get(path)) for path in paths]
    with after_each_step(database, look):
        into(database, venue.club_id, export)
    assert len(seen) > 2
    for each in seen:
        assert each == [*before, host.get("/join/no-such-link").status_code, 404, 404, 404]


def test_the_front_page_knows_nothing_of_a_draft(database, export, phone):
    stranger, seen = phone(None), set()
    before = words(stranger.get("/"))
    with after_each_step(
        database, lambda _n: games_drafted(database) and seen.add(words(stranger.get("/")))
    ):
        as_club(database, export)
    assert seen == {before} != {words(stranger.get("/"))}


def test_the_front_page_leads_to_no_club_that_is_on_its_way_out(database, venue, phone):
    player = phone()
    with database.writing() as db:
        delete_club(db, db.get(Club, venue.club_id))
    assert player.get("/", follow_redirects=True).status_code == 200


def test_a_sweep_leaves_a_running_import_alone(database, venue):
    def sweep_elsewhere(_number):
        assert not killed_at(0, database, sweep)

    with after_each_step(database, sweep_elsewhere):
        into(database, played_in(venue).club_id, FILE)
    assert [first for _day, _place, first in holdings(venue)[1]] == ["Saga", "Aino", "Aino", "Ulla"]


def test_a_failure_leaves_nothing_behind(database, venue):
    rows = everything(played_in(venue).database)
    full = OperationalError(None, None, Exception("disk is full"))
    with (
        patch("companion.exchange.importing.batch.Batch.complete", side_effect=full),
        pytest.raises(OperationalError),
    ):
        into(database, venue.club_id, FILE)
    assert everything(database) == rows


def test_a_backup_from_the_middle_holds_none_of_it(database, venue, tmp_path):
    before, rows = shown(played_in(venue).database), everything(database)
    copies = []

    def copy(number):
        if games_drafted(database):
            copies.append(tmp_path / str(number) / DATABASE_FILE)
            back_up(database, copies[-1])

    with after_each_step(database, copy):
        into(database, venue.club_id, FILE)
    with closing(Database.in_file(copies[0])) as first:
        assert shown(first) == before
    restore(copies[-1], tmp_path / "data")
    assert holdings(venue) == (sorted(FOUR), [(SHARED, 1, "Aino")])
    sweep(database)
    assert {name: len(each) for name, each in everything(database).items()} == {
        name: len(each) for name, each in rows.items()
    }


def test_an_import_that_a_restore_has_wound_back_is_refused(installation, venue, tmp_path):
    database, backup = played_in(venue).database, tmp_path / "middle.sqlite3"

    def wind_back(number):
        if number == 5:
            back_up(database, backup)
        if number == 6:
            restore(backup, installation.folder)

    with after_each_step(database, wind_back), pytest.raises(Refusal, match="restored"):
        into(database, venue.club_id, FILE)
    assert (holdings(venue), drafts(database)) == ((sorted(FOUR), [(SHARED, 1, "Aino")]), [])


def merge_aino_away(venue):
    with venue.database.writing() as db:
        club = db.get(Club, venue.club_id)
        roster = Roster(db, club)
        merge_players(db, club, Actor(), roster.find("Aino"), roster.enrol("Mummo"))


def play_on_those_nights(venue):
    for day in (EARLY, SHARED):
        venue.start(players=["Onni", None, None, None], date=day)


def seat_a_newcomer(venue):
    venue.start(players=["SAGA", None, None, None], date=LATE)


@pytest.mark.parametrize(
    "meddle",
    [merge_aino_away, play_on_those_nights, seat_a_newcomer, lambda venue: bring(venue, FILE)],
)
def test_what_the_club_does_meanwhile_counts_as_done_before(database, meddle):
    in_turn, at_once = played_in(Venue(database)), played_in(Venue(database))
    meddle(in_turn)
    into(database, in_turn.club_id, FILE)
    with after_each_step(database, lambda number: number == 5 and meddle(at_once)):
        into(database, at_once.club_id, FILE)
    assert (holdings(at_once), drafts(database)) == (holdings(in_turn), [])


def test_an_export_whose_ids_are_taken_meanwhile_gets_new_ones(database, export):
    rivals = []
    with after_each_step(database, lambda n: n == 1 and rivals.append(as_club(database, export))):
        done = as_club(database, export)
    assert len({*done.game_ids, *rivals[0].game_ids}) == 6
    assert len(shown(database)) == 2


def test_an_import_into_a_club_deleted_meanwhile_leaves_nothing(database, venue):
    with (
        after_each_step(database, lambda n: n == 5 and remove_club(database, venue.club_id)),
        pytest.raises(Refusal, match="deleted"),
    ):
        into(database, venue.club_id, FILE)
    assert not any(everything(database).values())


@pytest.mark.parametrize("swept", [True, False], ids=["swept", "retried"])
def test_a_killed_undo_is_finished_and_keeps_what_was_entered_since(database, swept):
    for number in count(1, 1 if swept else 3):
        venue = played_in(Venue(database))
        open_game = written(HANDS[0], date="2020-01-04", players=["Veera", *FOUR[1:]])
        done = bring(venue, record(*json.loads(FILE)["games"], open_game))
        venue.play(done.game_ids[-1], {"points": HANDS[1]})
        intact = holdings(venue)
        if not killed_at(number, database, undo, venue.club_id, done.import_id):
            break
        if number == 1:
            sweep(database)
            assert holdings(venue) == intact
            continue
        venue.start(players=["Ulla", None, None, None], date=SHARED)
        if swept:
            sweep(database)
        else:
            undo(database, venue.club_id, done.import_id)
        names, games = holdings(venue)
        assert names == sorted([*FOUR, "Ulla", "Veera"])
        assert [(day, first) for day, _place, first in games] == [
            (SHARED, "Aino"),
            (SHARED, "Ulla"),
            (date(2020, 1, 4), False),
        ]
        assert len(venue.sheet(done.game_ids[-1]).lines) == 2
        with database.session() as db:
            assert db.get(Import, done.import_id) is None
            careers = select(Career.games).join(Player).where(Player.club_id == venue.club_id)
            assert db.scalars(careers).all() == [1] * 4
    assert number > 10


@pytest.mark.sqlite
def test_an_undo_that_a_restore_has_wound_back_is_still_whole(installation, venue, tmp_path):
    database, backup = installation.database, tmp_path / "backup"
    before = holdings(played_in(venue))
    import_id = into(database, venue.club_id, FILE).import_id

    def wind_back(number):
        if number == 1:
            back_up(database, backup)
        elif number == 3:
            restore(backup, installation.folder)

    with after_each_step(database, wind_back):
        undo(database, venue.club_id, import_id)
    assert holdings(venue) == before


def test_an_undo_spares_a_player_seated_just_before_it_ends(database, venue):
    done = bring(played_in(venue), FILE)
    seatings = "companion.exchange.importing.undo._not_seated"

    def then_seat_saga(db, players, games):
        unused = _not_seated(db, players, games)
        if not db.info["writing"]:
            venue.start(players=["Saga", None, None, None], date=SHARED)
        return unused

    with patch(seatings, then_seat_saga):
        undo(database, venue.club_id, done.import_id)
    assert holdings(venue)[0] == sorted([*FOUR, "Saga"])


def test_an_undo_spares_a_night_on_which_someone_has_been_ticked(database, venue):
    done = bring(played_in(venue), FILE)
    with database.writing() as db:
        saga = db.scalar(select(Player.id).filter_by(name="Saga"))
        db.execute(update(Night).filter_by(date=LATE).values(present=[saga]))
    undo(database, venue.club_id, done.import_id)
    assert holdings(venue) == (sorted([*FOUR, "Saga"]), [(SHARED, 1, "Aino"), (LATE, None, None)])


def test_a_file_comes_again_whole_after_a_killed_undo(database, venue):
    done = bring(played_in(venue), FILE)
    whole = holdings(venue)
    assert killed_at(3, database, undo, venue.club_id, done.import_id)
    assert len(bring(venue, FILE).plan.new) == 3
    assert holdings(venue) == whole


def test_a_deleted_club_is_gone_at_once_and_cleared_despite_a_kill(database):
    for number in count(2):
        club = as_club(database, FILE).club
        uploads.keep_upload(database, club.id, "f", b"scores")
        killed = killed_at(number, database, remove_club, club.id)
        assert shown(database) == {}
        sweep(database)
        assert not any(everything(database).values())
        if not killed:
            break
    assert number > 10


def test_an_upload_is_read_whole_or_not_at_all(database, venue):
    file, seen = b"Aino,Eero\n1,2\n", set()

    def read(_number):
        with database.session() as db:
            for upload_id in db.scalars(select(Upload.id)).all():
                upload = uploads.find_upload(db, db.get(Club, venue.club_id), upload_id)
                seen.add(upload and uploads.data_of(db, upload))

    with after_each_step(database, read):
        uploads.drop_upload(database, uploads.keep_upload(database, venue.club_id, "f", file))
    assert seen == {None, file}
    assert killed_at(3, database, uploads.keep_upload, venue.club_id, "f", file)
    with small_steps(), patch.object(uploads, "now", lambda: now() + timedelta(hours=1)):
        sweep(database)
    with database.session() as db:
        assert db.scalars(select(UploadPart.start)).all() == []


def test_a_server_that_starts_finishes_a_killed_undo(installation, venue, tmp_path):
    done = bring(played_in(venue), FILE)
    assert killed_at(3, venue.database, undo, venue.club_id, done.import_id)
    with serving(installation.folder, tmp_path / "log"):
        deadline = time.monotonic() + START_WITHIN_SECONDS
        while "Saga" in holdings(venue)[0] and time.monotonic() < deadline:
            time.sleep(0.05)
    assert holdings(venue) == (sorted(FOUR), [(SHARED, 1, "Aino")])
