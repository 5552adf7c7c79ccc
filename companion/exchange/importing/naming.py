"""Who a file's names are, as far as the club has been told before."""

from collections.abc import Mapping, Sequence

from companion.club.other_names import GUEST, Meanings, other_names
from companion.club.players import Roster
from companion.exchange.importing.files import Contents
from companion.store.models import Club, Player


def recalled_names(club: Club, players: Sequence[Player], contents: Contents) -> dict[str, str]:
    """As in `Choices.names`. An export of this very club knows its players by their ids."""
    names = {player.id: player.name for player in players}
    taken = {name.casefold() for name in names.values()}
    recalled = {key: names.get(meant, GUEST) for key, meant in other_names(club, players).items()}
    if contents.club:
        for each in contents.club.players:
            if each.id in names:
                recalled[each.name.casefold()] = names[each.id]
        recalled = {key: name for key, name in recalled.items() if key != name.casefold()}
    if recalled:
        # A file that has "Eero K" as well doesn't mean him by the club's own "Eero".
        plain = {name.casefold() for name in contents.names} - recalled.keys()
        recalled = {k: n for k, n in recalled.items() if not (k in taken and n.casefold() in plain)}
        _keep_apart(recalled, contents)
    return recalled


def answered_names(
    contents: Contents, answers: Mapping[str, str], recalled: Mapping[str, str]
) -> dict[str, str]:
    """The answers that are news, by the names as the file writes them."""
    return {
        name: answers[key]
        for name in (contents.names if answers else ())
        if (key := name.casefold()) in answers
        and answers[key].casefold() != recalled.get(key, name).casefold()
    }


def names_to_remember(
    club: Club,
    roster: Roster,
    contents: Contents,
    answered: Mapping[str, str],
    ids: Mapping[str, str],
) -> Meanings:
    """An export's other names give way to those that the club has, and to the answers."""
    meanings: dict[str, str | None] = {}
    if stored := contents.club:
        had = other_names(club, roster.players)
        theirs = dict.fromkeys(stored.guest_names, GUEST)
        theirs |= {name: ids[each.id] for each in stored.players for name in each.other_names}
        here, exported = {each.id for each in roster.players}, {ids[p.id] for p in stored.players}
        for name, meant in theirs.items():
            named = roster.find(name)
            free = name.casefold() not in had and (named is None or named.id in exported)
            if free and (meant == GUEST or meant in here) and not (named and named.id == meant):
                meanings[name] = meant
    for name, chosen in answered.items():
        if player := roster.find(chosen):
            meanings[name] = player.id
        elif not chosen:
            # A player of the club who was a guest for once is still that player.
            meanings[name] = None if roster.find(name) else GUEST
    return meanings


def _keep_apart(recalled: dict[str, str], contents: Contents) -> None:
    """Two who sit at one table are two people."""
    games = (*contents.legal, *contents.deleted)
    for players in {seated for game in games for seated in (game.players, *game.seatings)}:
        keys = [name.casefold() for name in players if name]
        meant = [recalled.get(key, key).casefold() for key in keys]
        for key, name in zip(keys, meant, strict=True):
            if name and meant.count(name) > 1:
                recalled.pop(key, None)
