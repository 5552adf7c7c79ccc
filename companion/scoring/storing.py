"""The shell around `decide`: it reads a game's state, and writes what the answer changes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sqlalchemy import bindparam, insert, select
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import set_committed_value

from companion.engine.rows import Record
from companion.scoring.commands import Adding, Command, Conflict, Keyed, Restore
from companion.scoring.decide import decide
from companion.scoring.guard import ask_guard
from companion.scoring.log import PLAYING_ON, Actor, LogLine
from companion.scoring.state import GameState, KeptRow, SpentKey
from companion.store.clock import now_after, now_in_club
from companion.store.columns import new_id
from companion.store.direct import insert_now, update_now
from companion.store.models import Change, Game, GameRow, SaveKey
from companion.store.neighbours import refresh_neighbours
from companion.store.prepared import run_prepared
from companion.store.sheets import first_ruleset_of, remember_sheet, row_of, sheet_of

# Every save runs these, so they are built once and make no objects.
_KEYS = select(SaveKey.key, SaveKey.digest, SaveKey.version, SaveKey.row_id).where(
    SaveKey.game_id == bindparam("game_id")
)
_ROW = select(GameRow.id).where(GameRow.id == bindparam("id"))
_ADD_KEY, _ADD_LINE = insert(SaveKey), insert(Change)


def carry_out(db: Session, game: Game, *commands: Command) -> GameState:
    """Stores all of them or, if `decide` or the guard raises, none. A repeat passes the guard."""
    db.flush()
    before = after = _state_of(db, game, commands)
    for command in commands:
        if isinstance(command, Adding) and not _is_free(db, command.new_id):
            command = replace(command, new_id=new_id())
        try:
            after = decide(after, command)
        except Conflict:
            # There is nothing to choose between if the game may not change.
            ask_guard(db, game)
            raise
    if after.version > before.version:
        ask_guard(db, game)
    _store(db, game, before, after)
    remember_sheet(game, after.sheet)
    if after.version > before.version and after.sheet.over:
        refresh_neighbours(db, game)
    return after


def try_out(db: Session, game: Game, command: Command) -> GameState:
    """What the command would do. Nothing is stored."""
    return decide(_state_of(db, game, (command,)), command)


def log_change(
    db: Session,
    game: Game,
    actor: Actor,
    action: str,
    row_id: str | None = None,
    *,
    before: Record | None = None,
    after: Record | None = None,
) -> None:
    if game in db.new:
        db.flush()
    elif action != "rematch":
        ask_guard(db, game)
    at = now_after(game.changed_at) if action in PLAYING_ON else now_in_club(db, game.club_id)
    # Under a clock that is years behind, the game would sink below all the club's older ones.
    update_now(db, game, changed_at=max(at, game.started_at), version=game.version + 1, stale=True)
    when = {"game_id": game.id, "version": game.version, "at": game.changed_at}
    who = {"who": actor.name, "phone": actor.phone}
    what = {"action": action, "row_id": row_id, "before": before, "after": after}
    run_prepared(db, _ADD_LINE, when | who | what)
    if action not in PLAYING_ON:
        refresh_neighbours(db, game)


def log_quietly(db: Session, game: Game, actor: Actor, action: str, **states: Any) -> None:
    """For a change that isn't play, or an unfinished game would pass for one just picked up."""
    last_played = game.changed_at
    log_change(db, game, actor, action, **states)
    game.changed_at = last_played


def _is_free(db: Session, row_id: str) -> bool:
    """A phone's id may be taken, if only by an earlier version of the same entry."""
    return bool(row_id) and not run_prepared(db, _ROW, {"id": row_id})


def _state_of(db: Session, game: Game, commands: tuple[Command, ...]) -> GameState:
    keyed = [each for each in commands if isinstance(each, Keyed)]
    ruleset = first_ruleset_of(game)
    spent = run_prepared(db, _KEYS, {"game_id": game.id}) if keyed else ()
    keys = {key: SpentKey(digest, version, row_id) for key, digest, version, row_id in spent}
    tickets = [command.ticket for command in keyed]
    begun = [min(ticket.version, ticket.seated_at) for ticket in tickets]
    begun += [keys[ticket.after].version for ticket in tickets if ticket.after in keys]
    taken_over = any(row.seats != game.seats for row in game.rows)
    if taken_over or any(isinstance(each, Restore) for each in commands):
        # Both need to know what has been entered in the place of a deleted hand.
        begun.append(0)
    sheet = sheet_of(game)
    read = {row.id: line.row for row, line in zip(game.live_rows, sheet.lines, strict=True)}
    return GameState(
        ruleset,
        game.seats,
        game.first_dealer,
        tuple(
            KeptRow(
                row.id,
                read.get(row.id) or row_of(ruleset, row),
                row.seats,
                row.added_version,
                row.revision,
                row.corrected,
                row.deleted_version,
            )
            for row in game.rows
        ),
        game.version,
        game.next_dealer,
        game.bid,
        game.bid_version,
        game.set_aside,
        game.deleted,
        keys,
        tuple(log_since(db, game, min(begun, default=game.version))),
        game.club.era,
        sheet,
    )


def log_since(db: Session, game: Game, version: int) -> Iterator[LogLine]:
    """Most entries are up to date, and cost no query."""
    if version < game.version:
        lines = select(Change).where(Change.game_id == game.id, Change.version > version)
        for line in db.scalars(lines.order_by(Change.version)):
            by = Actor(line.who, line.phone)
            yield LogLine(line.version, by, line.action, line.row_id, line.before, line.after)


def _store(db: Session, game: Game, before: GameState, after: GameState) -> None:
    if after.first_ruleset != before.first_ruleset:
        game.options = after.first_ruleset.options
    update_now(
        db,
        game,
        first_dealer=after.first_dealer,
        next_dealer=after.next_dealer,
        bid=after.declared,
        bid_version=after.declared_version,
        set_aside=after.set_aside,
        seats=list(after.seats),
    )
    was = {kept.id: kept for kept in before.rows}
    by_id = {stored.id: stored for stored in game.rows}
    for position, kept in enumerate(after.rows):
        if kept.id not in was:
            place = {"id": kept.id, "game_id": game.id, "position": position}
            by_id[kept.id] = insert_now(db, GameRow, place | _columns(kept))
        elif kept is not was[kept.id] or by_id[kept.id].position != position:
            update_now(db, by_id[kept.id], position=position, **_columns(kept))
    set_committed_value(game, "rows", sorted(by_id.values(), key=lambda stored: stored.position))
    for line in after.log[len(before.log) :]:
        log_change(
            db, game, line.by, line.action, line.row_id, before=line.before, after=line.after
        )
    for key in after.keys.keys() - before.keys.keys():
        spent = after.keys[key]._asdict()
        run_prepared(db, _ADD_KEY, {"game_id": game.id, "key": key, **spent})


def _columns(kept: KeptRow) -> dict[str, Any]:
    return {
        "entry": kept.row.entry.as_record(),
        "dealer": kept.row.dealer,
        "note": kept.row.note,
        "seats": list(kept.seats),
        "revision": kept.revision,
        "corrected": kept.corrected,
        "added_version": kept.added_version,
        "deleted_version": kept.deleted_version,
    }
