"""Whose rules a rulebook page shows: a game's, those that its link spells out, or the standard."""

from dataclasses import dataclass
from typing import Any

from flask import request, url_for

from companion.club.links import Role
from companion.club.rule_notes import notes_by_rule
from companion.engine.options import Option, as_text
from companion.engine.ruleset import Ruleset, house_options
from companion.games.registry import game_named, options_from_text, set_up
from companion.rulebook.book import Book
from companion.rulebook.contents import RULEBOOKS
from companion.store.models import Club, Game, RuleNote
from companion.store.sheets import ruleset_of
from companion.web.core import phone
from companion.web.core.access import if_member, my_clubs, visit_game
from companion.web.core.languages import link_language
from companion.web.core.transaction import db
from companion.web.setup.option_fields import nearest_size


@dataclass(frozen=True)
class Reader:
    """With no `ruleset`, no game is chosen yet. `table` is the game to go back to."""

    ruleset: Ruleset | None
    table: Game | None
    club: Club | None
    notes: dict[str, list[RuleNote]]

    @property
    def at_table(self) -> bool:
        return self.table is not None and self.ruleset == ruleset_of(self.table)

    @property
    def shut_out(self) -> bool:
        """Whether the link names a game whose rules this browser can't be shown."""
        return self.table is None and bool(request.args.get("table"))

    @property
    def may_note(self) -> bool:
        return self.club is not None and (phone.role_in(self.club) or 0) >= Role.PLAYER

    @property
    def books(self) -> dict[str, Book]:
        rulesets = [self.ruleset] if self.ruleset else map(_standard, RULEBOOKS)
        return {ruleset.name: Book(ruleset) for ruleset in rulesets if ruleset.name in RULEBOOKS}

    @property
    def query(self) -> dict[str, str]:
        """What a link must carry to keep these rules, this club and this language."""
        kept = {}
        if self.table:
            kept["table"] = self.table.id
        elif self.club and request.args.get("club") == self.club.id:
            kept["club"] = self.club.id
        if self.ruleset and not self.at_table:
            kept |= {name: as_text(value) for name, value in house_options(self.ruleset).items()}
            if self.ruleset.players != nearest_size(self.ruleset.name):
                kept["players"] = str(self.ruleset.players)
        if lang := link_language():
            kept["lang"] = lang
        return kept

    def url(self, endpoint: str, **values: Any) -> str:
        if self.ruleset and not self.at_table and not {"rule", "kind"} & set(values):
            values.setdefault("game", self.ruleset.name)
        kept: dict[str, Any] = self.query | values
        return url_for(endpoint, **kept)


def reader_of(kind: str | None) -> Reader:
    table = visit_game(request.args.get("table"))
    club = if_member(table.club) if table else own_club()
    notes = notes_by_rule(db(), club) if club else {}
    if table and kind in (None, table.kind):
        return Reader(ruleset_of(table), table, club, notes)
    return Reader(_spelt_out(kind) if kind else None, table, club, notes)


def own_club() -> Club | None:
    """Away from a table: the club that the link names, or else this browser's latest."""
    clubs = [club for club, _role in my_clubs()]
    asked = [club for club in clubs if club.id == request.args.get("club")]
    return next(iter(asked or clubs), None)


def _standard(kind: str) -> Ruleset:
    return set_up(kind, nearest_size(kind))


def _spelt_out(kind: str) -> Ruleset:
    game, given = game_named(kind), request.args
    sizes = game.rules.table_sizes
    size = Option("players", "", nearest_size(kind), span=(sizes[0], sizes[-1]))
    players = size.from_text(given.get("players") or str(size.default))
    assert isinstance(players, int)
    texts = {
        each.name: given[each.name] for each in game.rules.known_options if given.get(each.name)
    }
    return set_up(kind, players, options_from_text(kind, texts))
