"""What the desk's views share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Blueprint, flash, url_for
from flask.typing import ResponseReturnValue
from wtforms import Field

from companion.events import words
from companion.events.final import has_bronze_game
from companion.events.running.steps import EXTRA_MINUTES, Step, step_mark
from companion.limits import Refusal
from companion.store.events import ClubEvent
from companion.web.core.forms import Form
from companion.web.core.replies import see_other
from companion.web.core.transaction import db

_IN_TEMPLATES = {
    "EXTRA_MINUTES": EXTRA_MINUTES,
    "Step": Step,
    "has_bronze_game": has_bronze_game,
    "step_mark": step_mark,
    "words": words,
}


def desk_blueprint(name: str, module: str) -> Blueprint:
    blueprint = Blueprint(name, module, url_prefix="/c/<club_id>/events/<event_id>/desk")
    blueprint.context_processor(lambda: _IN_TEMPLATES)
    return blueprint


def url_in(event: ClubEvent, endpoint: str, **values: Any) -> str:
    return url_for(endpoint, club_id=event.club_id, event_id=event.id, **values)


@contextmanager
def attempt(form: Form, field: Field | None = None) -> Iterator[None]:
    """A refusal undoes the block, so that the page shows the event as it still is."""
    with form.refusing(field), db().begin_nested():
        yield


def gone(event: ClubEvent, refusal: Refusal) -> ResponseReturnValue:
    """For a page about a round or an entrant that has been taken away."""
    flash(str(refusal))
    return see_other(url_in(event, "desk.page"))
