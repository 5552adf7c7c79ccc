"""What a command does to a game. It is pure: no database, clock or chance."""

from collections.abc import Callable
from typing import Any

from companion.scoring import (
    commands,
    conflicts,
    declaring,
    eras,
    extra_rows,
    hands,
    reordering,
    restoring,
    rows,
    rule_changes,
)
from companion.scoring.commands import Command
from companion.scoring.state import GameState

_DECIDERS: dict[type[Command], Callable[[GameState, Any], GameState]] = {
    commands.Save: hands.save,
    commands.Settle: conflicts.settle,
    commands.Withdraw: hands.withdraw,
    commands.TakeOut: hands.take_out,
    commands.CameByFile: hands.came_by_file,
    commands.Declare: declaring.declare,
    commands.ChooseDealer: declaring.choose_dealer,
    commands.Insert: extra_rows.insert,
    commands.Adjust: extra_rows.adjust,
    commands.Append: rows.append,
    commands.ChangeRules: rule_changes.change_rules,
    commands.Correct: rows.correct,
    commands.Delete: rows.delete,
    commands.Undo: rows.delete,
    commands.Retract: rows.delete,
    commands.Restore: restoring.restore,
    commands.Reorder: reordering.reorder,
}


def decide(state: GameState, command: Command) -> GameState:
    """The game afterwards. Raises Violation or Refusal for a no, Conflict or RowChanged if late."""
    if state.deleted and not isinstance(command, commands.Withdraw | commands.Retract):
        raise commands.GameDeleted
    if isinstance(command, commands.Keyed) and state.restored_since(command.ticket):
        carried = eras.carried_over(state, command)
        return _DECIDERS[type(carried)](state, carried) if carried else state
    if isinstance(command, reordering.BySeat) and not reordering.is_seated_as_now(state, command):
        return state
    return _DECIDERS[type(command)](state, command)
