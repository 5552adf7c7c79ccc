"""The form that names a season."""

from companion.club.seasons import Term
from companion.limits import NAME_LENGTH
from companion.web.core.fields import DAY_REQUIRED, Day, Line
from companion.web.core.forms import EditForm


class SeasonForm(EditForm):
    name = Line(NAME_LENGTH, render_kw={"required": True})
    first_day = Day(validators=[DAY_REQUIRED])
    last_day = Day(validators=[DAY_REQUIRED])

    @property
    def term(self) -> Term:
        return Term(self.name.data, self.first_day.data, self.last_day.data)
