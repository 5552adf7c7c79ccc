"""Forms that were drawn before a backup was restored."""

from dataclasses import replace
from typing import Any

from flask import request
from wtforms import HiddenField

from companion.scoring.commands import Ticket
from companion.store.models import Game
from companion.web.core.forms import Form
from companion.web.core.replies import Problem
from companion.wording.language import _
from companion.wording.numbers import whole

# No club's era. A form keeps it, as the game may reach its version again before it is answered.
BYGONE = "bygone"


def restored_since(game: Game) -> bool:
    """Since the posted form was drawn. A file copied back by hand shows only in the version."""
    form = request.form.to_dict()
    seen = max(whole(form, name) or 0 for name in ("version", "seated"))
    return form.get("era", "") != game.club.era or seen > game.version


def dated(game: Game, ticket: Ticket) -> Ticket:
    return replace(ticket, era=BYGONE) if restored_since(game) else ticket


def restored_words() -> str:
    return _("The scores have been restored from a backup.")


class GameForm(Form):
    """Changes a game as its page showed it. It stays `restored` until someone has been told."""

    era = HiddenField()

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(**options)
        posted = self.is_submitted() and options.get("formdata", True) is not None
        self.restored = posted and restored_since(game)
        self._era = game.club.era
        self.era.data = BYGONE if self.restored else self._era

    def tell_restored(self, advice: str = "") -> None:
        advice = advice or _("Check this, and save again if it is still needed.")
        self.refuse(Problem(f"{restored_words()} {advice}"))
        self.era.data = self._era
