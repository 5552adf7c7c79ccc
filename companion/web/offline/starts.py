"""Taking in a game that a phone began without the server. Its hands follow by the usual way."""

import msgspec
from flask import Blueprint, abort, jsonify
from flask.typing import ResponseReturnValue
from wtforms import HiddenField

from companion.club.begun_offline import Begun, take_in
from companion.club.links import Role
from companion.store.models import Club
from companion.store.names import faces_by_id
from companion.web.core.access import actor, allowed, is_id
from companion.web.core.forms import Form
from companion.web.core.transaction import db
from companion.web.table.copy import copy_of

blueprint = Blueprint("starts", __name__)


class StartForm(Form):
    """`game` is a `Begun`, as JSON."""

    game = HiddenField()


@blueprint.post("/c/<club_id>/games")
@allowed(Role.PLAYER)
def start(club: Club) -> ResponseReturnValue:
    """Answers with the club's game, which has another id if the table had begun it there too."""
    try:
        begun = msgspec.json.decode((StartForm().game.data or "").encode(), type=Begun)
    except (msgspec.DecodeError, UnicodeError):
        abort(400)
    ids = [begun.id, begun.after, *(player.id for player in begun.players if player)]
    if not all(is_id(each) for each in ids if each is not None):
        abort(400)
    game = take_in(db(), club, actor(), begun)
    return jsonify(copy_of(game, faces_by_id(db(), game.seats)))
