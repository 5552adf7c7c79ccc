"""A complete export is a file like any other: nothing in it is stored unchecked."""

import datetime as dt
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import partial

from msgspec.structs import replace as amended

from companion.club.clubs import is_time_zone
from companion.engine.options import with_defaults
from companion.engine.rows import Record, Row
from companion.engine.ruleset import Ruleset
from companion.engine.sheet import score_sheet
from companion.engine.violation import Violation
from companion.exchange.archive import StoredClub, StoredGame, damaged, shaped
from companion.exchange.record import YEARS, BadGame, GameRecord, read_new_players, read_row
from companion.exchange.seasons import checked_seasons
from companion.games.registry import game_named, set_up
from companion.games.words import explain
from companion.limits import (
    LONG_NOTE_LENGTH,
    NAME_LENGTH,
    ROWS_PER_GAME,
    TITLE_LENGTH,
    Refusal,
    clean_line,
    clean_paragraphs,
)
from companion.wording.language import _


def read_club(value: object) -> StoredClub:
    club = shaped(value, StoredClub, "club")
    _in_our_era("club", [club.created_at, *(each.date for each in club.nights)])
    _in_our_era("club", (note.date for note in club.rule_notes))
    _check_options("house_rules", ((house.game, house.rules) for house in club.house_rules))
    _check_options("default_rules", (club.default_rules or {}).items())
    club = _cleaned(club)
    if not all(player.name for player in club.players):
        raise damaged("players", _("A player needs a name."))
    check_unique("players", (player.name.casefold() for player in club.players))
    others = (club.guest_names, *(player.other_names for player in club.players))
    check_unique("other_names", (name.casefold() for names in others for name in names))
    check_unique("house_rules", ((house.game, house.name) for house in club.house_rules))
    return club


def with_stored(game: GameRecord, value: object) -> GameRecord | BadGame:
    try:
        return replace(game, id=None, stored=_checked(game, shaped(value, StoredGame, "stored")))
    except Violation as violation:
        return BadGame(str(damaged("stored", explain(violation.reason))))
    except Refusal as refusal:
        return BadGame(str(refusal))


def check_unique(field: str, values: Iterable[Hashable]) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise damaged(field, _("“%(text)s” is there twice.") % {"text": str(value)[:40]})
        seen.add(value)


def _check_options(field: str, sets: Iterable[tuple[str, Record]]) -> None:
    try:
        for kind, options in sets:
            with_defaults(game_named(kind).rules.known_options, options)
    except Violation as violation:
        raise damaged(field, explain(violation.reason)) from None


def _cleaned(club: StoredClub) -> StoredClub:
    return amended(
        club,
        name=clean_line(club.name, TITLE_LENGTH),
        time_zone=club.time_zone if is_time_zone(club.time_zone) else "",
        players=tuple(
            amended(p, name=clean_line(p.name, NAME_LENGTH), other_names=_names(p.other_names))
            for p in club.players
        ),
        guest_names=_names(club.guest_names),
        nights=tuple(
            amended(
                night,
                title=clean_line(night.title, TITLE_LENGTH),
                place=clean_line(night.place, TITLE_LENGTH),
                notes=clean_paragraphs(night.notes, LONG_NOTE_LENGTH),
            )
            for night in club.nights
        ),
        seasons=checked_seasons(club.seasons),
        house_rules=tuple(
            amended(house, name=clean_line(house.name, TITLE_LENGTH)) for house in club.house_rules
        ),
        rule_notes=tuple(
            amended(note, text=clean_paragraphs(note.text, LONG_NOTE_LENGTH))
            for note in club.rule_notes
        ),
    )


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, (clean_line(name, NAME_LENGTH) for name in names)))


def _checked(game: GameRecord, stored: StoredGame) -> StoredGame:
    ruleset = game.sheet.ruleset
    live = [row for row in stored.rows if row.row is None]
    if (
        len(live) != len(game.sheet.lines)
        or len(stored.rows) > ROWS_PER_GAME
        or any((row.row is None) != (row.deleted_version is None) for row in stored.rows)
    ):
        raise damaged(
            "stored", _("It doesn't match the game's rows. Remove it to import the rows alone.")
        )
    blank = score_sheet(ruleset, dealer=stored.next_dealer or 0)
    for row in stored.rows:
        if row.row is not None:
            read_new_players(row.row.get("players"), ruleset.players)
            _check_fits(ruleset, partial(_score_alone, ruleset, read_row(blank, row.row)))
    if stored.bid is not None:
        _check_declaration(ruleset, stored.bid)
    for change in stored.log:
        if change.action == "rules":
            # These may become the club's default.
            set_up(ruleset.name, ruleset.players, change.before)
    check_unique("log", (change.version for change in stored.log))
    _in_our_era("stored", [stored.started_at, stored.changed_at, *(c.at for c in stored.log)])
    return amended(
        stored,
        version=max([stored.version, *(change.version for change in stored.log)]),
        players=list(read_new_players(stored.players, ruleset.players)),
        log=[amended(change, who=clean_line(change.who, NAME_LENGTH)) for change in stored.log],
    )


def _score_alone(ruleset: Ruleset, row: Row, dealer: int) -> None:
    """The row's own dealer need only be a seat."""
    score_sheet(ruleset, dealer=row.dealer or 0)
    score_sheet(ruleset, [replace(row, dealer=None)], dealer)


def _check_declaration(ruleset: Ruleset, record: Record) -> None:
    if (declaration := ruleset.declaration) is None:
        raise Violation(None, "unknown_field", field="bid")
    _check_fits(ruleset, partial(declaration.check, ruleset, declaration.read(record)))


def _check_fits(ruleset: Ruleset, check_with_dealer: Callable[[int], None]) -> None:
    """What doesn't count must still fit the table, though rules and dealer may have changed."""
    changeable = {option.rule for option in ruleset.known_options if option.changes_mid_game}
    for dealer in range(ruleset.players):
        try:
            return check_with_dealer(dealer)
        except Violation as violation:
            if violation.reason.rule in changeable:
                return None
            refusal = violation
    raise refusal


def _in_our_era(field: str, dates: Iterable[dt.date]) -> None:
    for date in dates:
        if date.year not in YEARS:
            cause = _("“%(text)s” is not a date such as 2026-03-14.") % {"text": date}
            raise damaged(field, cause)
