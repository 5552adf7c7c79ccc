"""The rules and names that a ruling is given under: a link's, a table's, or both."""

from collections.abc import Mapping
from dataclasses import dataclass

from flask import request

from companion.club.rule_notes import notes_by_rule
from companion.engine.rows import whole_number
from companion.engine.ruleset import Ruleset, house_options
from companion.games.parts.question import TableFacts
from companion.games.registry import set_up
from companion.scoring.table import Table, table_of
from companion.store.models import Club, RuleNote
from companion.web.core.access import if_member, visit_game
from companion.web.core.transaction import db
from companion.web.rules.reader import own_club
from companion.web.setup.option_fields import nearest_size, option_texts, read_options
from companion.wording.numbers import number_or_text


@dataclass(frozen=True)
class Setting:
    ruleset: Ruleset
    table: Table | None = None

    @property
    def query(self) -> dict[str, str]:
        """The options are spelt out even at a table, so that a stranger gets the same ruling."""
        query = option_texts(house_options(self.ruleset))
        if self.ruleset.players != nearest_size(self.ruleset.name):
            query["players"] = str(self.ruleset.players)
        if self.table:
            query["table"] = self.table.game.id
        elif "club" in request.args and (club := self.club) and club.id == request.args["club"]:
            query["club"] = club.id
        return query

    @property
    def club(self) -> Club | None:
        """A ruling from a table that this browser can't see is no business of its own club's."""
        if self.table:
            return if_member(self.table.game.club)
        if game_id := request.args.get("table"):
            return if_member(game.club) if (game := visit_game(game_id)) else None
        return own_club()

    @property
    def notes(self) -> dict[str, list[RuleNote]]:
        """What the club has agreed, by rule."""
        return notes_by_rule(db(), club) if (club := self.club) else {}

    @property
    def facts(self) -> TableFacts:
        if not (table := self.table):
            return TableFacts(self.ruleset)
        return TableFacts(self.ruleset, table.names, table.dealer, table.game.bid or {})


def visited_table(asked: Mapping[str, str]) -> Table | None:
    game = visit_game(asked.get("table"))
    return table_of(db(), game) if game and not game.deleted else None


def read_setting(kind: str, asked: Mapping[str, str], table: Table | None) -> Setting:
    """What the link spells out comes before the table's own rules."""
    text = asked.get("players", "").strip()
    players = whole_number(number_or_text(text), "players") if text else None
    options = read_options(kind, asked)
    if table and table.ruleset.name == kind and players in (None, table.ruleset.players):
        return Setting(set_up(kind, table.ruleset.players, table.ruleset.options | options), table)
    return Setting(set_up(kind, nearest_size(kind) if players is None else players, options))
