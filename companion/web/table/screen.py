"""The table screen: the whole page, and the live part of it that every change replaces."""

import zlib
from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec
from flask import g, render_template, request, url_for
from flask_wtf.csrf import generate_csrf

from companion.club.following import Whereabouts, whereabouts
from companion.club.links import Role
from companion.club.nights import find_tonight
from companion.engine.declarations import declared_in
from companion.engine.rows import RuleChange
from companion.engine.ruleset import Ruleset
from companion.engine.sheet import Sheet
from companion.games.option_words import house_rule_phrases
from companion.games.registry import GAMES
from companion.games.words import describe, describe_declaration
from companion.scoring.commands import Ticket
from companion.scoring.table import Table
from companion.store.columns import Seats, now
from companion.store.sheets import row_of
from companion.web.core import phone
from companion.web.core.assets import fingerprint
from companion.web.core.replies import Problem
from companion.web.core.transaction import db
from companion.web.events.at_table import at_table
from companion.web.table.copy import copy_of
from companion.web.table.ending import ending_of
from companion.web.table.hand_fields import new_key
from companion.wording.language import _
from companion.wording.names import Names, shortened
from companion.wording.notes import note_words

ROWS_SHOWN = 16
_HANDS_COMPARED = 60
_LETTERS_ACROSS = 38


def render_page(
    table: Table,
    *,
    big: bool = False,
    problem: Problem | None = None,
    entered: Mapping[str, str] | None = None,
    begun: Ticket | None = None,
) -> str:
    """`entered` is a refused entry to show again, and `begun` the ticket that it came with."""
    date, tonight = table.game.night.date, find_tonight(db(), table.game.club)
    return render_template(
        "table/page.html",
        **_live(table) | pad_context(table, table.game.seats, entered or {}),
        big=big,
        problem=problem,
        key=new_key(),
        version=begun.version if begun else table.game.version,
        era=begun.era if begun else table.game.club.era,
        played_on=None if date == (tonight and tonight.date) else date,
    )


def render_live(table: Table, problem: Problem | None = None) -> str:
    return render_template("table/live.html", **_live(table), late=problem)


def pad_context(
    table: Table, seats: Seats, entered: Mapping[str, str], ruleset: Ruleset | None = None
) -> dict[str, Any]:
    """For `table/pad.html`. `scripted` is what `static/table/game.js` reads.

    An earlier hand is entered under the `ruleset` of its place.
    """
    game, names, faces = table.game, table.names_in(seats), table.faces_in(seats)
    ruleset = ruleset or table.ruleset
    layout, declares = GAMES[game.kind].pad.layout(ruleset), ruleset.declaration
    short = shortened(names.seats, _LETTERS_ACROSS // ruleset.players)
    scripted = {
        "id": game.id,
        "kind": game.kind,
        "options": ruleset.options,
        "tables": ruleset.tables,
        "declaration": declares and {"fields": declares.fields, "optional": declares.optional},
        "layout": layout,
        "seats": names.seats,
        "sides": names.sides,
        "short": short,
        "headings": _headings(names, ruleset),
        "faces": [{"initial": each.initial, "colour": each.colour} for each in faces],
        "entered": entered,
    }
    return {"pad": layout, "short": short, "faces": faces, "entered": entered, "scripted": scripted}


def standing(sheet: Sheet, dealer: int) -> dict[str, Any]:
    """A sheet as the phone's scorer carries it on, which needs none of its lines."""
    outcome = {"winners": sheet.winners} if sheet.over else None
    facts = {"totals": sheet.totals, "hands": sheet.hands, "dealer": dealer, "outcome": outcome}
    return facts | {"lines": []}


def saved_state(table: Table) -> dict[str, Any]:
    """By the latest `hands` the phone tells which of its own the server has, or has a rival for."""
    declaration = table.ruleset.declaration
    hands = [
        {
            "id": row.id,
            "added": row.added_version,
            "number": line.number,
            "scores": line.scores,
            "declared": declared_in(declaration, row.entry),
        }
        for row, line in table.lines[-_HANDS_COMPARED:]
        if line.number
    ]
    return {
        "sheet": standing(table.sheet, table.dealer),
        "hands": hands,
        "declared": table.game.bid,
        "seats": table.names.seats,
        "era": table.game.club.era,
    }


def _headings(names: Names, ruleset: Ruleset) -> list[str]:
    room = _LETTERS_ACROSS // len(ruleset.sides)
    each = _LETTERS_ACROSS // ruleset.players
    seats = shortened(names.seats, each if len(ruleset.sides) == ruleset.players else each - 2)
    return [
        whole if len(whole) <= room else " & ".join(seats[seat] for seat in side)
        for whole, side in zip(names.sides, ruleset.sides, strict=True)
    ]


def _short_names(table: Table, seats: Seats) -> Names:
    names = table.names_in(seats)
    return Names(tuple(shortened(names.seats, _LETTERS_ACROSS // len(seats))), names.sides)


def _undo_question(table: Table, *, again: bool) -> str | None:
    """Undo asks first if it has just been used, here or on another phone, or would take no hand."""
    if table.game.bid:
        return _("Take back the bid too?") if again else None
    if not table.sheet.lines:
        return None
    line = table.sheet.lines[-1]
    if isinstance(line.row.entry, RuleChange):
        return _("Take back the change of rules?")
    if line.number is None:
        return _("Take back the adjustment “%(note)s”?") % {"note": note_words(line.row.note)}
    return _("Take back hand %(n)s too?") % {"n": line.number} if again else None


def _live(table: Table) -> dict[str, Any]:
    game, sheet, ruleset, names = table.game, table.sheet, table.ruleset, table.names
    lines, faces = table.lines, table.faces
    undone = next((row for row in game.rows if row.deleted_version == game.version), None)
    declaration_gone = game.bid is None and game.bid_version == game.version
    last = lines[-1][0] if lines else None
    me = phone.player_id(game.club)
    place = at_table(game)
    players = Whereabouts() if place else whereabouts(db(), table, me)
    onward = players.onward and url_for("table.page", game_id=players.onward.id)
    drawn_for = ruleset.options, faces, g.role, fingerprint(), *([place.url] if place else [])
    state = saved_state(table) | {
        "version": game.version,
        "page": zlib.crc32(msgspec.json.encode(drawn_for)),
        "options": ruleset.options,
        "copy": copy_of(game, table.people) | {"event": place and place.url},
        "closed": sheet.over or game.deleted or bool(place and place.takes_no_hands),
        "last": last and {"row": last.id, "revision": last.revision},
        "ask": _undo_question(table, again=undone is not None or declaration_gone),
        "rematch": place.onward if place else onward,
        "idle": int((now() - game.changed_at).total_seconds()),
        # A post's own token has just been checked, and is as good as a new one.
        "csrf": request.form.get("csrf_token") or generate_csrf(),
    }
    fresh = not sheet.played and not state["closed"]
    return {
        "table": table,
        "game": game,
        "sheet": sheet,
        "names": names,
        "faces": faces,
        "headings": _headings(names, ruleset),
        "short_names": partial(_short_names, table),
        "my_seat": game.seats.index(me) if me and me in game.seats else None,
        "cheer": lines and lines[-1][1].counted and GAMES[game.kind].pad.cheer(lines[-1][1], names),
        "lines": lines[-ROWS_SHOWN:],
        "undone": undone,
        "state": state,
        "players": players,
        "place": place,
        "scorer": g.role >= Role.PLAYER,
        "undone_story": undone and describe(ruleset, row_of(ruleset, undone).entry, names),
        "declared_story": game.bid and describe_declaration(ruleset, game.bid, names),
        "preparation": GAMES[game.kind].pad.preparation(ruleset, names, table.dealer)
        if fresh
        else [],
        "house_rules": house_rule_phrases(ruleset) if fresh else [],
        # A slip holds over the sheet, and may name another winner.
        "ending": None if place and place.place.result.by_slip else ending_of(table),
    }
