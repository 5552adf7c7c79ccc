"""What the host said of a sheet stays with its import. Read otherwise, its games would double."""

from dataclasses import replace

from msgspec import Struct, convert, to_builtins
from sqlalchemy import select
from sqlalchemy.orm import Session

from companion.exchange.importing.as_read import as_read
from companion.exchange.importing.landmarks import Landmarks
from companion.exchange.importing.later_version import LaterVersion, Worksheets
from companion.exchange.record_file import looks_like_json
from companion.exchange.spreadsheets import Unreadable
from companion.exchange.spreadsheets.grid import read_grids
from companion.exchange.spreadsheets.overruling import OUT
from companion.exchange.spreadsheets.remarks import Remarks
from companion.store.columns import Record
from companion.store.database import Database
from companion.store.imports import Import
from companion.store.models import Club
from companion.store.steps import step
from companion.web.imports.answers import hints_of
from companion.web.imports.overrules import Overrules, key_of

_LATEST = 20
# Not the year or the date, which the sheet's new games don't share.
_OF_THE_WHOLE = ("game", "rules", "numbers", "dates", "restarts")


class Said(Struct):
    """`dated` has the sheet's own date, if any, for each game that the host gave another."""

    answers: Record
    worksheets: list[Landmarks]
    dated: dict[str, str]


def said_of(data: bytes, answers: Record) -> Said | None:
    """That the host took everything back is worth remembering too."""
    kept = {name: answers[name] for name in _OF_THE_WHOLE if answers.get(name)}
    if not (kept or "overruled" in answers) or looks_like_json(data):
        return None
    overrules = Overrules(answers)
    places = [place for _kind, _value, place, _more in overrules]
    worksheets = [
        Landmarks.of(grid, own)
        for index, grid in enumerate(read_grids(data, Remarks()))
        if (own := [place for place in places if place.worksheet == grid.name]) or index == 0
    ]
    kept["overruled"] = overrules.said
    return Said(kept, worksheets, _own_dates(data, kept))


def remember(database: Database, club_id: str, import_id: str, said: Said) -> None:
    with step(database, club_id) as db:
        if record := db.get(Import, import_id):
            record.added = record.added | {"said": to_builtins(said)}


def earlier_sheets(db: Session, club: Club) -> list[Said]:
    """The latest first."""
    said = Import.added["said"]
    latest = select(said).filter_by(club_id=club.id).where(said.as_string().is_not(None))
    found = db.scalars(latest.order_by(Import.at.desc()).limit(_LATEST))
    return [convert(each, Said, str_keys=True) for each in found]


def recall(earlier: list[Said], data: bytes) -> Record:
    """The answers for a later version of one of the sheets, moved to where their places are now."""
    if not earlier or looks_like_json(data):
        return {}
    try:
        worksheets = Worksheets(read_grids(data, Remarks()))
    except Unreadable:
        return {}
    for said in earlier:
        versions = ((marks.worksheet, worksheets.version_of(marks)) for marks in said.worksheets)
        if found := {name: later for name, later in versions if later}:
            return _moved(said, found, data)
    return {}


def _moved(said: Said, found: dict[str, LaterVersion], data: bytes) -> Record:
    """What the host has since put right in the sheet itself is read from there."""
    moved, dated = Overrules({}), {}
    for kind, value, old, more in Overrules(said.answers):
        later, is_left_out = found.get(old.worksheet), (kind, value) == ("roles", OUT)
        if later and (place := later.place_of(old, if_edited=not is_left_out)):
            moved.say(kind, value, place, *more)
            if kind == "days":
                dated[key_of(place, *more)] = said.dated.get(key_of(old, *more))
    answers = said.answers | {"overruled": moved.said}
    for key, date in _own_dates(data, answers).items():
        if date and date != dated[key]:
            del moved.said["days"][key]
    return answers


def _own_dates(data: bytes, answers: Record) -> dict[str, str]:
    hints = replace(hints_of(answers), asks=False, needs_dates=False)
    if not hints.days:
        return {}
    read = as_read(data, replace(hints, days={}))
    games = zip(read.keys, read.games, strict=True)
    return {key_of(*key): str(game.date or "") for key, game in games if key in hints.days}
