import json
import re
import shutil
from contextlib import closing, suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.club import games, reseating
from companion.club.next_game import AlreadyPlaying, start_rematch
from companion.club.nights import night_on
from companion.club.players import Roster, players_of
from companion.club.seasons import Term, keep_season
from companion.engine.rows import Adjustment, Row, Written
from companion.engine.violation import Violation
from companion.exchange.importing.files import read_file
from companion.exchange.importing.storing import import_as_club
from companion.exchange.importing.undo import undo_import
from companion.exchange.spreadsheets import Unreadable
from companion.games.registry import set_up
from companion.limits import Refusal, clean_line, clean_paragraphs
from companion.scoring.commands import (
    Append,
    ChangeRules,
    ChooseDealer,
    Correct,
    Delete,
    Insert,
    Ticket,
    Undo,
)
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out, log_change
from companion.stats.results import update_statistics
from companion.store.columns import new_id
from companion.store.installation import open_installation
from companion.store.models import Club, HouseRules, RuleNote
from companion.store.sheets import ruleset_of
from tests.drivers import Venue, hearts
from tests.exchange.clubs import HANDS, bring, everything, exported, record, written

# All that may differ. A column added later is compared too, until the export carries it.
NOT_CARRIED = {"imports", "imported_games", "uploads", "upload_parts", "save_keys"} | {
    f"clubs.{role}_token" for role in ("host", "player", "watch")
}
TABLES = [
    ("hearts", 4, {"target": 30}),
    ("hearts", 3, {"target": 20, "on_target": "halves"}),
    ("hearts", 6, {"partners": True, "diamond": "jack"}),
    ("pidro", 4, {"target": 20}),
]
TEXT = st.text(max_size=8) | st.sampled_from(["=1+1", "Väinö", 'a"b;c,d', "x\ny"])
STEPS = ["hand"] * 6 + ["ruling", "adjust", "correct", "insert", "delete", "undo", "seat"]
STEPS += ["dealer", "bid", "rules", "rematch", "aside", "delete game"]
STEP = st.tuples(st.sampled_from(STEPS), st.integers(0, 500), TEXT)
GAME = st.tuples(st.sampled_from(TABLES), st.integers(1, 3), st.lists(STEP, max_size=12))


def some_hand(ruleset, n):
    seat = n % ruleset.players
    if ruleset.name == "pidro":
        return ruleset.read_hand({"bidder": seat, "bid": 6 + n % 9, "taken": n % 15, "trump": "H"})
    counts = [0] * ruleset.players
    counts[seat], counts[seat - 1] = n % 14, 13 - n % 14
    cards = dict.fromkeys(ruleset.rules.named_cards, n // 7 % ruleset.players)
    return ruleset.read_hand({"hearts": counts, "cards": cards})


def take_step(db, game, step, n, text):
    ruleset, who = ruleset_of(game), Actor(clean_line(text, 40), "A1B2")
    hand, points = Row(some_hand(ruleset, n), note=text), (n, *[0] * (len(ruleset.sides) - 1))
    row = game.live_rows[n % len(game.live_rows)] if game.live_rows else None
    match step:
        case "ruling" | "adjust":
            entry = Written(points) if step == "ruling" else Adjustment(points, n % 3)
            carry_out(db, game, Append(who, Row(entry, note="agreed")))
        case "correct" if row and row.dealer is not None:
            carry_out(db, game, Correct(who, row.id, row.revision, hand))
        case "insert" if row:
            carry_out(
                db, game, Insert(who, Ticket(f"key-{game.version}", game.version), hand, row.id)
            )
        case "delete" | "undo" if row:
            row = game.live_rows[-1] if step == "undo" else row
            carry_out(db, game, (Undo if step == "undo" else Delete)(who, row.id, row.revision))
        case "seat":
            reseating.take_over(db, game, who, n % ruleset.players, text)
        case "dealer":
            carry_out(db, game, ChooseDealer(who, n % ruleset.players))
        case "bid" if game.kind == "pidro":
            log_change(db, game, who, "bid", after=hand.entry.call.as_record())
            game.bid, game.bid_version = hand.entry.call.as_record(), game.version
        case "rules":
            carry_out(db, game, ChangeRules(who, {"target": 10 + n}, n % 3 == 0, new_id()))
        case "rematch":
            try:
                start_rematch(db, game, who)
            except AlreadyPlaying as playing:
                start_rematch(db, game, who, beside=playing.game_ids)
        case "aside":
            games.set_aside(db, game, who)
        case "delete game":
            games.mark_deleted(db, game, who, deleted=True)
        case _:
            carry_out(db, game, Append(who, hand))


def live_through(venue, history, texts):
    with venue.database.writing() as db:
        club = db.get(Club, venue.club_id)
        line, paragraphs = clean_line(texts[0], 40), clean_paragraphs("\n".join(texts), 500)
        club.name, club.default_rules = line, {"pidro": {"target": 52}}
        for (kind, size, options), day, steps in history:
            seats = Roster(db, club).seat([f"P{day}", None, "Åsa", "Eero", "Onni", "Zoë"][:size])
            night = night_on(db, club, date(2024, 3, day))
            ruleset = set_up(kind, size, options)
            game = games.start_game(db, club, Actor(), ruleset, seats, dealer=day - 1, night=night)
            night.title, night.place, night.notes = line, clean_line(texts[-1], 40), paragraphs
            night.present = [seats[0]]
            for step in steps:
                with suppress(Refusal, Violation):
                    take_step(db, game, *step)
        night_on(db, club, date(2023, 1, 1))
        Roster(db, club).enrol("Never played")
        players_of(db, club)[0].retired = True
        db.add(HouseRules(club_id=club.id, kind="hearts", name=line, options={"sun": True}))
        keep_season(db, club, Term(line or "Spring", date(2024, 1, 1), date(2024, 3, 2)))
        db.add(RuleNote(club_id=club.id, rule="pidro.two", date=date(2024, 1, 1), text=paragraphs))
    update_statistics(venue.database, venue.club_id)


def held(database, club_id):
    tables = everything(database, but=NOT_CARRIED)
    return {name: [row.replace(club_id, "") for row in each] for name, each in tables.items()}


@pytest.fixture(scope="module")
def another_database(tmp_path_factory, empty_database, share_compiled_sql):
    def opened():
        folder = tmp_path_factory.mktemp("data")
        shutil.copy(empty_database, folder)
        database = open_installation(folder).database
        share_compiled_sql(database)
        return database

    return opened


@settings(max_examples=30)
@given(st.lists(GAME, max_size=4), st.lists(TEXT, min_size=1, max_size=3))
def test_an_export_makes_the_same_club_in_an_empty_installation(another_database, history, texts):
    old, new = another_database(), another_database()
    with closing(old), closing(new):
        venue = Venue(old)
        live_through(venue, history, texts)
        file = exported(old, venue.club_id)
        club = import_as_club(new, read_file(file), "export.json").club
        update_statistics(new, club.id)
        assert held(new, club.id) == held(old, venue.club_id)
        assert exported(new, club.id) == file


@pytest.fixture
def lived_in(venue):
    steps = [(step, n, "x") for n, step in enumerate(STEPS[4:-1])]
    live_through(venue, [(TABLES[2], 1, steps), (TABLES[3], 2, steps)], ["Mökki"])
    return venue


def test_an_export_holds_no_link_and_no_secret(lived_in, installation):
    file = exported(lived_in.database, lived_in.club_id).decode()
    secrets = [link.rpartition("/")[2] for link in lived_in.links.values()]
    assert not any(secret in file for secret in [*secrets, installation.secret_key])


def test_an_export_comes_in_beside_its_original_under_new_ids(lived_in):
    file = exported(lived_in.database, lived_in.club_id)
    copy = import_as_club(lived_in.database, read_file(file), "").club
    again = exported(lived_in.database, copy.id)
    assert again != file
    assert re.sub(rb'"[0-9a-f]{16}"', b"", again) == re.sub(rb'"[0-9a-f]{16}"', b"", file)


def test_an_export_into_a_club_of_its_own_can_be_undone(lived_in):
    other = Venue(lived_in.database)
    before = everything(other.database, but={"clubs.created_at"})
    done = bring(other, exported(lived_in.database, lived_in.club_id))
    assert done.club.name == "Mökki"
    undo_import(other.database, other.club_id, done.import_id, Actor())
    assert everything(other.database, but={"clubs.created_at"}) == before


def test_a_games_export_tells_nothing_of_the_rest_of_the_club(lived_in):
    game_id = lived_in.start(players=["Saga", "Ilona", "Urho"])
    file = json.loads(exported(lived_in.database, lived_in.club_id, game_id=game_id))
    assert len(file["games"]) == len(file["club"]["nights"]) == 1
    assert "Never played" not in str(file)


def test_rules_and_flags_survive_in_an_export(venue):
    bring(venue, record(written(HANDS[0], rules={"diamond": "jack"})))
    (game,) = read_file(exported(venue.database, venue.club_id)).games
    assert (game.sheet.ruleset.options["diamond"], game.flags) == ("jack", 1)


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file["games"][0]["rows"].pop(),
        lambda file: file["games"][0]["stored"].update(next_dealer=9),
        lambda file: file["games"][0]["stored"].update(bid={"bidder": 0, "bid": 8}),
        lambda file: file["games"][0]["stored"].update(version=10**30),
        lambda file: file["games"][0]["stored"].update(started_at="0001-01-01T00:00:00+02:00"),
        lambda file: file["games"][0]["stored"]["log"][0].update(version=2),
    ],
)
def test_a_damaged_game_in_an_export_is_named(venue, damage):
    venue.start(rows=[hearts(3, 5, 2, 3, queen=2)])
    file = json.loads(exported(venue.database, venue.club_id))
    damage(file)
    ((number, fault),) = read_file(json.dumps(file).encode()).faults
    assert (number, "is damaged" in fault.message) == (1, True)


@pytest.mark.parametrize(
    ("bid", "fits"),
    [
        ({"bidder": 2, "bid": 14, "overcall": True}, True),
        ({"bidder": 2, "bid": 9, "overcall": True}, False),
        ({"bidder": 4, "bid": 9}, False),
        ({"bidder": 2}, False),
    ],
)
def test_a_waiting_bid_must_fit_the_table_under_some_dealer(venue, bid, fits):
    venue.start("pidro")
    file = json.loads(exported(venue.database, venue.club_id))
    file["games"][0]["stored"]["bid"] = bid
    assert bool(read_file(json.dumps(file).encode()).legal) == fits


@pytest.mark.parametrize(("counts", "fits"), [((13, 0, 0, 0), True), ((12, 0, 0, 0), False)])
def test_a_deleted_hand_must_fit_the_table_but_not_rules_that_can_change(venue, counts, fits):
    venue.start(rows=[hearts(3, 5, 2, 3, queen=2)])
    file = json.loads(exported(venue.database, venue.club_id))
    file["games"][0]["rows"].clear()
    row = hearts(*counts, queen=0) | {"sun": True, "players": ["Aino", "Eero", "Liisa", "Onni"]}
    file["games"][0]["stored"]["rows"][0].update(row=row, deleted_version=2)
    assert bool(read_file(json.dumps(file).encode()).legal) == fits


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file["games"].append(file["games"][0]),
        lambda file: file["club"]["players"][0].update(name="eero"),
        lambda file: file["club"]["nights"][0].update(id="../x"),
        lambda file: file["club"].update(name="\ud800"),
        lambda file: file["club"].update(deleted_games=[5]),
    ],
)
def test_a_damaged_club_in_an_export_is_refused(venue, damage):
    venue.start()
    file = json.loads(exported(venue.database, venue.club_id))
    damage(file)
    with pytest.raises(Unreadable, match="damaged"):
        read_file(json.dumps(file).encode())
