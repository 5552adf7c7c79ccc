"""An import's changes to games that the club has, each with what an undo must know of it."""

from typing import NamedTuple

from companion.exchange.importing.amending import as_in_file, carried_on
from companion.exchange.importing.draft_nights import DraftNights
from companion.exchange.importing.draft_players import DraftRoster
from companion.exchange.importing.rewriting import Rewrite, rewrite
from companion.exchange.importing.twins import Keep, Twin
from companion.store.columns import Record


class Amendment(NamedTuple):
    """A change to a game of the club, and the `mark` that ties it to the import."""

    rewrite: Rewrite
    mark: Record


def amendment(
    twin: Twin, keep: Keep, mark: Record, roster: DraftRoster, nights: DraftNights
) -> Amendment:
    if keep is Keep.CLUB:
        return Amendment(Rewrite(twin.standing), mark | {"replaced": {}})
    had = twin.standing.content
    wanted = (carried_on if keep is Keep.LONGER else as_in_file)(twin, roster.seat)
    done = rewrite(twin.standing, wanted, roster.names)
    if wanted["date"] != had["date"]:
        night, position = nights.place_last(twin.theirs.date)
        done.game |= {"night_id": night.id, "position": position}
    if keep is Keep.LONGER:
        return Amendment(done, mark | {"added_rows": [row["id"] for row in done.added]})
    return Amendment(done, mark | {"replaced": {"before": had, "after": wanted}})
