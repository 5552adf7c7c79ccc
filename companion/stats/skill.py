"""Weng and Lin's Bradley–Terry rating with full pairing (JMLR 12, 2011, algorithm 1).

A test holds it to OpenSkill's, which spends most of a replay on copying and naming its ratings.
"""

from collections.abc import Sequence
from math import exp, sqrt

# An estimate of skill, μ, and its uncertainty, σ.
Skill = tuple[float, float]

FIRST_MU, FIRST_SIGMA = 25.0, 25.0 / 3.0
# Cards hold far more luck than the games that the usual 25/6 is meant for.
BETA = 50.0
_LUCK = 2 * BETA**2
# Each game adds this to a player's variance, so that a rating never sets.
_DRIFT = (25.0 / 300.0) ** 2


def after_a_game(sides: Sequence[Sequence[Skill]], places: Sequence[int]) -> list[list[Skill]]:
    """Each side wins, ties or loses against every other.

    Plackett–Luce, the more usual model, would give joint winners no more than the side behind.
    """
    teams = []
    for side, place in zip(sides, places, strict=True):
        mu = variance = 0.0
        for own, sigma in side:
            mu += own
            variance += sigma * sigma + _DRIFT
        teams.append((place, mu, variance))
    # Summed in one order, those who are level stay level to the last bit.
    in_order, after = sorted(teams), []
    for team, side in zip(teams, sides, strict=True):
        place, mu, variance = team
        gain = learnt = 0.0
        for other in in_order:
            if other is not team:
                their_place, their_mu, their_variance = other
                spread = sqrt(variance + their_variance + _LUCK)
                expected = 1.0 / (1.0 + exp((their_mu - mu) / spread))
                outcome = 1.0 if place < their_place else 0.5 if place == their_place else 0.0
                gain += (outcome - expected) / spread
                learnt += expected * (1.0 - expected) / (spread * spread * spread)
        learnt *= sqrt(variance)
        skills = []
        for own, sigma in side:
            doubt = sigma * sigma + _DRIFT
            skills.append((own + doubt * gain, sqrt(doubt * (1.0 - doubt * learnt))))
        after.append(skills)
    return after
