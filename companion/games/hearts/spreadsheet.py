"""Hearts in spreadsheets."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import sub

from companion.engine.cards import QUEEN_OF_SPADES
from companion.games.hearts.rules.game import Hearts
from companion.games.hearts.rules.hand import HeartsHand, moon_hands, points_taken
from companion.games.parts.spreadsheet import (
    ALONE,
    NAMED,
    TALK,
    Cells,
    Detail,
    Jotted,
    Spreadsheet,
    Unclear,
    Values,
)
from companion.wording.language import _


def _write(game: Hearts, hand: HeartsHand) -> list[Cells]:
    by_seat = points_taken(game.rules, hand)
    return [{"taken": sum(by_seat[seat] for seat in side)} for side in game.sides]


def _no_moon() -> Unclear:
    return Unclear(_("This tells of a moon, but no hand has one. Write its scores."))


def _settle(game: Hearts, hands: Sequence[Jotted]) -> Iterator[Values]:
    """Some count only the hearts and mark the queen's taker, or write nothing but "moon"."""
    rules, worth = game.rules, game.rules.worth.get(QUEEN_OF_SPADES, 0)
    written = [tuple(value or 0 for value in values) for values, _details in hands]
    steps = {*written, *(tuple(map(sub, after, before)) for before, after in pairwise(written))}
    hearts_only = all(sum(points) != rules.hand_total for points in written)
    seats = range(game.players if rules.settlements else 0)
    moons = [
        game.score(next(iter(moon_hands(rules, seat))), (0,) * len(game.sides), 0).points
        for seat in seats
    ]
    for (values, details), points in zip(hands, map(list, written), strict=True):
        shooter = details.get("moon", Detail()).side
        lacking = rules.hand_total - sum(points)
        marked = "queen" in details or (NAMED in details and hearts_only and lacking == worth)
        if marked and abs(lacking - worth) * 2 < worth:
            if (taker := details.get("queen", Detail()).side) is None:
                raise Unclear(_("The queen's points are missing, and it isn't clear who took her."))
            points[taker] += worth
            values = tuple(new or old for new, old in zip(points, values, strict=True))
            shooter = taker if points[taker] == rules.penalty_total else None
        took_all = shooter is not None and points[shooter] == sum(points) == rules.penalty_total
        if shooter is not None and rules.settlements and (took_all or not any(points)):
            if TALK in details and moons[shooter] not in steps:
                raise _no_moon()
            values = values if TALK in details else moons[shooter]
        elif {ALONE, "moon"} <= details.keys() and not steps.intersection(moons):
            raise _no_moon()
        elif "queen" in details and TALK not in details and not any(points):
            raise Unclear(_("This marks the queen, but has no scores."))
        yield values


SPREADSHEET = Spreadsheet(
    called=r"\b(hearts|hertta|hertat|hjärter)",
    details={
        "queen": """* q qs sq q♠ ♠q ♠ 👑 👸 queen lady akka pataakka pata-akka ämmä eukko rouva
            patarouva mustamaija musta_maija akan dam damen spaderdam spaderdamen spader_dam
            svarta_maja queen_of_spades""",
        "moon": """🌙 🌕 🌚 🌛 🌜 moon moons shot shooter stm slam kuu kuut kuun kuuhun läpi
            puhallus puhallukset puhalsi måne månen slamm ampui_kuun shot_the_moon sköt_månen
            tog_allt tog_alla otti_kaikki took_them_all took_everything""",
    },
    signs=("queen", "moon"),
    settle=_settle,
    scoring_options=("diamond", "values", "moon"),
    pairs_option="partners",
    write=_write,
)
