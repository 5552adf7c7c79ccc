"""What a phone posts of a step that has waited on it: see `static/offline/changes.js`."""

from flask import request
from wtforms import HiddenField
from wtforms.validators import AnyOf

from companion.web.core.forms import Form
from companion.wording.numbers import whole

_DELETING = ("delete", "undo")


class StepForm(Form):
    """`keep` answers a question about it. `filed` tells of a saved file that it is also in."""

    keep = HiddenField()
    filed = HiddenField()


class MendForm(StepForm):
    """`record` is the row as in a game record, and `id` is for a new one.

    `row` is the row that it is about, which the phone sent under the key `of`, if at all.
    """

    how = HiddenField(validators=[AnyOf(("correct", "insert", "adjust", *_DELETING))])
    record = HiddenField()
    id = HiddenField()
    row = HiddenField()
    of = HiddenField()
    move_deals = HiddenField()

    @property
    def is_deleting(self) -> bool:
        return self.how.data in _DELETING

    @property
    def revision(self) -> int:
        return whole(request.form, "revision") or 0

    def insists(self, version: int) -> bool:
        """Whether someone has chosen it, having seen the game at that version."""
        return self.keep.data == "mine" and whole(request.form, "choice-version") == version

    def to_post_again(self, version: int) -> dict[str, object]:
        again = {name: request.form[name] for name in request.form.keys() - {"keep", "csrf_token"}}
        return {**again, "choice-version": version}
