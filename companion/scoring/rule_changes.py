"""Changing a game's rules after it has begun."""

from dataclasses import replace

from msgspec.structs import replace as amended

from companion.engine.rows import Row, RuleChange
from companion.engine.ruleset import Ruleset, changed
from companion.engine.violation import Violation
from companion.games.option_words import option_title
from companion.limits import Refusal
from companion.scoring import rows
from companion.scoring.commands import Append, ChangeRules
from companion.scoring.log import row_record
from companion.scoring.state import GameState
from companion.wording.language import _


def change_rules(state: GameState, command: ChangeRules) -> GameState:
    """Before the first hand, from now on is the whole game."""
    try:
        ruleset = changed(state.ruleset, command.options)
    except Violation as violation:
        figures = violation.reason.figures
        title = option_title(state.ruleset.name, figures["option"])
        violation.reason = amended(violation.reason, figures={**figures, "option": title})
        raise
    way = _whole_game if command.whole_game or not state.sheet.played else _from_now_on
    after = way(state, command, ruleset)
    lines = {kept.id: line for kept, line in zip(state.live_rows, state.sheet.lines, strict=True)}
    for kept, line in zip(after.live_rows, after.sheet.lines, strict=True):
        if line.flag and lines[kept.id].counted and not lines[kept.id].flag:
            raise rows.HandInTheWay(line.number, line.flag)
    return after


def _whole_game(state: GameState, command: ChangeRules, ruleset: Ruleset) -> GameState:
    """The new rules take the place of every earlier change too."""
    for kept in state.live_rows:
        if isinstance(kept.row.entry, RuleChange):
            state = state.logged(command.by, "delete", kept.id, before=row_record(kept.row))
            gone = replace(kept, revision=kept.revision + 1, deleted_version=state.version)
            state = state.changed(gone)
    if ruleset != state.first_ruleset:
        before = state.first_ruleset.options
        state = state.logged(command.by, "rules", before=before, after=ruleset.options)
    return rows.rescored(replace(state, first_ruleset=ruleset))


def _from_now_on(state: GameState, command: ChangeRules, ruleset: Ruleset) -> GameState:
    """In a finished game the row goes straight after the end, so that later hands count again."""
    now = state.ruleset.options
    options = {name: value for name, value in ruleset.options.items() if value != now[name]}
    if not options:
        return state
    adding = Append(command.by, Row(RuleChange(options)), new_id=command.new_id)
    late = state.live_rows[sum(line.counted for line in state.sheet.lines) :]
    after = rows.insert(state, adding, late[0]) if late else rows.append(state, adding)
    after = rows.rescored(after)
    if state.sheet.over and after.sheet.over and after.sheet.hands == state.sheet.hands:
        raise Refusal(
            _("The game would still be over. To score it again, change the whole game's rules.")
        )
    return after
