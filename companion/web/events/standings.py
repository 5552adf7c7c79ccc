"""An event's standings, and at its end the podium and the recap."""

from flask import Blueprint

from companion.events.words import lead_words
from companion.web.events.columns import columns_of

blueprint = Blueprint("event_standings", __name__, url_prefix="/c/<club_id>/events/<event_id>")
blueprint.add_app_template_global(columns_of)
blueprint.add_app_template_global(lead_words)
