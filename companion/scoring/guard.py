"""Whoever opens a writing session may give it a guard, which can refuse any change to a game."""

from collections.abc import Callable

from sqlalchemy.orm import Session

from companion.store.models import Game


def guard_games(db: Session, check: Callable[[Game], None]) -> None:
    """`check` raises a Refusal. It is asked once for each game."""
    db.info["game_guard"] = check, set()


def ask_guard(db: Session, game: Game) -> None:
    check, passed = db.info.get("game_guard", (None, ()))
    if check and game.id not in passed:
        check(game)
        passed.add(game.id)
