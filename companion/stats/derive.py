"""The rows that one game gives to the tables of results."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import permutations
from statistics import mode

from msgspec import Struct

from companion.engine.ruleset import Ruleset
from companion.engine.sheet import Sheet
from companion.stats.feats import claims, feats_of
from companion.stats.tallies import Tally, tally_hands
from companion.stats.variants import contest_of, variant_of
from companion.store.columns import Base, Record, Seats
from companion.store.results import Feat, GameResult, Meeting, PlayerCount, PlayerResult


class PlayedGame(Struct, frozen=True):
    """`seats` is who sits there last, and `seatings` who sat there for each line of the sheet."""

    id: str
    club_id: str
    night_id: str
    date: date
    position: int
    seats: Seats
    sheet: Sheet
    seatings: Sequence[Seats]


def credited_seats(sheet: Sheet, seatings: Sequence[Seats], now: Seats) -> Seats:
    """Whose game it is. A correction may have ended it before a seat changed hands."""
    return seatings[sheet.counted - 1] if sheet.over else now


def derive(game: PlayedGame, rows: defaultdict[type[Base], list[Record]]) -> None:
    """Adds the game's rows to those of each table."""
    sheet, ruleset = game.sheet, game.sheet.ruleset
    seats = credited_seats(sheet, game.seatings, game.seats)
    sides = [[seats[seat] for seat in side] for side in ruleset.sides]
    tallies, result = tally_hands(sheet, game.seatings), _result(game, seats, sides)
    what = {"game_id": game.id, "date": game.date, "kind": ruleset.name}
    contest = dict(what, club_id=game.club_id, position=game.position, contest=contest_of(ruleset))
    rows[GameResult].append(contest | result)

    variant = variant_of(_usual_rules(sheet))
    for player in {*filter(None, seats), *tallies}:
        tally, whose = tallies.get(player) or Tally(), dict(what, variant=variant, player_id=player)
        played = dict(whose, night_id=game.night_id, hands=tally.hands, points=tally.points)
        rows[PlayerResult].append(played)
        rows[PlayerCount] += [dict(whose, name=n, value=v) for n, v in tally.counts.items()]
    if sheet.over:
        rows[Meeting] += _meetings(what, sides, result["places"])
        signs = feats_of(ruleset.name)
        rows[Feat] += [
            dict(contest, name=name, rank=signs[name] * figure, holders=holders)
            for name, figure, holders in claims(sheet, sides, tallies)
        ]


def _usual_rules(sheet: Sheet) -> Ruleset:
    """Those that most hands were played by."""
    if not (sheet.changes_rules and sheet.played):
        return sheet.ruleset
    return mode(line.ruleset for line in sheet.lines if line.counted and line.number)


def _result(game: PlayedGame, credited: Seats, sides: list[Seats]) -> Record:
    sheet = game.sheet
    seatings = game.seatings[: sheet.counted]
    return {
        "night_id": game.night_id,
        "sides": sides,
        "totals": list(sheet.totals),
        "places": list(sheet.places),
        "over": sheet.over,
        "rated": sheet.over and seatings.count(credited) == len(seatings),
    }


def _meetings(what: Record, sides: list[Seats], places: Sequence[int]) -> Iterator[Record]:
    seated = [(player, side) for side, players in enumerate(sides) for player in players if player]
    for (player, side), (other, other_side) in permutations(seated, 2):
        mine, theirs, partners = places[side], places[other_side], side == other_side
        yield {
            **what,
            "player_id": player,
            "other_id": other,
            "partners": partners,
            "ahead": int(mine == 1 if partners else mine < theirs),
            "behind": int(mine > 1 if partners else mine > theirs),
        }
