"""Queens, clean hands and moons, for the statistics."""

from collections.abc import Iterator
from operator import itemgetter

from companion.engine.rows import Points, Written
from companion.engine.sheet import Line
from companion.games.hearts.rules.game import Hearts
from companion.games.hearts.rules.takings import Takings, takings
from companion.games.parts.tallies import Count, Deed, Feat, Spotlight, Tallies
from companion.wording.language import N_, _
from companion.wording.names import Names

_MOONS = ("moon_add", "moon_subtract", "moon_rescue")


def _count(game: Hearts, line: Line, before: Points) -> Iterator[Count]:
    """Each `…_untold` counts the hands that don't tell whether the thing happened."""
    took = takings(game.rules, line.row.entry, before)
    # Written points with a note are the table's ruling, and show no cards unless a moon's.
    if isinstance(line.row.entry, Written) and line.row.note.strip() and not took.moon:
        took = Takings()
    for name, seats in (("queens", took.queen), ("cleans", took.clean), ("moons", took.moon)):
        if seats is None:
            yield from (Count(seat, f"{name}_untold") for seat in range(game.players))
        else:
            for seat in seats:
                yield Count(seat, name)


def shot_moon(line: Line) -> Deed | None:
    """Pairs never shoot, so the seat is the side."""
    return next((Deed(each.figures["seat"]) for each in line.remarks if each.kind in _MOONS), None)


def tell_moon(line: Line, names: Names, side: int) -> str:
    return _("%(name)s shot the moon.") % {"name": names.sides[side]}


TALLIES = Tallies(
    count=_count,
    feats={
        "moons": Feat(N_("Most moons in a game"), itemgetter("moons"), least=2),
        "cleans": Feat(N_("Most clean hands in a game"), itemgetter("cleans"), least=2),
        "queens": Feat(N_("Most queens in a game"), itemgetter("queens"), least=2),
    },
    spotlights={"moon": Spotlight(N_("Moon"), "moon", shot_moon, tell_moon, mark=N_("moon"))},
    worth=("values", "diamond", "partners", "moon", "moon_points", "moon_needs_bonus", "sun"),
    length=("target", "max_hands", "on_target"),
)
