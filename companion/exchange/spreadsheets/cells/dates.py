"""Dates in the usual spellings, whole or in part, alone in a cell or somewhere in a title."""

import datetime as dt
import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from companion.exchange.spreadsheets.cells import REMEMBERED

_MONTH_NAMES = """january,januari,tammikuuta february,februari,helmikuuta march,mars,maaliskuuta
    april,huhtikuuta may,maj,toukokuuta june,juni,kesäkuuta july,juli,heinäkuuta
    august,augusti,elokuuta september,syyskuuta october,oktober,lokakuuta november,marraskuuta
    december,joulukuuta"""
# The earlier month keeps an abbreviation that two share: "mar" is not "marraskuuta".
_MONTHS = {
    name[:length]: number
    for number, names in reversed(list(enumerate(_MONTH_NAMES.split(), 1)))
    for name in names.split(",")
    for length in range(3, len(name) + 1)
}
# The month and the day, and for one that moves, the weekday that it falls on from then on.
_FEASTS: dict[str, tuple[int, ...]] = {
    "juhannuspäivä|midsommardagen": (6, 20, 5),
    "juhannus(?:aatto)?|juhannuksena|midsommar(?:afton)?|midsummer": (6, 19, 4),
    "joulupäivä|juldagen|christmas(?! eve)": (12, 25),
    "joulu(?:na|aatto)?|julafton|julen|christmas eve": (12, 24),
    "tapaninpäivä|annandag jul|boxing day": (12, 26),
    "uudenvuodenaatto|nyårsafton|new year.?s eve": (12, 31),
    "vappuaatto|valborg": (4, 30),
    "vappu(?:na|päivä)|vappu(?= [-'’]?\\d)|första maj": (5, 1),
    "itsenäisyyspäivä|självständighetsdagen": (12, 6),
}
# Days after the date above, or None where the words don't tell how many.
_RELATIVE = {
    "(?:the )?(?:next day|day after)|seuraava(?:na)? päivä|nästa dag|dagen (?:efter|därpå)": 1,
    "a week later|viikkoa myöhemmin|en vecka senare": 7,
    r"eili|eilen|(?:seuraavana )?aamu[ln]|i ?går|på morgonen|yesterday|last night|day before"
    r"|(?:next|last|nästa|förra) (?:week|morning|veckan?|morgon)|(?:ensi|viime) viikolla": None,
}
_VAGUE = re.compile(
    r"\b(?:pääsiäi\w+|påsk(?:en)?|easter|uusi ?vuosi|nyår|new year|jul|kevät|kesä|syksy|talvi"
    r"|(?:vår|sommar|höst|vinter)(?:e?n)?|spring|summer|autumn|winter|\w{4,}(?:loma|lovet)"
    rf"|(?:{'|'.join(re.findall(r'[a-zä]+kuu', _MONTH_NAMES))})(?:ssa|n)?"
    r"|(?:vko|viikko|vecka|week) \d+"
    r"|(?:maanan|tiis|tors|perjan|lauan|sunnun)tai(?:na)?|keskiviikko(?:na)?"
    r"|(?:mån|tis|ons|tors|fre|lör|sön)dag|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
    r"|^(?:ma|ti|ke|to|pe|la|su|fre|lör|sön|fri|sat|sun)(?: \d\d?)?\.?$"
    rf"|^(?:{'|'.join(_RELATIVE)})",
    re.I,
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|:?[ae]|\.)?"
_NAME = r"(?P<name>[^\W\d_]{3,12})\.?"
_YEAR = r"(?P<year>(?:19|20)\d\d|\d\d)"
_SPELLINGS = [
    re.compile(rf"(?<!\d){pattern}(?!\d|:\d)", re.I)
    for pattern in (
        r"(?P<year>(?:19|20)\d\d)(?P<mark>[-/._–])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        rf"(?P<first>\d\d?)(?P<mark>[-/._–]) ?(?P<second>\d\d?)(?P=mark) ?{_YEAR}(?![.:]\d\d\b)",
        rf"{_DAY}[ -]?(?:of |päivä(?:nä)? )?{_NAME}[ ,'’-]{{0,2}}{_YEAR}",
        rf"{_NAME}[ -]{_DAY}[ ,'’-]{{1,2}}{_YEAR}",
        r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
        # The year of these is elsewhere, if anywhere.
        r"(?<![./])(?P<first>\d\d?)(?P<mark>[./])(?P<second>\d\d?)(?![./]\d)\.?",
        rf"{_DAY} ?(?:of |päivä(?:nä)? )?{_NAME}",
        rf"{_NAME} {_DAY}",
    )
]
_ANY_YEAR = re.compile(r"(?<![\d,])((?:19|20)\d\d)(?!\d)|(?:(?<=[\d. ])[-–]|['’])(\d\d)(?![\d./])")
_CLOCK = re.compile(r"\b(?:klo|kl|at)\.? ?\d\d?(?:[.:]\d\d)?|(?<![\d.])\d\d?(?::\d\d){1,2}", re.I)
_WEEKDAY_AND_TIME = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun|ma|ti|ke|to|pe|la|su|må|on|fr|lö|sö)\w*[., ]*(?:den )?)?"
    r"@(?: ?[-–'’ ]\d{2,4})?(?:[T ,]+(?:klo? )?\d\d?[:.]\d\d.*|[.:])?",
    re.I,
)
_SERIALS = range(20_000, 80_000)
_SERIAL_ZERO = dt.date(1899, 12, 30)
LEAP_YEAR = 2000


class WrittenDate(NamedTuple):
    """Both readings are the same date unless day and month could be either way round."""

    text: str
    day_first: dt.date | None
    month_first: dt.date | None


class Told(IntEnum):
    """How much of a date a text tells. "Summer 2024" is VAGUE."""

    NOTHING, VAGUE, DAY, ALL = range(4)


@lru_cache(maxsize=REMEMBERED)
def date_in(text: str, year: int | None = None) -> WrittenDate | None:
    """`year` is for a text that names none."""
    text = _CLOCK.sub(" ", text[:200])
    year = year_in(text) or year
    for spelling in _SPELLINGS:
        for match in spelling.finditer(text):
            written = _read(match, year)
            if written.day_first or written.month_first:
                return written
    for names, (month, day, *weekday) in _FEASTS.items():
        if year and (feast := re.search(rf"\b(?:{names})\b", text, re.I)):
            date = dt.date(year, month, day)
            date += dt.timedelta((weekday[0] - date.weekday()) % 7 if weekday else 0)
            return WrittenDate(feast[0], date, date)
    return None


def year_in(text: str) -> int | None:
    """A year of two digits counts only after a day or a season, as "Aino -10" is a score."""
    for match in _ANY_YEAR.finditer(text[:200]):
        before = text[: match.start()]
        if match[1] or date_in(before, LEAP_YEAR) or _VAGUE.search(before):
            return _full(int(match[1] or match[2]))
    return None


@lru_cache(maxsize=REMEMBERED)
def told(text: str) -> Told:
    if date_in(text, LEAP_YEAR):
        return Told.ALL if date_in(text) else Told.DAY
    return Told.VAGUE if year_in(text) or _VAGUE.search(text[:200]) else Told.NOTHING


def is_relative(text: str) -> bool:
    return any(re.match(words, text, re.I) for words in _RELATIVE)


def days_later(text: str) -> int | None:
    """Of "Next day" or "The day after Christmas", but not of one that spells out its date."""
    if (spelt := date_in(text, LEAP_YEAR)) and any(map(str.isdigit, spelt.text)):
        return 0
    return next((days for words, days in _RELATIVE.items() if re.match(words, text, re.I)), 0)


def is_date(text: str) -> bool:
    """Whether it is nothing else. Without its last dot, 6.5 is a figure."""
    written = None if re.fullmatch(r"\d+\.\d+|\D*", text) else date_in(text, LEAP_YEAR)
    return bool(written and _WEEKDAY_AND_TIME.fullmatch(text.replace(written.text, "@")))


def without_dates(text: str) -> str:
    written = date_in(text, LEAP_YEAR)
    rest = _CLOCK.sub(" ", text.replace(written.text, " ", 1) if written else text)
    return _ANY_YEAR.sub(" ", rest, count=2) if told(text) else rest


def under_heading(text: str) -> str:
    """In a column of dates, a number may be the day as a spreadsheet counts it."""
    if (match := re.fullmatch(r"([0-9]{5})(?:[.,][0-9]+)?", text)) and int(match[1]) in _SERIALS:
        return str(_SERIAL_ZERO + dt.timedelta(int(match[1])))
    return text


def day_key(text: str) -> str:
    """The same for any spelling of one day, and empty for a time of day."""
    if written := date_in(under_heading(text), LEAP_YEAR):
        return str(written.day_first or written.month_first)
    return _CLOCK.sub("", text).strip().casefold() if re.search(r"[^\W_]", text) else ""


def _read(match: re.Match[str], year: int | None) -> WrittenDate:
    parts = match.groupdict()
    year = _full(int(parts["year"])) if "year" in parts else year or 0
    if "first" not in parts:
        month = int(parts["month"]) if "month" in parts else _MONTHS.get(parts["name"].lower(), 0)
        date = _date(year, month, int(parts["day"]))
        return WrittenDate(match[0], date, date)
    first, second = int(parts["first"]), int(parts["second"])
    day_first, month_first = _date(year, second, first), _date(year, first, second)
    if parts["mark"] == "." and (day_first or "year" not in parts):
        month_first = day_first
    return WrittenDate(match[0], day_first, month_first)


def _full(year: int) -> int:
    return year if year >= 100 else year + (2000 if year < 50 else 1900)


def _date(year: int, month: int, day_of_month: int) -> dt.date | None:
    try:
        return dt.date(year, month, day_of_month)
    except ValueError:
        return None
