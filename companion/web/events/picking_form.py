"""The answer to "Who are you?"."""

from wtforms import HiddenField

from companion.web.core.forms import Form


class EntrantForm(Form):
    entrant = HiddenField()
