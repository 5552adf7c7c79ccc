from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.events import round_robin
from companion.events.byes import byes_had
from companion.events.draw import is_over, next_round, suggested_rounds
from companion.events.event import Entrant, System, meetings_in
from companion.events.lots import chance, lot
from companion.events.standings import standings
from tests.events.playing import blank, draws, played_out, with_round

SEEDS = st.integers(0, 10**6)
COMINGS_AND_GOINGS = st.dictionaries(
    st.integers(0, 8),
    st.dictionaries(st.sampled_from(["joined", "left"]), st.integers(1, 4), max_size=1),
    max_size=2,
)


def splits(entrants, size):
    if not entrants:
        yield []
        return
    for others in combinations(entrants[1:], size - 1):
        for rest in splits([each for each in entrants[1:] if each not in others], size):
            yield [(entrants[0], *others), *rest]


def repeats(event):
    return sum(times - 1 for times in event.meetings().values())


def assert_fair(event, drawn):
    had = byes_had(event)
    assert sorted(drawn.entrants) == event.field
    assert len(drawn.byes) == len(event.field) % event.system.table_size
    seated = set(event.field) - set(drawn.byes)
    assert all(had[out] <= had[each] for out in drawn.byes for each in seated)


@settings(max_examples=60)
@given(st.integers(2, 9), SEEDS, COMINGS_AND_GOINGS)
def test_no_monrad_draw_is_better_than_the_one_made(count, seed, changes):
    for event, drawn in draws(blank("swiss", count, count + 1, seed, changes)):
        assert_fair(event, drawn)
        met, had, field = event.meetings(), byes_had(event), event.field
        wins = {line.entrant: line.wins for line in reversed(standings(event))}

        def cost(tables, byes, met=met, wins=wins):
            gaps = sum((wins[one] - wins[other]) ** 2 for one, other in tables)
            return sum(two in met for two in tables), [list(wins).index(e) for e in byes], gaps

        due = [(e,) for e in field if had[e] == min(had[other] for other in field)]
        best = min(
            cost(tables, byes)
            for byes in (due if len(field) % 2 else [()])
            for tables in splits([each for each in field if each not in byes], 2)
        )
        assert cost(list(meetings_in(drawn)), drawn.byes) == best


@pytest.mark.parametrize("count", [2, 3, 4, 7, 12, 25])
def test_in_a_round_robin_all_meet_once_as_the_fixtures_said(count):
    event = blank("round_robin", count, suggested_rounds(System.ROUND_ROBIN, count))
    assert [drawn for _before, drawn in draws(event)] == round_robin.fixtures(event)
    end = played_out(event)
    assert end.meetings() == Counter(combinations(range(count), 2))
    assert (len(end.rounds), is_over(end)) == (event.length, True)
    assert set(byes_had(end).values()) == ({1} if count % 2 else set())


@settings(max_examples=40)
@given(st.integers(6, 10), SEEDS, COMINGS_AND_GOINGS)
def test_late_entry_and_withdrawal_leave_no_rematch_and_nobody_unmet(count, seed, changes):
    end = played_out(blank("round_robin", count, 30, seed, changes))
    assert repeats(end) == 0
    assert set(combinations(end.field, 2)) <= set(end.meetings())
    assert len(end.rounds) <= count + 4
    assert is_over(end)


def test_a_late_pair_takes_the_place_of_the_bye():
    end = played_out(blank("round_robin", 8, 30, changes={7: {"joined": 2}}))
    assert (len(end.rounds), len(end.meetings())) == (8, 28)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("count", "length", "least"),
    [(16, 5, 0), (20, 5, 0), (24, 4, 0), (28, 7, 0), (32, 8, 0), (19, 3, 0), (8, 2, 4), (4, 2, 6)],
)
def test_a_rotation_has_the_fewest_repeats_there_can_be(count, length, least, seed):
    assert repeats(played_out(blank("rotation", count, length, seed))) == least


@settings(max_examples=12)
@given(st.integers(6, 10), SEEDS, COMINGS_AND_GOINGS)
def test_no_last_round_of_a_rotation_has_fewer_repeats(count, seed, changes):
    rounds = list(draws(blank("rotation", count, 3, seed, changes)))
    for event, drawn in rounds:
        assert_fair(event, drawn)
    met, had, field = event.meetings(), byes_had(event), event.field
    best = min(
        sum(two in met for table in tables for two in combinations(table, 2))
        for byes in combinations(field, len(drawn.byes))
        if sorted(had[e] for e in byes) == sorted(had[e] for e in drawn.byes)
        for tables in splits([each for each in field if each not in byes], 4)
    )
    assert sum(two in met for two in meetings_in(drawn)) == best


def test_sixteen_never_meet_twice_however_round_one_was_seated():
    slips = ({n: n for n in range(at, 16, 4)} for at in range(4))
    assert repeats(played_out(with_round(blank("rotation", 16, 5), *slips))) == 0


def test_lots_fall_as_they_always_have_and_a_late_entry_moves_nobody():
    assert (lot(7, "standings", 0), chance(7, "monrad", 1)(1000)) == (10913553971001820061, 156)
    event = blank("swiss", 9, 3)
    later = replace(event, entrants=(*event.entrants, Entrant(("C", "D"), joined=2)))
    order = [line.entrant for line in standings(later) if line.entrant != 9]
    assert order == [line.entrant for line in standings(event)]
    assert next_round(later) == next_round(event) != next_round(replace(event, seed=2))


@pytest.mark.parametrize(("system", "count"), [("swiss", 1), ("round_robin", 0), ("rotation", 3)])
def test_too_few_get_no_draw(system, count):
    event = blank(system, count, 3)
    assert (next_round(event), is_over(event)) == (None, False)


def test_the_suggested_rounds():
    assert [suggested_rounds(System.MONRAD, n) for n in (0, 2, 7, 24, 200)] == [1, 1, 3, 5, 8]
    assert [suggested_rounds(System.ROTATION, n) for n in (8, 16, 100)] == [3, 5, 5]
