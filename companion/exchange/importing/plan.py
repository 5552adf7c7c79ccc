"""What an import would do to a club, worked out without holding up its writers."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload, selectinload

from companion.exchange.importing.files import Contents
from companion.exchange.importing.matching import Known, Matches, Outline, Table, table_key
from companion.exchange.importing.twins import Keep, Twin
from companion.exchange.record import GameRecord, Players
from companion.store.bulk import chunks
from companion.store.imports import Import, ImportedGame
from companion.store.models import Game, Night, Player
from companion.store.sheets import sheet_of

_WHOLE = select(Game).options(selectinload(Game.rows), joinedload(Game.night))


@dataclass(frozen=True)
class Choices:
    """`names` gives the club's name for a name in the file, case-folded; blank makes a guest.

    `date` is for the games that have none. Without it they join tonight. `twins` holds what to
    keep of each twin, by its key. With None nobody is asked, and the club's games stay.
    """

    names: Mapping[str, str] = field(default_factory=dict)
    date: dt.date | None = None
    twins: Mapping[str, str] | None = None

    def seated(self, players: Sequence[str | None]) -> Players:
        return tuple((name and self.names.get(name.casefold(), name)) or None for name in players)

    def renamed(self, game: GameRecord) -> GameRecord:
        seatings = tuple(map(self.seated, game.seatings))
        return replace(game, players=self.seated(game.players), seatings=seatings)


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
    """`earlier` holds the club's imports at the time, as another one would spoil the plan."""

    contents: Contents
    choices: Choices
    arrivals: tuple[Arrival, ...]
    earlier: frozenset[str]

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


def plan_import(db: Session, club_id: str, contents: Contents, choices: Choices) -> Plan:
    games = [*contents.legal, *contents.deleted]
    arrivals = [_arrival(game, f"{contents.digest}:{n}") for n, game in enumerate(games)]
    written = [arrival.outline for arrival in arrivals]
    players = select(Player.id, Player.name).where(Player.club_id == club_id)
    names: dict[str | None, str] = dict(db.execute(players).all())
    matches, imported = Matches(), _imported(db, club_id)
    to_compare = _claim_by_origin(db, club_id, arrivals, imported, matches)
    certain = set(matches.found)
    as_written = [known for _origin, known in imported]
    matches.claim_identical(written, as_written)
    if len(matches.found) < len(games):
        renamed = [
            replace(outline, table=table_key(outline.table[0], choices.seated(game.last_players)))
            for outline, game in zip(written, games, strict=True)
        ]
        wanted = [outline for index, outline in enumerate(renamed) if index not in matches.found]
        standing = list(_standing(db, club_id, names, wanted, matches.claimed))
        matches.claim_identical(renamed, standing)
        identical = set(matches.found)
        matches.claim_similar(renamed, standing)
        matches.claim_similar(written, as_written[::-1])
        to_compare |= matches.found.keys() - identical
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
    for chunk in chunks(list(due)):
        for game in db.scalars(_WHOLE.where(Game.id.in_(chunk))):
            index = due[game.id]
            arrival, theirs = arrivals[index], choices.renamed(games[index])
            twin = Twin.of(game, names, theirs, arrival.origin, certain=index in certain)
            arrivals[index] = _compared(arrival, twin, versions[game.id], choices)
    earlier = frozenset(db.scalars(select(Import.id).where(Import.club_id == club_id)))
    return Plan(contents, choices, tuple(arrivals), earlier)


def _arrival(game: GameRecord, place: str) -> Arrival:
    outline = Outline.of(game.sheet, game.last_players, game.date)
    if game.id:
        return Arrival(game, game.id, outline.detailed(game.sheet))
    return Arrival(game, game.stored.id if game.stored else place, outline)


def _imported(db: Session, club_id: str) -> list[tuple[str, Known]]:
    """The earliest first."""
    marks = (
        select(ImportedGame.origin, ImportedGame.game_id, ImportedGame.written, Game.deleted)
        .join(Game, Game.id == ImportedGame.game_id)
        .join(Import, Import.id == ImportedGame.import_id)
        .where(Game.club_id == club_id)
        .order_by(Import.at)
    )
    return [
        (origin, Known(game_id, Outline.from_record(written), deleted))
        for origin, game_id, written, deleted in db.execute(marks)
    ]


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
    answer = (choices.twins or {}).get(twin.key)
    keep = next((keep for keep in twin.answers if keep == answer), None)
    game_id = None if keep is Keep.BOTH else arrival.game_id
    return replace(arrival, game_id=game_id, twin=twin, keep=keep, asked=True)


def _standing(
    db: Session,
    club_id: str,
    names: Mapping[str | None, str],
    wanted: Sequence[Outline],
    claimed: set[str],
) -> Iterator[Known]:
    """Scores only the games that had the right players on the right day."""
    dates: dict[Table, set[dt.date | None]] = {}
    for outline in wanted:
        dates.setdefault(outline.table, set()).add(outline.date)
    games = select(Game.id, Game.kind, Game.seats, Night.date).join(Night)
    ids = [
        game_id
        for game_id, kind, seats, date in db.execute(
            games.where(Game.club_id == club_id, ~Game.deleted)
        )
        if game_id not in claimed
        and dates.get(table_key(kind, map(names.get, seats)), set()) & {date, None}
    ]
    for chunk in chunks(ids):
        for game in db.scalars(_WHOLE.where(Game.id.in_(chunk))):
            outline = Outline.of(sheet_of(game), map(names.get, game.seats), game.night.date)
            yield Known(game.id, outline)
