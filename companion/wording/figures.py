"""Statistics as each language writes them."""

from datetime import date

from babel import dates, numbers

from companion.wording.formats import day, locale
from companion.wording.language import _


def percent(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%.

    >>> percent(1, 8), percent(1, 900), percent(899, 900), percent(0, 0)
    ('13%', '1%', '99%', '–')
    """
    if not whole:
        return "–"
    rounded = (200 * part + whole) // (2 * whole)
    shown = min(max(rounded, 1), 99) if 0 < part < whole else rounded
    return numbers.format_percent(shown / 100, locale=locale())


def tenths(value: float) -> str:
    """
    >>> tenths(-2.25), tenths(-0.01), tenths(4)
    ('−2.3', '0.0', '4.0')
    """
    rounded = int(abs(value) * 10 + 0.5 + 1e-9) / 10
    sign = "−" if value < 0 and rounded else ""
    return sign + numbers.format_decimal(rounded, "0.0", locale=locale())


def tenths_if_any(value: float) -> str:
    """
    >>> tenths_if_any(4.02), tenths_if_any(3.75)
    ('4', '3.8')
    """
    return str(round(value)) if tenths(value) == tenths(round(value)) else tenths(value)


def day_and_month(value: date) -> str:
    return dates.format_skeleton("MMMd" if locale() == "en_GB" else "Md", value, locale=locale())


def month_and_year(value: date) -> str:
    written = dates.format_date(value, "LLLL y", locale())
    return written[0].upper() + written[1:]


def weekday(value: date) -> str:
    return dates.format_date(value, "ccc", locale())


def axis_date(value: date, days_shown: int) -> str:
    if days_shown <= 180:
        return day_and_month(value)
    return dates.format_skeleton("yMMM", value, locale=locale())


def date_span(first: date, last: date) -> str:
    """
    >>> date_span(date(2026, 9, 1), date(2026, 12, 31))
    '1 Sept 2026 – 31 Dec 2026'
    """
    if first == last:
        return day(last, "medium")
    return f"{day(first, 'medium')} – {day(last, 'medium')}"


def month_span(first: date, last: date) -> str:
    """
    >>> month_span(date(2026, 9, 1), date(2026, 12, 31))
    'September–December 2026'
    """
    if first.year != last.year:
        return f"{first.year}–{last.year}"
    if (first.month, last.month) == (1, 12):
        return str(last.year)
    months = dict.fromkeys(dates.format_date(each, "LLLL", locale()) for each in (first, last))
    written = f"{'–'.join(months)} {last.year}"
    return written[0].upper() + written[1:]


def period_title(first: date, last: date) -> str:
    ends = {"first": day(first, "medium"), "last": day(last, "medium")}
    if first == date.min:
        return _("All time") if last == date.max else _("Up to %(last)s") % ends
    if last == date.max:
        return _("From %(first)s") % ends
    if (first, last) == (date(first.year, 1, 1), date(first.year, 12, 31)):
        return str(first.year)
    return date_span(first, last)
