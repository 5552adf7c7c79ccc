"""A game to look back on: its chart, and its full sheet with what happened in each hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Response, abort, g, render_template, request, url_for

from companion.club.links import Role
from companion.club.titles import club_title
from companion.engine.rows import Written
from companion.engine.sheet import Line
from companion.games.option_words import rules_summary
from companion.games.registry import GAMES
from companion.games.words import describe
from companion.scoring.final_scores import doubt_about
from companion.scoring.table import Table, table_of
from companion.stats.aftermath import Aftermath
from companion.stats.turns import lead_changes, marked_hands
from companion.store.columns import Seats
from companion.store.models import Game, GameRow
from companion.web.charts.totals import totals_chart
from companion.web.core import phone
from companion.web.core.access import allowed
from companion.web.core.transaction import db
from companion.web.nights.recap_words import finishes
from companion.web.standings.scope import PERIOD
from companion.web.table.ending import Ending
from companion.wording.faces import Face
from companion.wording.language import _
from companion.wording.names import Names, shortened

blueprint = Blueprint("story", __name__)

# How many letters of a name fit above a column, by the number of columns.
_LETTERS = {2: 14, 3: 10, 4: 7}
_FEWEST_LETTERS = 5


@dataclass(frozen=True)
class Told:
    """A row under the names of those who sat there then. `arrivals` came just before it.

    What happened is told in `columns`, side by side, or else in the sentence `what`.
    """

    stored: GameRow
    line: Line
    names: Names
    faces: tuple[Face, ...]
    what: str
    columns: list[str]
    arrivals: list[str]
    new_leader: str | None
    marked: bool


@blueprint.get("/g/<game_id>/story")
@allowed(Role.WATCH)
def page(game: Game) -> str:
    table = table_of(db(), game)
    rows = game.live_rows
    return render_template(
        "nights/story/page.html",
        table=table,
        game=game,
        back=_way_back(table),
        finishes=finishes(table),
        boasts=Ending(table, Aftermath()).boasts if table.sheet.outcome else [],
        me=phone.player_id(game.club),
        doubt=doubt_about(table.sheet),
        rules=rules_summary(table.sheet.first_ruleset),
        chart=totals_chart(table, figures=False) if table.sheet.played else None,
        headings=list(_headings(table, rows[0].seats if rows else game.seats)),
        rows=list(_told(table)),
        late_arrivals=_arrivals(table, rows[-1].seats, game.seats) if rows else [],
    )


@blueprint.get("/g/<game_id>/story.png")
@allowed(Role.WATCH)
def picture(game: Game) -> Response:
    # The fonts and the renderer are loaded for the first picture, not at every start.
    from companion.web.nights.picture import picture_reply
    from companion.web.nights.poster import game_poster

    if game.deleted:
        abort(404)
    poster = game_poster(table_of(db(), game), club_title(db(), game.club))
    return picture_reply(poster, f"{game.kind}-{game.night.date}")


@blueprint.get("/g/<game_id>/picture")
@allowed(Role.WATCH)
def share(game: Game) -> str:
    """Its way back is to the table, unless the story sends its own address's query along."""
    if game.deleted:
        abort(404)
    came: dict[str, Any] = {name: request.args.get(name) for name in ("via", "other", *PERIOD)}
    return render_template(
        "nights/share.html",
        picture=url_for(".picture", game_id=game.id),
        back=url_for("table.page" if came["via"] is None else ".page", game_id=game.id, **came),
    )


def _way_back(table: Table) -> str:
    """`via` is `night`, `records` or a player's id, which an `other` makes a head to head."""
    game, via, other = table.game, request.args.get("via", ""), request.args.get("other", "")
    if g.guest:
        return url_for("table.page", game_id=game.id)
    club: dict[str, Any] = {"club_id": game.club_id, "game": game.kind}
    club |= {name: request.args.get(name) for name in PERIOD}
    if via == "records":
        return url_for("records.page", **club)
    if via in table.people and other in table.people:
        return url_for("player.head_to_head", player_id=via, other_id=other, **club)
    if via in table.people:
        return url_for("player.page", player_id=via, **club)
    if via == "night" or (table.sheet.over and not table.sheet.played):
        return url_for("recap.page", night_id=game.night_id)
    return url_for("table.page", game_id=game.id)


def _headings(table: Table, first_seats: Seats) -> Iterator[tuple[list[Face], str, str]]:
    """Each column's faces, and its name in full and cut. An arrow shows a change of player."""
    sides, first, last = table.ruleset.sides, table.names_in(first_seats), table.names
    letters = _LETTERS.get(len(sides), _FEWEST_LETTERS)
    cut, faces = shortened(first.seats, letters), table.faces_in(first_seats)
    for seats, began, ended in zip(sides, first.sides, last.sides, strict=True):
        short = min(began, " & ".join(cut[seat] for seat in seats), key=len)
        names = (began, short) if began == ended else (f"{began} → {ended}", f"{short} →")
        yield [faces[seat] for seat in seats], *names


def _told(table: Table) -> Iterator[Told]:
    leaders = {turn.index: turn.side for turn in lead_changes(table.sheet)}
    marked = {turn.index for turns in marked_hands(table.sheet).values() for turn in turns}
    seats = None
    for index, (stored, line) in enumerate(table.lines):
        names = table.names_in(stored.seats)
        what, columns = _happened(table, line, names)
        arrivals = _arrivals(table, seats or stored.seats, stored.seats)
        leader = names.sides[leaders[index]] if index in leaders else None
        faces = table.faces_in(stored.seats)
        yield Told(stored, line, names, faces, what, columns, arrivals, leader, index in marked)
        seats = stored.seats


def _happened(table: Table, line: Line, names: Names) -> tuple[str, list[str]]:
    entry, ruleset = line.row.entry, table.ruleset
    played = line.row.is_hand and not isinstance(entry, Written)
    if played and (columns := GAMES[ruleset.name].words.by_side(entry, names, ruleset.sides)):
        return "", columns
    return describe(ruleset, entry, names), []


def _arrivals(table: Table, before: Seats, after: Seats) -> list[str]:
    old, new = table.names_in(before).seats, table.names_in(after).seats
    return [
        _("Change of seat: %(old)s out, %(new)s in.") % {"old": old[seat], "new": new[seat]}
        for seat in range(len(after))
        if before[seat] != after[seat]
    ]
