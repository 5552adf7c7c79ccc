"""An event's results to pass on: as text for a newspaper, and as CSV."""

import csv
import io
from collections.abc import Iterator
from fractions import Fraction

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.events.newspaper import newspaper_text
from companion.events.running.calendar import first_days
from companion.events.running.loading import LiveEvent, load_event
from companion.events.words import figure, round_title
from companion.exchange.exporting.formats import SEPARATORS, usual_separator
from companion.exchange.spreadsheets.columns import shielded
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.web.core.access import allowed
from companion.web.core.transaction import db
from companion.web.events.columns import columns_of
from companion.wording.language import _

blueprint = Blueprint("results", __name__, url_prefix="/c/<club_id>/events/<event_id>")

Cells = list[str | int]


@blueprint.get("/results")
@allowed(Role.WATCH)
def page(club: Club, event: ClubEvent) -> ResponseReturnValue:
    live = load_event(db(), event)
    people = [" & ".join(face.name for face in live.faces(n)) for n in range(len(live.titles))]
    day = live.event.date_of(live.current or 1) or first_days(db(), club)[event.id]
    text = newspaper_text(live.event, live.standings, live.titles, people, day)
    any_played = any(line.played for line in live.standings)
    return render_template("events/results.html", event=event, text=text if any_played else "")


@blueprint.get("/results.csv")
@allowed(Role.WATCH)
def download(club: Club, event: ClubEvent) -> ResponseReturnValue:
    """With a byte order mark, without which Excel garbles ä and ö."""
    part = request.args.get("part", "standings")
    rows = {"standings": _standings, "games": _games}.get(part) or abort(404)
    text = io.StringIO()
    csv.writer(text, delimiter=SEPARATORS[usual_separator()]).writerows(
        rows(load_event(db(), event))
    )
    response = Response(text.getvalue().encode("utf-8-sig"), mimetype="text/csv")
    name = f"companion-{first_days(db(), club)[event.id]}-tournament-{part}.csv"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _standings(live: LiveEvent) -> Iterator[Cells]:
    columns = {each.ground.value: each.title for each in columns_of(live.event.system)}
    columns |= {"played": _("Rounds"), "points": _("Points")}
    yield [_("Rank"), *_who_headings(live), *columns.values()]
    for line in live.standings:
        figures = (_number(getattr(line, name)) for name in columns)
        yield [line.place, *_who(live, line.entrant, None), *figures]


def _games(live: LiveEvent) -> Iterator[Cells]:
    """A row for each entrant in each round."""
    yield [_("Round"), _("Table"), *_who_headings(live), _("Points"), _("Result")]
    for number, played in enumerate(live.event.published, 1):
        title = round_title(live.event, number) if played.final else number
        for at, table in enumerate(played.tables, 1):
            won = _("Walkover") if table.is_walkover else _("Winner")
            for each in table.entrants:
                total = table.total_of(each) if table.winners else ""
                yield [title, at, *_who(live, each, number), total, won * (each in table.winners)]
        yield from ([title, "", *_who(live, each, number), "", _("Bye")] for each in played.byes)


def _who_headings(live: LiveEvent) -> Cells:
    player = _("Player")
    return [_("Pair"), f"{player} 1", f"{player} 2"] if _is_for_pairs(live) else [player]


def _who(live: LiveEvent, entrant: int, number: int | None) -> Cells:
    team = [live.titles[entrant]] if _is_for_pairs(live) else []
    return [shielded(name) for name in (*team, *(f.name for f in live.faces(entrant, number)))]


def _is_for_pairs(live: LiveEvent) -> bool:
    return live.event.system.players_each > 1


def _number(value: int | Fraction | None) -> str | int:
    """A spreadsheet takes the language's decimal mark, but only a plain minus."""
    if isinstance(value, Fraction):
        return figure(value).replace("−", "-")
    return "" if value is None else value
