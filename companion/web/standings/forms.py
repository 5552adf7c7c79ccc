"""The form that picks the game and the period of a page of statistics."""

import re
from datetime import date

from wtforms import HiddenField

from companion.limits import TITLE_LENGTH, Refusal, clean_line
from companion.web.core.fields import Typed
from companion.web.nights.forms import PeriodForm
from companion.wording.language import _


class ScopeForm(PeriodForm):
    """A `year` comes by a link, and overrides the dates."""

    game = HiddenField()
    year = Typed()
    season = Typed()

    def read_period(self) -> tuple[date, date] | None:
        """None if a date is refused. A year has no control, so a bad one raises a Refusal."""
        if not (year := self.year.data):
            return self.period if self.validate() else None
        if not re.fullmatch("[0-9]{1,4}", year) or not int(year):
            raise Refusal(
                _("“%(text)s” is not a year.") % {"text": clean_line(year[:20], TITLE_LENGTH)}
            )
        return date(int(year), 1, 1), date(int(year), 12, 31)
