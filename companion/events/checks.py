"""What any event must keep to, whether it comes from a form or from a file."""

from collections.abc import Sequence

from companion.engine.ruleset import Ruleset
from companion.events.event import Entrant, System, systems_for
from companion.limits import PLAYERS_PER_EVENT, Refusal
from companion.wording.formats import either
from companion.wording.language import _


def check_system(ruleset: Ruleset, system: System) -> None:
    if system not in systems_for(ruleset):
        if system is System.ROTATION:
            raise Refusal(_("A rotation is for single players, and this game is played in pairs."))
        raise Refusal(_("This system is for pairs, and this game is played by single players."))


def check_final(system: System, size: int) -> None:
    if size and size not in system.finals:
        sizes = either([str(each) for each in system.finals])
        raise Refusal(_("A final is for the best %(sizes)s.") % {"sizes": sizes})


def check_room(system: System, entrants: int) -> None:
    if entrants * system.players_each > PLAYERS_PER_EVENT:
        raise Refusal(
            _("An event holds at most %(pairs)d pairs or %(players)d players.")
            % {"pairs": PLAYERS_PER_EVENT // 2, "players": PLAYERS_PER_EVENT}
        )


def check_players(system: System, count: int) -> None:
    if count != system.players_each:
        if system is System.ROTATION:
            raise Refusal(_("Each entrant is one player."))
        raise Refusal(_("A pair needs two players, such as “Aino & Liisa”."))


def find_twice(entrants: Sequence[Entrant]) -> tuple[int, str] | None:
    """An entrant with a player who is in some round twice. One who has left may enter again."""
    changes = {each.joined for each in entrants}
    changes.update(change.round for each in entrants for change in each.substitutes)
    for number in sorted(changes):
        seen = set()
        for index, entrant in enumerate(entrants):
            for player in entrant.line_up(number) if entrant.plays_in(number) else ():
                if player.casefold() in seen:
                    return index, player
                seen.add(player.casefold())
    return None


def entered_twice(name: str) -> Refusal:
    return Refusal(
        _("%(name)s is entered twice. If they are two people, add an initial.") % {"name": name}
    )
