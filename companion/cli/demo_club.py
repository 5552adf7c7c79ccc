"""A club's made-up past, and a game going on tonight."""

from calendar import THURSDAY
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import partial
from random import Random
from zoneinfo import ZoneInfo

from sqlalchemy.orm import Session

from companion.cli.demo_event import EVENT_GAMES, play_event
from companion.club.clubs import found_club
from companion.club.games import start_game
from companion.club.nights import evening_date
from companion.club.players import Roster
from companion.club.seasons import Term, keep_season
from companion.engine.rows import Row
from companion.engine.ruleset import Ruleset
from companion.engine.sheet import Sheet, score_sheet
from companion.events.event import System, systems_for
from companion.games.parts.demo import DemoTable, Regular
from companion.games.registry import GAMES, set_up
from companion.scoring.commands import Append
from companion.scoring.log import Actor
from companion.scoring.storing import carry_out
from companion.stats.results import catch_up
from companion.store.bulk import insert_many
from companion.store.columns import Base, Record, Seats, new_id
from companion.store.models import Club, Game, GameRow, Night

USUAL_GAMES = 160
_GAMES_FOR_AN_EVENT = 100

_REGULARS = (
    Regular("Aino", 1.22, 1.05, 1.0, 1.6),
    Regular("Eero", 0.92, 1.25, 1.35, 1.5),
    Regular("Liisa", 1.1, 0.9, 0.75, 1.4),
    Regular("Onni", 0.85, 0.95, 1.3, 1.3),
    Regular("Märta", 1.05, 1.2, 0.9, 1.0),
    Regular("Björn", 0.95, 0.8, 1.1, 0.8),
    Regular("Helmi", 1.15, 1.0, 0.7, 0.5),
    Regular("Väinö", 0.85, 0.85, 1.0, 0.3),
)
_PLACES = ("Aino's kitchen", "Eero's sauna cabin", "Liisa's veranda", "The village hall")
# The first Thursday of these months has a name.
_TITLES = {
    2: "Pancake night",
    3: "Eero's revenge",
    5: "Liisa's birthday",
    7: "Sauna and cards",
    8: "Crayfish party",
    10: "Power cut",
    12: "Little Christmas",
}
_NOTES = ("Onni brought cinnamon buns.", "A new deck at last.", "The cat sat on the score sheet.")
_SEASONS = {1: "Spring", 4: "Summer", 7: "Autumn", 10: "Winter"}
_GAME_LENGTH = timedelta(minutes=40)


@dataclass(frozen=True)
class Demo:
    """`game_ids` are in the order played, and the last is tonight's unfinished game."""

    club: Club
    game_ids: list[str]


@dataclass(frozen=True)
class _Table:
    ruleset: Ruleset
    play: DemoTable


def make_demo(db: Session, games: int = USUAL_GAMES, seed: int = 1) -> Demo:
    """A new club with exactly `games` games and fresh results. A seed always plays alike."""
    club = found_club(db, "The Thursday Club", "Europe/Helsinki")
    past = _Past(db, club, Random(seed))
    calendar = _calendar(evening_date(club), games - 1)
    for_pairs = [each for each in past.tables if System.MONRAD in systems_for(each.ruleset)]
    has_event = games >= _GAMES_FOR_AN_EVENT and bool(for_pairs)
    for index, (day, count) in enumerate(calendar):
        past.add_night(day, count - (has_event and index < EVENT_GAMES))
    db.flush()
    for model in (Night, Game, GameRow):
        insert_many(db, model, past.rows[model])
    game_ids = [game["id"] for game in past.rows[Game]]
    if has_event:
        # Between two nights, which in a club of the usual size makes it a Sunday.
        day = calendar[-3][0] + (calendar[-2][0] - calendar[-3][0]) // 2
        later = sum(count for _day, count in calendar[-2:])
        game_ids[-later:-later] = _hold_event(db, club, for_pairs[0], day, Random(seed))
    if games:
        game_ids.append(_start_tonight(db, club, past.random).id)
        _name_seasons(db, club, [night["date"] for night in past.rows[Night]])
    catch_up(db, club)
    return Demo(club, game_ids)


def _hold_event(db: Session, club: Club, table: _Table, day: date, random: Random) -> list[str]:
    start = datetime.combine(day, time(12), ZoneInfo(club.time_zone))
    play = partial(_play, random, table, most=200)
    return play_event(db, club, table.ruleset, _REGULARS, start, random.randrange(10**9), play)


def _name_seasons(db: Session, club: Club, nights: Sequence[date]) -> None:
    """Half a year each. The current one is months old, whatever the day, so it has standings."""
    today = evening_date(club)
    latest = (today.year * 12 + today.month - 3) // 3 * 3
    for start in range(latest, latest - 24, -6):
        first, after = (date(month // 12, month % 12 + 1, 1) for month in (start, start + 6))
        if start == latest or sum(first <= day < after for day in nights) > 8:
            name = f"{_SEASONS[first.month]} {first.year}"
            keep_season(db, club, Term(name, first, after - timedelta(days=1)))


def _tables() -> list[_Table]:
    """The most played first."""
    tables = (
        _Table(set_up(name, play.players, play.options), play)
        for name, game in GAMES.items()
        for play in game.demo
    )
    return sorted(tables, key=lambda table: -table.play.share)


def _calendar(today: date, games: int) -> list[tuple[date, int]]:
    """Up to a year of Thursdays. A bigger club plays longer, more often and for more years."""
    if games <= 0:
        return []
    nights = max(min((games + 2) // 3, 53), games // 6)
    apart = 7 if nights <= 260 else 2
    latest = today - timedelta(days=(today.weekday() - THURSDAY - 1) % 7 + 1)
    return [
        (latest - timedelta(days=apart * back), games // nights + (back < games % nights))
        for back in reversed(range(nights))
    ]


class _Past:
    """Gathers plain rows, as thousands of games would take minutes to save hand by hand."""

    def __init__(self, db: Session, club: Club, random: Random) -> None:
        roster = Roster(db, club)
        self.ids = {each: roster.enrol(each.name).id for each in _REGULARS}
        self.club, self.random, self.tables = club, random, _tables()
        self.rows: dict[type[Base], list[Record]] = defaultdict(list)

    def add_night(self, day: date, games: int) -> None:
        random = self.random
        keenest = sorted(_REGULARS, key=lambda each: -each.keenness * random.uniform(0.1, 1))
        present = keenest[: random.choice((4, 4, 5, 5, 6))]
        night: Record = {
            "id": new_id(),
            "club_id": self.club.id,
            "date": day,
            "title": _TITLES.get(day.month, "")
            if day.day <= 7 and day.weekday() == THURSDAY
            else "",
            "place": random.choice(_PLACES),
            "notes": random.choice(_NOTES) if random.random() < 0.15 else "",
            "present": [self.ids[each] for each in present],
        }
        self.rows[Night].append(night)
        tables = [table for table in self.tables if table.ruleset.players <= len(present)]
        shares = [table.play.share for table in tables]
        for position, table in enumerate(random.choices(tables, shares, k=games), 1):
            self._add_game(night, position, table, random.sample(present, table.ruleset.players))

    def _add_game(
        self, night: Record, position: int, table: _Table, seated: Sequence[Regular]
    ) -> None:
        abandoned = self.random.random() < 0.02
        sheet = _play(self.random, table, seated, 3 if abandoned else 200)
        seats: Seats = [self.ids[each] for each in seated]
        evening = datetime.combine(night["date"], time(18), ZoneInfo(self.club.time_zone))
        game_id = new_id()
        self.rows[Game].append(
            {
                "id": game_id,
                "club_id": self.club.id,
                "night_id": night["id"],
                "position": position,
                "kind": table.ruleset.name,
                "options": table.ruleset.options,
                "seats": seats,
                "version": len(sheet.lines),
                "set_aside": not sheet.over,
                "started_at": evening + _GAME_LENGTH * (position - 1),
                "changed_at": evening + _GAME_LENGTH * position,
            }
        )
        self.rows[GameRow] += (
            {
                "id": new_id(),
                "game_id": game_id,
                "position": index,
                "entry": line.row.entry.as_record(),
                "dealer": line.dealer,
                "seats": seats,
                "added_version": index + 1,
            }
            for index, line in enumerate(sheet.lines)
        )


def _play(random: Random, table: _Table, seated: Sequence[Regular], most: int) -> Sheet:
    sheet = score_sheet(table.ruleset)
    while not sheet.over and sheet.hands < most:
        sheet = sheet.add(Row(table.play.hand(random, sheet, seated), sheet.dealer))
    return sheet


def _start_tonight(db: Session, club: Club, random: Random) -> Game:
    table = _tables()[0]
    ruleset, seated = table.ruleset, _REGULARS[: table.ruleset.players]
    seats = Roster(db, club).seat([each.name for each in seated])
    game = start_game(db, club, Actor(), ruleset, seats)
    game.night.place, game.night.present = _PLACES[0], list(filter(None, seats))
    # Three hands can't reach the target, so the game is still on.
    for line in _play(random, table, seated, 3).lines:
        carry_out(db, game, Append(Actor(), line.row))
    return game
