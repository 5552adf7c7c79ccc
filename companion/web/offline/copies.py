"""The copy of a club and its latest games that a phone keeps, to go on from without the server."""

from datetime import timedelta
from typing import Any

from flask import Blueprint, g, jsonify
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf
from sqlalchemy import exists, select
from sqlalchemy.orm import selectinload

from companion.club.attendance import regulars_of
from companion.club.house_rules import house_rules_of
from companion.club.links import Role
from companion.club.players import players_by_name
from companion.club.rule_notes import notes_by_rule
from companion.club.titles import club_title
from companion.store.columns import now
from companion.store.events import EventTable
from companion.store.models import Club, Game
from companion.web.core import phone
from companion.web.core.access import allowed
from companion.web.core.transaction import db
from companion.web.table.copy import copy_of
from companion.wording.language import language

blueprint = Blueprint("copies", __name__)

_GAMES = 8
_LATELY = timedelta(days=2)


@blueprint.get("/c/<club_id>/copy")
@allowed(Role.WATCH)
def club(club: Club) -> ResponseReturnValue:
    players, regulars = players_by_name(db(), club), regulars_of(db(), club)
    faces = {player.id: player.face for player in players}
    latest = (
        select(Game)
        .where(Game.club_id == club.id, Game.deleted.in_([False]))
        .where(Game.changed_at > now() - _LATELY)
        # Of a hall's many games, a phone keeps those that it has had open.
        .where(~exists().where(EventTable.game_id == Game.id))
        .order_by(Game.changed_at.desc())
        .options(selectinload(Game.rows))
    )
    notes = notes_by_rule(db(), club)
    kept: dict[str, Any] = {
        "id": club.id,
        "title": club_title(db(), club),
        "era": club.era,
        "csrf": generate_csrf(),
        "language": language.get(),
        "scorer": g.role >= Role.PLAYER,
        "me": phone.player_id(club),
        "players": [
            {"id": each.id, "name": each.name, "colour": each.colour}
            | {"retired": each.retired, "regular": each.id in regulars}
            for each in players
        ],
        "houseRules": [
            {"kind": each.kind, "name": each.name, "options": each.options}
            for each in house_rules_of(db(), club)
        ],
        "defaults": club.default_rules,
        "notes": {
            rule: [{"id": note.id, "date": str(note.date), "text": note.text} for note in agreed]
            for rule, agreed in notes.items()
        },
    }
    games = db().scalars(latest.limit(_GAMES))
    deleted = select(Game.id).where(
        Game.club_id == club.id, Game.deleted.in_([True]), Game.changed_at > now() - _LATELY
    )
    return jsonify(
        club=kept,
        games=[copy_of(game, faces) for game in games],
        deleted=db().scalars(deleted).all(),
    )
