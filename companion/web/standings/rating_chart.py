"""The curve of one player's rating, or of several, and a season's race for wins."""

from collections.abc import Mapping, Sequence
from datetime import date

from markupsafe import Markup

from companion.stats.careers import rating_of
from companion.stats.curves import rating_curves, win_curves
from companion.stats.scope import Scope
from companion.stats.standings import Standing
from companion.web.charts.layout import line_chart
from companion.web.charts.lines import Chart, Point, Series, round_values
from companion.web.core.transaction import db
from companion.wording.faces import Face, told_apart
from companion.wording.figures import axis_date
from companion.wording.formats import number
from companion.wording.language import _, ngettext

# Over fewer nights than this, the curve goes game by game.
_NIGHTS_FOR_DATES = 4
# Games so far, the date and the figure.
_Curve = Sequence[tuple[int, date, int]]


def rating_chart(
    scope: Scope, standings: Sequence[Standing], faces: Mapping[str, Face]
) -> Markup | None:
    starts = [rating_of(each.before.mu) for each in standings]
    summary = " ".join(
        _("%(name)s: rating from %(start)d to %(end)d.")
        % {"name": each.name, "start": start, "end": each.rating}
        for each, start in zip(standings, starts, strict=True)
    )
    return _chart(standings, faces, starts, rating_curves(db(), scope, standings), summary)


def wins_chart(
    scope: Scope, standings: Sequence[Standing], faces: Mapping[str, Face]
) -> Markup | None:
    wins = (ngettext("%(num)d win", "%(num)d wins", e.wins) % {"num": e.wins} for e in standings)
    summary = " ".join(f"{each.name}: {won}." for each, won in zip(standings, wins, strict=True))
    curves = win_curves(db(), scope, standings)
    return _chart(standings, faces, [0] * len(standings), curves, summary)


def _chart(
    standings: Sequence[Standing],
    faces: Mapping[str, Face],
    starts: Sequence[int],
    curves: Sequence[_Curve],
    summary: str,
) -> Markup | None:
    """None until there are two games to draw a line through."""
    if all(each.games < 2 for each in standings):
        return None
    days = sorted({day.toordinal() for curve in curves for _games, day, _figure in curve})
    by_date = len(days) >= _NIGHTS_FOR_DATES
    apart = told_apart([faces[each.player_id] for each in standings])
    series = [
        Series(
            each.name if len(standings) > 1 else "",
            _points(start, curve, by_date=by_date),
            number(curve[-1][-1]),
            face.colour,
        )
        for each, start, curve, face in zip(standings, starts, curves, apart, strict=True)
    ]
    if by_date:
        ticks = (days[0], (days[0] + days[-1]) // 2, days[-1])
        labels = [(x, axis_date(date.fromordinal(x), days[-1] - days[0])) for x in ticks]
    else:
        labels = [(x, str(x)) for x in round_values(0, max(each.games for each in standings), 6)]
    title = "" if by_date else _("Games")
    return line_chart(Chart(summary, series, labels, title))


def _points(start: int, curve: _Curve, *, by_date: bool) -> list[Point]:
    if not by_date:
        return [(0, start), *((games, figure) for games, _day, figure in curve)]
    at_days_end = {day.toordinal(): figure for _games, day, figure in curve}
    return [(min(at_days_end) - 1, start), *at_days_end.items()]
