"""What an import would do to a club, worked out without holding up its writers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.club.players import players_of
from companion.exchange.importing.choices import THE_REST, Choices
from companion.exchange.importing.files import Contents
from companion.exchange.importing.known import imported_games, standing_games, whole_games
from companion.exchange.importing.matching import Matches
from companion.exchange.importing.naming import answered_names, recalled_names
from companion.exchange.importing.near import claim_near
from companion.exchange.importing.outline import Known, Outline, table_key
from companion.exchange.importing.twins import Keep, Twin
from companion.exchange.record import GameRecord
from companion.store.imports import Import
from companion.store.models import Club, Game


@dataclass(frozen=True)
class Arrival:
    """A game of the file. `game_id` is the club's own, if it has the game or has `deleted` it.

    Where the two differ there is a `twin`, and what to `keep`, which may have to be `asked`.
    """

    game: GameRecord
    origin: str
    outline: Outline
    game_id: str | None = None
    deleted: bool = False
    twin: Twin | None = None
    keep: Keep | None = None
    asked: bool = False

    @property
    def more(self) -> int:
        """How many rows it adds to the end of the club's game."""
        return self.twin.more if self.twin and self.keep is Keep.LONGER else 0


@dataclass(frozen=True)
class Plan:
    """`earlier` holds the club's imports at the time, as another one would spoil the plan.

    The names in `choices` include those that the club remembers. `answered` has the new ones.
    """

    contents: Contents
    choices: Choices
    arrivals: tuple[Arrival, ...]
    earlier: frozenset[str]
    answered: Mapping[str, str]

    @cached_property
    def new(self) -> list[Arrival]:
        return [arrival for arrival in self.arrivals if arrival.game_id is None]

    @cached_property
    def continued(self) -> list[Arrival]:
        """The club's games that it changes."""
        return [each for each in self.arrivals if each.keep in (Keep.LONGER, Keep.FILE)]

    @cached_property
    def asked(self) -> list[Arrival]:
        return [arrival for arrival in self.arrivals if arrival.asked]

    @property
    def unanswered(self) -> list[Arrival]:
        return [arrival for arrival in self.asked if arrival.keep is None]


def plan_import(db: Session, club: Club, contents: Contents, choices: Choices) -> Plan:
    club_id, players = club.id, players_of(db, club)
    recalled = recalled_names(club, players, contents)
    answered = answered_names(contents, choices.names, recalled)
    choices = replace(choices, names={**recalled, **choices.names})
    games = [*contents.legal, *contents.deleted]
    arrivals = [_arrival(game, f"{contents.digest}:{n}") for n, game in enumerate(games)]
    written = [arrival.outline for arrival in arrivals]
    names: dict[str | None, str] = {player.id: player.name for player in players}
    matches, imported = Matches(), imported_games(db, club_id)
    to_compare = _claim_by_origin(db, club_id, arrivals, imported, matches)
    certain = set(matches.found)
    as_written = [known for _origin, known in imported]
    matches.claim_identical(written, as_written)
    if len(matches.found) < len(games):
        renamed = [_renamed(outline, choices) for outline in written]
        wanted = [outline for index, outline in enumerate(renamed) if index not in matches.found]
        filed = {known.game_id for known in as_written}
        standing = list(standing_games(db, club_id, names, wanted, matches.claimed, filed))
        matches.claim_identical(renamed, standing)
        identical = set(matches.found)
        matches.claim_similar(renamed, standing)
        matches.claim_similar(written, as_written[::-1])
        if choices.twins is not None:
            before = [replace(k, outline=_renamed(k.outline, choices)) for k in as_written]
            claim_near(matches, renamed, standing, before)
        to_compare |= {n for n in matches.found.keys() - identical if not matches.found[n].deleted}
    for index, known in matches.found.items():
        arrivals[index] = replace(arrivals[index], game_id=known.game_id, deleted=known.deleted)
    versions = defaultdict(list)
    for known in as_written:
        versions[known.game_id].append(known.outline)
    due = {
        game_id: index
        for index in to_compare
        if not _seen_before(arrivals[index], versions[game_id := matches.found[index].game_id])
    }
    for game in whole_games(db, list(due)):
        index = due[game.id]
        arrival, theirs = arrivals[index], choices.renamed(games[index])
        twin = Twin.of(game, names, theirs, arrival.origin, certain=index in certain)
        arrivals[index] = _compared(arrival, twin, versions[game.id], choices)
    earlier = frozenset(db.scalars(select(Import.id).where(Import.club_id == club_id)))
    return Plan(contents, choices, tuple(arrivals), earlier, answered)


def _renamed(outline: Outline, choices: Choices) -> Outline:
    if not choices.names:
        return outline
    return replace(outline, table=table_key(outline.table[0], choices.seated(outline.names)))


def _arrival(game: GameRecord, place: str) -> Arrival:
    outline = Outline.of(game.sheet, game.last_players, game.date)
    if game.id:
        return Arrival(game, game.id, outline.detailed(game.sheet))
    return Arrival(game, game.stored.id if game.stored else place, outline)


def _claim_by_origin(
    db: Session,
    club_id: str,
    arrivals: Sequence[Arrival],
    imported: Sequence[tuple[str, Known]],
    matches: Matches,
) -> set[int]:
    """The very same file again, or a game with its id. Returns those that may have news."""
    by_origin = {origin: known.game_id for origin, known in imported}
    games = select(Game.id, Game.kind, Game.seats, Game.version, Game.deleted)
    own = {game.id: game for game in db.execute(games.where(Game.club_id == club_id))}
    news = set()
    for index, arrival in enumerate(arrivals):
        theirs, origin = arrival.game, arrival.origin
        ours = own.get(by_origin.get(origin, origin))
        shape = theirs.sheet.ruleset.name, len(theirs.players)
        if ours is None or (ours.kind, len(ours.seats)) != shape:
            continue
        own_export = theirs.stored if origin not in by_origin else None
        if own_export and ours.deleted and not theirs.deleted:
            continue
        deleted = ours.deleted and not own_export
        if matches.claim(index, Known(ours.id, arrival.outline, deleted)):
            older = own_export and own_export.version <= ours.version
            if not (older or ours.deleted or theirs.deleted):
                news.add(index)
    return news


def _seen_before(arrival: Arrival, versions: Sequence[Outline]) -> bool:
    """A phone may have gone back to what it sent earlier, but a sheet is only an older copy."""
    outline = arrival.outline
    return outline in versions and (not arrival.game.id or versions[-1].begins_with(outline))


def _compared(
    arrival: Arrival, twin: Twin, versions: Sequence[Outline], choices: Choices
) -> Arrival:
    """`versions` are the game as earlier files had it, which tell whose change a difference is."""
    last, rows = versions[-1] if versions else None, len(twin.ours.sheet.lines)
    shortened = last is not None and last.begins_with(arrival.outline)
    grown = last is not None and arrival.outline.begins_with(last) and rows == len(last.hands)
    undone = arrival.game.id and shortened and rows > len(arrival.outline.hands)
    if twin.more and (twin.agree or grown):
        return replace(arrival, twin=twin, keep=Keep.LONGER)
    if (twin.agree or shortened) and not undone:
        return arrival
    keep = _answer(twin, choices.twins or {})
    game_id = None if keep is Keep.BOTH else arrival.game_id
    return replace(arrival, game_id=game_id, twin=twin, keep=keep, asked=True)


def _answer(twin: Twin, answers: Mapping[str, str]) -> Keep | None:
    answer = answers.get(twin.key) or answers.get(THE_REST)
    if answer == Keep.FILE and twin.key not in answers and not twin.has_news:
        return Keep.CLUB
    return next((keep for keep in twin.answers if keep == answer), None)
