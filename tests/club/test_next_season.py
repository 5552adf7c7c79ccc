from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.club.next_season import next_season
from companion.club.seasons import Term, check_term

TODAY = date(2026, 10, 5)


def term(text):
    name, first, last = text.rsplit(" ", 2)
    return Term(name, date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize(
    ("had", "expected"),
    [
        ([], "2026 2026-01-01 2026-12-31"),
        (["2026 2026-01-01 2026-12-31"], "2027 2027-01-01 2027-12-31"),
        (["Winter 2026–27 2026-09-01 2027-05-31"], "Winter 2027–28 2027-09-01 2028-05-31"),
        (["Talvi 2026/2027 2026-03-01 2027-02-28"], "Talvi 2027/2028 2027-03-01 2028-02-29"),
        (["Spring 2026-01-01 2026-06-30"], "July–December 2026 2026-07-01 2026-12-31"),
        (["January 2026-01-01 2026-01-31"], "February 2026 2026-02-01 2026-02-28"),
        (["Cottage 2026-07-04 2026-07-10"], "July 2026 2026-07-11 2026-07-17"),
        (["The league 2026-09-01 2027-05-31"], "2027–2028 2027-09-01 2028-05-31"),
        (
            ["Autumn 2025 2025-09-01 2025-12-15", "Spring 2026 2026-01-10 2026-05-31"],
            "Autumn 2026 2026-09-01 2026-12-15",
        ),
    ],
)
def test_the_next_season_keeps_the_clubs_rhythm(had, expected):
    assert next_season([term(each) for each in had], TODAY) == term(expected)


@given(st.lists(st.dates(date(2023, 1, 1), date(2029, 1, 1)), min_size=2, max_size=8, unique=True))
def test_the_guess_can_always_be_saved(days):
    days.sort()
    had = [Term("Season", *ends) for ends in zip(days[::2], days[1::2], strict=False)]
    guess = next_season(had, TODAY)
    check_term(guess, had)
    assert guess.first_day > had[-1].last_day
