"""A guess at a club's next season, to fill the form with."""

import re
from calendar import monthrange
from collections.abc import Sequence
from datetime import date, timedelta

from companion.club.seasons import Term
from companion.wording.figures import month_span

_DAY = timedelta(days=1)
_YEARS_IN_A_NAME = re.compile(r"\b((?:19|20|21)\d\d)(?:([-–/])(\d\d))?\b")


def next_season(terms: Sequence[Term], today: date) -> Term:
    """One as long as the latest and straight after it, unless last year's is due again by then."""
    if not terms:
        return Term(str(today.year), date(today.year, 1, 1), date(today.year, 12, 31))
    in_order = sorted(terms, key=lambda term: term.first_day)
    following = _following(in_order[-1])
    again = (each for each in map(_a_year_on, in_order) if each.first_day >= following.first_day)
    due = next(again, None)
    if due is None or not due.overlaps(following):
        return following
    if any(term.name == due.name for term in terms):
        return due._replace(name=month_span(due.first_day, due.last_day))
    return due


def _following(term: Term) -> Term:
    began, first = term.first_day, term.last_day + _DAY
    if began.day == first.day:
        months = (first.year - began.year) * 12 + first.month - began.month
        last = _months_on(first, months) - _DAY
    else:
        last = first + (term.last_day - began)
    return Term(month_span(first, last), first, last)


def _a_year_on(term: Term) -> Term:
    def later(years: re.Match[str]) -> str:
        second = f"{years[2]}{(int(years[3]) + 1) % 100:02}" if years[3] else ""
        return f"{int(years[1]) + 1}{second}"

    last = _months_on(term.last_day + _DAY, 12) - _DAY
    first = min(_months_on(term.first_day, 12), last)
    return Term(_YEARS_IN_A_NAME.sub(later, term.name), first, last)


def _months_on(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
