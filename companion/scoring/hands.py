"""Saving a hand exactly once, however many phones enter it and however often it is sent."""

from collections.abc import Iterable
from dataclasses import replace

from companion.engine.declarations import agree, declared_in
from companion.engine.rows import Row, Written
from companion.engine.sheet import Sheet
from companion.engine.violation import Violation
from companion.scoring import rows
from companion.scoring.commands import CameByFile, Conflict, Delete, Save, TakeOut, Undo, Withdraw
from companion.scoring.declaring import is_own_declaration
from companion.scoring.since import entered_elsewhere, hands_since, is_swap, logged_since
from companion.scoring.state import GameState, KeptRow, digest_of


def save(state: GameState, command: Save) -> GameState:
    ticket, digest = command.ticket, digest_of(command.row)
    known = state.keys.get(ticket.key)
    if known and known.digest in (digest, ""):
        return state
    since = hands_since(state, ticket)
    rival = since.rival
    dealer = rival.row.dealer if rival else state.next_dealer
    sheet = rows.judged(state.sheet_before(rival), command.row, dealer)
    hand, rival_id = sheet.lines[-1].row, rival.id if rival else None
    if known:
        raise Conflict("resent", rival_id)
    if rival and is_same_hand(state, hand, rival):
        return state.spending(ticket.key, digest, rival.added_version)
    twin = _twin(state, command, hand, since.added)
    if rival or twin or since.taken_back:
        raise Conflict("undone" if since.taken_back and not rival else "taken", rival_id, twin)
    if state.sheet.over:
        raise Conflict("over")
    taken_over = not all(map(is_swap, logged_since(state, ticket.version, "seats")))
    # A hand that waited while someone took over a seat was played by whoever sat there before.
    seats = state.live_rows[-1].seats if taken_over and state.live_rows else None
    state = rows.append(state, command, _as_declared(state, command, sheet), seats)
    return state.spending(ticket.key, digest, state.version, command.new_id)


def withdraw(state: GameState, command: Withdraw) -> GameState:
    """A hand that has not arrived is barred, in case it still does."""
    known = state.keys.get(command.ticket.key)
    if known is None:
        return state.spending(command.ticket.key, "", state.begun_at(command.ticket))
    for kept in state.live_rows:
        if kept.id == known.row_id:
            way = Undo if kept is state.live_rows[-1] else Delete
            return rows.delete(state, way(command.by, kept.id, kept.revision))
    return state


def take_out(state: GameState, command: TakeOut) -> GameState:
    """The hands behind it follow it, unless that would hide from them what others have played."""
    ticket, deletion = command.ticket, command.deletion
    if ticket.key in state.keys:
        return state
    since, begun = hands_since(state, ticket), state.begun_at(ticket)
    if deletion is None:
        return state.spending(ticket.key, "", begun)
    gone_already = not state.row(deletion.row_id).live
    state = rows.delete(state, deletion)
    unseen = since.added or since.taken_back > gone_already
    return state.spending(ticket.key, "", begun if unseen else state.version)


def came_by_file(state: GameState, command: CameByFile) -> GameState:
    if command.ticket.key in state.keys:
        return state
    version = state.row(command.row_id).added_version if command.row_id else state.version
    return state.spending(command.ticket.key, "", version, command.row_id)


def _as_declared(state: GameState, command: Save, sheet: Sheet) -> Sheet:
    """The hand that ends the sheet takes on what was declared for it and it leaves out."""
    ruleset, hand = state.ruleset, sheet.lines[-1].row
    record = hand.entry.as_record()
    own = declared_in(ruleset.declaration, record)
    if not (state.declared and own):
        return sheet
    if not agree(ruleset.declaration, state.declared, own):
        if is_own_declaration(state, command.ticket):
            return sheet
        raise Conflict("declared")
    if state.declared.keys() <= own.keys():
        return sheet
    return state.sheet.add(replace(hand, entry=ruleset.read_hand(state.declared | record)))


def _twin(state: GameState, command: Save, hand: Row, added: Iterable[KeptRow]) -> str | None:
    """The same hand in another place: saved out of turn by another phone, or inserted."""
    earlier = state.keys.get(command.ticket.after)
    repeats = earlier and earlier.digest == digest_of(command.row)
    wary = (command.from_pad or earlier) and not repeats
    others = entered_elsewhere(state, command.ticket.version, command.by.phone) if wary else []
    return next((kept.id for kept in (*added, *others) if is_same_hand(state, hand, kept)), None)


def is_same_hand(state: GameState, hand: Row, rival: KeptRow) -> bool:
    mine, theirs = hand.entry, rival.row.entry
    if not isinstance(mine, Written) and not isinstance(theirs, Written):
        return agree(state.ruleset.declaration, mine.as_record(), theirs.as_record())
    sheet = state.sheet_before(rival)
    try:
        return sheet.add(hand).lines[-1].scores == sheet.add(rival.row).lines[-1].scores
    except Violation:
        return False
