from random import Random

import pytest
from openskill.models import BradleyTerryFull

from companion.stats.skill import BETA, FIRST_MU, FIRST_SIGMA, after_a_game


def test_a_thousand_games_rate_as_in_openskill():
    chance, model = Random(1), BradleyTerryFull(beta=BETA)
    ours, theirs = [(FIRST_MU, FIRST_SIGMA)] * 10, [model.rating() for _ in range(10)]
    for _ in range(1000):
        count, size = chance.choice([(2, 1), (3, 1), (4, 1), (6, 1), (2, 2), (3, 2)])
        seated = chance.sample(range(10), count * size)
        sides = [seated[side::count] for side in range(count)]
        totals = [chance.randrange(5) + side[0] // 3 for side in sides]
        places = [1 + sum(other < total for other in totals) for total in totals]
        mine = after_a_game([[ours[player] for player in side] for side in sides], places)
        rated = model.rate([[theirs[player] for player in side] for side in sides], ranks=places)
        for side, skills, ratings in zip(sides, mine, rated, strict=True):
            for player, skill, rating in zip(side, skills, ratings, strict=True):
                ours[player], theirs[player] = skill, rating
    for skill, rating in zip(ours, theirs, strict=True):
        assert skill == pytest.approx((rating.mu, rating.sigma), abs=1e-9)
