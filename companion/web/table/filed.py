"""A phone that saved its waiting games as a file may send them too, once it has a connection."""

from dataclasses import dataclass

import msgspec
from flask import abort
from sqlalchemy import exists, select

from companion.scoring.commands import CameByFile, Ticket
from companion.store.imports import ImportedGame
from companion.store.models import Game, GameRow
from companion.store.sheets import sheet_of
from companion.web.core.access import actor
from companion.web.core.transaction import db
from companion.web.table.step_forms import StepForm


@dataclass(frozen=True)
class _Filed:
    """The file's `scores`, row by row, and the `place` among them of a row that the entry adds."""

    scores: list[tuple[int, ...]]
    place: int | None = None


def came_by_file(
    game: Game, ticket: Ticket, form: StepForm, *, deleting: bool = False
) -> CameByFile | None:
    """If the posted entry is in a file that has been brought in."""
    if not form.filed.data or form.keep.raw_data:
        return None
    try:
        filed = msgspec.json.decode(form.filed.data.encode(), type=_Filed)
    except (msgspec.DecodeError, UnicodeError):
        abort(400)
    scores = [tuple(line.scores) for line in sheet_of(game).lines]
    has_file = (scores if deleting else scores[: len(filed.scores)]) == filed.scores
    if not (has_file and db().scalar(select(exists().where(ImportedGame.game_id == game.id)))):
        return None
    row = dict[int | None, GameRow](enumerate(game.live_rows)).get(filed.place)
    return CameByFile(actor(), ticket, row.id if row else None)
