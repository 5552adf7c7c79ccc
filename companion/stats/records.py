"""The club's records. Whoever set one first keeps it until it is beaten."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, case, func, select, union_all
from sqlalchemy.orm import Session

from companion.engine.ruleset import Ruleset
from companion.stats.careers import SETTLED_AFTER, rating_of
from companion.stats.feats import BY_A_SIDE, feats_of
from companion.stats.scope import Scope
from companion.stats.variants import rules_behind
from companion.store.columns import Seats
from companion.store.models import Player
from companion.store.results import Career, Feat, GameResult


@dataclass(frozen=True)
class Contest:
    """The finished games whose totals can be compared."""

    key: str
    ruleset: Ruleset
    games: int


@dataclass(frozen=True)
class ClubRecord:
    name: str
    figure: int
    holders: Seats
    date: date
    game_id: str

    def holding_sides(self, ruleset: Ruleset) -> list[Seats]:
        """Partners are together in a record that they set as a pair, and else each is alone."""
        size = len(ruleset.sides[0]) if self.name in BY_A_SIDE else 1
        return [self.holders[start : start + size] for start in range(0, len(self.holders), size)]


def contests_of(
    db: Session, club_id: str, kind: str, first: date = date.min, last: date = date.max
) -> list[Contest]:
    """The most played first."""
    played = (
        select(GameResult.contest, func.count())
        .where(GameResult.club_id == club_id, GameResult.kind == kind, GameResult.over)
        .where(GameResult.date.between(first, last))
        .group_by(GameResult.contest)
        .order_by(func.count().desc(), GameResult.contest)
    )
    return [Contest(key, rules_behind(kind, key), games) for key, games in db.execute(played)]


def game_records(
    db: Session,
    club_id: str,
    kind: str,
    contest: str,
    first: date = date.min,
    last: date = date.max,
) -> list[ClubRecord]:
    feats = feats_of(kind)
    claims = (
        select(Feat.name, Feat.rank, Feat.holders, Feat.date, Feat.game_id)
        .where(Feat.club_id == club_id, Feat.kind == kind, Feat.contest == contest)
        .where(Feat.date.between(first, last))
        .order_by(Feat.rank, Feat.date, Feat.position, Feat.game_id)
        .limit(1)
    )
    best = union_all(*(claims.where(Feat.name == name).subquery().select() for name in feats))
    held = {
        name: ClubRecord(name, feats[name] * rank, holders, day, game_id)
        for name, rank, holders, day, game_id in db.execute(best)
    }
    if "shortest" in held and held["shortest"].figure == held["longest"].figure:
        del held["shortest"], held["longest"]
    return [held[name] for name in feats if name in held]


def career_records(db: Session, club_id: str, kind: str) -> list[ClubRecord]:
    """The records that take many games to set, under any rules."""
    players = select(Player.id).where(Player.club_id == club_id)
    runs = case((Career.streak > 1, Career.streak))
    skills = case((Career.rated >= SETTLED_AFTER, Career.mu))
    peaks = (
        select(Career.player_id, func.max(runs), func.max(skills))
        .where(Career.player_id.in_(players), Career.kind == kind)
        .group_by(Career.player_id)
    )
    rows = db.execute(peaks).all()
    records = []
    if longest := {player: run for player, run, _ in rows if run is not None}:
        set_by = _first_at_peak(db, kind, runs, longest)
        records.append(ClubRecord("streak", max(longest.values()), *set_by))
    if highest := {player: skill for player, _, skill in rows if skill is not None}:
        set_by = _first_at_peak(db, kind, skills, highest)
        records.append(ClubRecord("rating", rating_of(max(highest.values())), *set_by))
    return records


def period_records(db: Session, scope: Scope) -> list[ClubRecord]:
    """Those of `career_records` that a period's own games can set, which a rating is not."""
    players = select(Player.id).where(Player.club_id == scope.club_id)
    played = func.row_number().over(partition_by=Career.player_id, order_by=Career.games)
    run = case((Career.streak < played, Career.streak), else_=played).label("run")
    runs = (
        select(Career.player_id, Career.date, Career.game_id, run)
        .where(Career.player_id.in_(players), Career.kind == scope.kind)
        .where(Career.date.between(scope.first, scope.last))
        .subquery()
    )
    longest = (
        select(runs)
        .join(GameResult, GameResult.game_id == runs.c.game_id)
        .where(runs.c.run > 1)
        .order_by(runs.c.run.desc(), runs.c.date, GameResult.position, runs.c.game_id)
    )
    if not (rows := db.execute(longest).all()):
        return []
    _, day, game_id, wins = rows[0]
    holders: Seats = [*sorted(row.player_id for row in rows if row[2:] == (game_id, wins))]
    return [ClubRecord("streak", wins, holders, day, game_id)]


def may_hold_a_career_record(db: Session, club_id: str, kind: str, run: int, skill: float) -> bool:
    """Far quicker than finding the records, as a better figure mostly turns up at once."""
    players = select(Player.id).where(Player.club_id == club_id)
    anyone = select(Career.player_id).where(Career.player_id.in_(players), Career.kind == kind)
    better = (Career.streak > run, (Career.rated >= SETTLED_AFTER) & (Career.mu > skill))
    return not all(db.scalar(anyone.where(each).limit(1)) for each in better)


def _first_at_peak(
    db: Session, kind: str, figure: ColumnElement[Any], peaks: Mapping[str, float]
) -> tuple[Seats, date, str]:
    """Who reached the highest peak in the first game that anyone did."""
    highest = max(peaks.values())
    level = [player for player, peak in peaks.items() if peak == highest]
    reached = (
        select(Career.player_id, Career.date, Career.game_id)
        .join(GameResult, GameResult.game_id == Career.game_id)
        .where(Career.player_id.in_(level), Career.kind == kind, figure >= highest)
        .order_by(Career.date, GameResult.position, Career.game_id, Career.player_id)
    )
    rows = db.execute(reached).all()
    _, day, game_id = rows[0]
    return [row.player_id for row in rows if row.game_id == game_id], day, game_id
