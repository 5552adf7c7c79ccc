"""Each game's date, from what stands over it and from the file's other dates."""

import datetime as dt
from collections.abc import Iterator, Sequence

from companion.exchange.spreadsheets.cells.dates import (
    LEAP_YEAR,
    Told,
    date_in,
    days_later,
    told,
    year_in,
)
from companion.exchange.spreadsheets.cells.values import shortened
from companion.exchange.spreadsheets.layout.tables import Dated
from companion.exchange.spreadsheets.reading import Choice, DateOrder, Hints, Question
from companion.exchange.spreadsheets.remarks import Remarks
from companion.wording.formats import day
from companion.wording.language import _

# A date so many days before the one above it is in the next year. Under a year's heading, it
# takes a turn from autumn to spring.
_STEP_BACK, _OVER_NEW_YEAR = 31, 200
_FIRST_YEAR = 1950


def dates_of(dates: Sequence[Dated | None], hints: Hints, remarks: Remarks) -> list[dt.date | None]:
    """None for a game whose date is not known for sure."""
    written = list(dict.fromkeys(filter(None, dates)))
    order = _order(written, hints, remarks)
    tomorrow = dt.date.today() + dt.timedelta(1)
    found: dict[Dated | None, dt.date] = {}
    for dated, date in zip(written, _in_context(written, order, hints, tomorrow), strict=True):
        words = {"text": shortened(dated.text)}
        if date and date > tomorrow:
            remarks.warn(_("“%(text)s” is in the future, and was left out.") % words, dated.place)
        elif date:
            found[dated] = date
            spelt = date_in(dated.text)
            if not spelt or not any(map(str.isdigit, spelt.text)):
                remarks.tell(_("“%(text)s” is read as %(date)s.") % (words | {"date": day(date)}))
        elif told(dated.text) is Told.DAY and hints.asks and hints.year is None:
            raise _which_year(dated)
        else:
            remarks.warn(_("“%(text)s” is not a full date, and was left out.") % words, dated.place)
    return [found.get(dated) for dated in dates]


def _which_year(dated: Dated) -> Question:
    """Only those in which the day has come are offered."""
    today, written = dt.date.today(), date_in(dated.text, dt.date.today().year)
    is_past = written and min(filter(None, (written.day_first, written.month_first))) <= today
    years = range(today.year if is_past else today.year - 1, _FIRST_YEAR - 1, -1)
    choices = *(Choice(str(n), str(n)) for n in years), Choice("0", _("I don't know"))
    cause = _("Which year is “%(text)s” in?") % {"text": shortened(dated.text)}
    return Question(cause, dated.place, "year", choices)


def _in_context(
    written: Sequence[Dated], order: DateOrder, hints: Hints, latest: dt.date
) -> Iterator[dt.date | None]:
    """A missing year is that of the heading or the date above, or else of the first one below."""

    def read(dated: Dated, year: int | None) -> dt.date | None:
        both = date_in(dated.text, year) or (None, None, None)
        return (both[1] or both[2]) if order == "day_first" else (both[2] or both[1])

    whole = [date for dated in written if (date := read(dated, None))]
    way = -1 if whole and whole[-1] < whole[0] else 1
    above, year, step = None, hints.year or None, _OVER_NEW_YEAR
    for dated in written:
        if heading := year_in(dated.text) or dated.year:
            above, year, step = None, heading, _OVER_NEW_YEAR
        date, days = read(dated, year), days_later(dated.text)
        if days is None:
            date = None
        elif days and (start := date or above):
            date = start + dt.timedelta(days)
        elif told(dated.text) is Told.ALL:
            step = _STEP_BACK
        elif date and above and (above - date).days * way > step:
            moved = read(dated, date.year + way)
            date = moved if moved and moved <= latest else date
        elif not year and whole and (date := read(dated, whole[0].year)):
            too_late = (date - whole[0]).days * way > _STEP_BACK
            yield read(dated, date.year - way * too_late)
            continue
        above, year = date or above, date.year if date else year
        yield date


def _order(written: Sequence[Dated], hints: Hints, remarks: Remarks) -> DateOrder:
    """One date that can be read only one way settles the rest."""
    shown: set[DateOrder] = set()
    doubt = None
    for dated in written:
        if not (date := date_in(dated.text, dated.year or LEAP_YEAR)):
            continue
        text, day_first, month_first = date
        if not (day_first and month_first):
            shown.add("day_first" if day_first else "month_first")
        elif day_first != month_first and not doubt:
            cause = _("The date %(text)s could have the day or the month first.") % {"text": text}
            style = "long" if told(dated.text) is Told.ALL else "d MMMM"
            choices = (
                Choice("day_first", day(day_first, style)),
                Choice("month_first", day(month_first, style)),
            )
            doubt = Question(cause, dated.place, "dates", choices)
    if doubt and len(shown) != 1 and not hints.dates:
        if hints.needs_dates:
            raise doubt
        remarks.warn(doubt.cause, doubt.place)
    order = hints.dates or ("month_first" if shown == {"month_first"} else "day_first")
    if order == "month_first" and (doubt or shown):
        remarks.tell(_("Dates have the month first."))
    elif doubt or shown:
        remarks.tell(_("Dates have the day first."))
    return order
