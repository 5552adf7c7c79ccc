"""An entry that came too late, put into words."""

from dataclasses import asdict
from typing import Any

from companion.engine.declarations import agree
from companion.engine.rows import Entry, Row
from companion.games.words import describe, describe_declaration
from companion.scoring.commands import Conflict, Save, Settle, Vouched
from companion.scoring.conflicts import redeclared
from companion.scoring.reordering import readings, swaps_in
from companion.scoring.storing import log_since
from companion.scoring.table import Table
from companion.store.models import GameRow
from companion.web.core.replies import Problem
from companion.web.core.transaction import db
from companion.web.table.game_form import restored_words
from companion.web.table.hand_fields import new_key, record_as_fields
from companion.web.table.versions import Version, stored_version, version_of
from companion.wording.language import _


def conflict_context(table: Table, conflict: Conflict, late: Save | Settle) -> dict[str, Any]:
    game, row = table.game, late.row
    rival, twin = game.row(conflict.rival), game.row(conflict.twin)
    numbers = table.numbers
    cause, theirs = _cause(conflict), None
    if saved := rival or twin:
        theirs = stored_version(table, saved)
    elif conflict.cause == "declared" and game.bid:
        theirs = Version(describe_declaration(table.ruleset, game.bid, table.names))
    if conflict.cause == "restored":
        cause += " " + _whether_there(rival, numbers[twin.id] if twin else None)
    elif twin:
        cause = _("The same as yours is already saved, as hand %(n)s.") % {"n": numbers[twin.id]}
    kept = twin or rival
    return {
        "game": game,
        "table": table,
        "cause": cause,
        "restored": conflict.cause == "restored",
        "twin": twin,
        "saved_number": saved and numbers[saved.id],
        "next_number": table.sheet.dealt + 1,
        "theirs": theirs,
        "mine": version_of(table, row, None if conflict.cause == "restored" else saved),
        "mixed": None if twin else _their_bid_my_points(table, row, rival, conflict),
        "readings": _readings(table, late) if conflict.cause == "swapped" else None,
        "hidden": _fields(late, row, late.ticket.seated_at)
        | {"row": kept.id if kept else "", "choice-key": new_key()}
        | {"choice-version": game.version, "choice-era": game.club.era},
    }


def _whether_there(last: GameRow | None, twin_number: int | None) -> str:
    if twin_number:
        return _("Hand %(n)s is the same as yours.") % {"n": twin_number}
    return _("Is your hand on the sheet?") if last else _("The sheet has no hands.")


def _fields(late: Save | Settle, row: Row, seated: int) -> dict[str, Any]:
    told = {"id": late.new_id, "note": row.note, "ruled": int(isinstance(row, Vouched))}
    if row.dealer is not None:
        told["dealer"] = row.dealer
    return record_as_fields(row.entry.as_record()) | asdict(late.ticket) | told | {"seated": seated}


def _readings(table: Table, late: Save | Settle) -> dict[str, tuple[Version, dict[str, Any]]]:
    """Each as it would stand under today's names, with the fields that save it so."""
    lines = swaps_in(log_since(db(), table.game, late.ticket.seated_at))
    return {
        name: (version_of(table, row, None), _fields(late, row, table.game.version))
        for name, row in readings(table.ruleset, late.row, lines).items()
    }


def _their_bid_my_points(
    table: Table, mine: Row, rival: GameRow | None, conflict: Conflict
) -> Version | None:
    """Offered where it is a hand that can happen, and neither of the two."""
    theirs = rival.entry if rival else table.game.bid if conflict.cause == "declared" else None
    mixed = redeclared(table.ruleset, mine, theirs)
    if mixed is None or any(
        agree(table.ruleset.declaration, mixed.entry.as_record(), other or {})
        for other in (mine.entry.as_record(), theirs)
    ):
        return None
    version = version_of(table, mixed, rival)
    return version if version.scores else None


def declaration_problem(table: Table, conflict: Conflict, call: Entry | None) -> Problem:
    if call is None or conflict.cause == "swapped":
        return Problem(_cause(conflict))
    yours = _("Yours was not stored: %(bid)s.") % {
        "bid": describe(table.ruleset, call, table.names)
    }
    return Problem(f"{_cause(conflict)} {yours}")


def late_problem(table: Table, conflict: Conflict) -> Problem:
    """For inserting, adjusting or deleting, which another phone may have done first."""
    if not (rival := table.game.row(conflict.rival)):
        return Problem(_("This form was already saved. Save again to add another row."))
    if conflict.cause == "undone":
        said = _("Just deleted elsewhere: %(row)s. Delete again if this one should go too.")
    else:
        said = _("Just added elsewhere: %(row)s. Save again if yours should count too.")
    return Problem(said % {"row": stored_version(table, rival).story})


def _cause(conflict: Conflict) -> str:
    return {
        "taken": _("Another phone has saved this hand differently."),
        "resent": _("This form was already saved, with something else in it."),
        "undone": _("The hand before this one has been taken back."),
        "swapped": _("Players have changed places since this hand was begun. Check the names."),
        "over": _("The game was already over."),
        "declared": _("Another phone has stored a different bid."),
        "restored": restored_words(),
    }[conflict.cause]
