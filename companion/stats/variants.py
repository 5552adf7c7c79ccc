"""Which games can be compared, as short keys that lead back to their rules."""

import json
from functools import lru_cache

from companion.engine.ruleset import Ruleset, house_options
from companion.games.registry import GAMES, set_up


def variant_of(ruleset: Ruleset) -> str:
    """The same for games in which a hand is worth the same, at tables alike."""
    return _key(ruleset, ())


def contest_of(ruleset: Ruleset) -> str:
    """The same for games of one variant that also end alike."""
    return _key(ruleset, GAMES[ruleset.name].tallies.length)


def rules_behind(kind: str, key: str) -> Ruleset:
    players, options = json.loads(key)
    return set_up(kind, players, options)


@lru_cache(maxsize=256)
def _key(ruleset: Ruleset, further: tuple[str, ...]) -> str:
    options, worth = house_options(ruleset), GAMES[ruleset.name].tallies.worth
    if worth is not None:
        options = {name: options[name] for name in worth + further if name in options}
    return json.dumps([ruleset.players, options], separators=(",", ":"))
