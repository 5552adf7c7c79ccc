"""The game and the period that a page of statistics was asked for.

The period is a `year`, or `from` and `to`, or else a `season`, which is `all` for all time.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from flask import request, url_for

from companion.club.nights import evening_date
from companion.club.seasons import seasons_of
from companion.games.registry import GAMES, game_named
from companion.limits import Refusal
from companion.stats.champions import Lead, leads_in
from companion.stats.hands import games_by_kind
from companion.stats.scope import Scope, activity_of
from companion.stats.standings import Standing, by_rating, by_wins, standings_in
from companion.store.models import Club
from companion.store.seasons import Season
from companion.web.core.results import freshen_results
from companion.web.core.transaction import db
from companion.web.standings.forms import ScopeForm
from companion.wording.figures import period_title
from companion.wording.language import _

ALL_TIME = "all"
_DATES = ("year", "from", "to")
PERIOD = (*_DATES, "season")
_NOTICE = timedelta(days=14)


@dataclass(frozen=True)
class Choice:
    """`kinds`, `years` and `seasons` are worth offering. If the form is refused, the scope is all
    time. `period` is what a link must carry to keep it. A club `wants_a_season` when its last is
    over, or nearly."""

    scope: Scope
    kinds: list[str]
    years: list[int]
    period: dict[str, str]
    form: ScopeForm
    seasons: list[Season]
    season: Season | None
    today: date
    wants_a_season: bool

    @property
    def title(self) -> str:
        return self.season.name if self.season else period_title(self.scope.first, self.scope.last)

    @property
    def status(self) -> int:
        return self.form.status

    @property
    def is_all_time(self) -> bool:
        return self.period in ({}, {"season": ALL_TIME})

    @property
    def past_seasons(self) -> list[Season]:
        return [each for each in self.seasons if each.last_day < self.today]

    def standings(self, names: Mapping[str, str]) -> list[Standing]:
        return standings_in(db(), self.scope, names, by_wins if self.season else by_rating)

    def champions(self) -> Lead | None:
        """Those of this season if it is over, or else of the latest that is."""
        past = [self.season] if self.season in self.past_seasons else self.past_seasons[:1]
        leads = leads_in(db(), self.scope.club_id, past, [self.scope.kind])
        return next((lead for lead in leads if lead.earns_title), None)

    def link(self, endpoint: str, **changes: Any) -> str:
        """Another page about the same game, and the same period unless one is given."""
        period = {} if changes.keys() & PERIOD else self.period
        asked: dict[str, Any] = {"game": self.scope.kind, **period, **changes}
        return url_for(endpoint, club_id=self.scope.club_id, **asked)

    def switch(self, **changes: Any) -> str:
        """This page about another game or period."""
        page = {key: value for key, value in (request.view_args or {}).items() if key != "club_id"}
        return self.link(request.endpoint or "", **page, **changes)

    def all_time(self) -> str:
        return self.switch(season=ALL_TIME if self.seasons else None)


def read_choice(club: Club, *, seasonal: bool = True) -> Choice:
    """Freshens the results first. Unless others are asked for, the game is the most played, and a
    `seasonal` page is about the current season."""
    freshen_results(club)
    activity = activity_of(db(), club.id)
    return _choose(club, activity.games, activity.years, seasonal=seasonal)


def read_players_choice(club: Club, player_id: str) -> Choice:
    """Of all time unless asked otherwise, as links to a player come from old nights too."""
    freshen_results(club)
    games = games_by_kind(db(), player_id)
    return _choose(club, games, activity_of(db(), club.id).years, seasonal=False)


def _choose(club: Club, games: Counter[str], years: list[int], *, seasonal: bool) -> Choice:
    form, kind, today = ScopeForm(), max(GAMES, key=games.__getitem__), evening_date(club)
    seasons = seasons_of(db(), club.id)
    season: Season | None = None
    dates: tuple[date, date] | None = None
    period: dict[str, str] = {}
    with form.refusing():
        kind = game_named(form.game.data or kind).rules.name
        if request.args.keys() & _DATES:
            dates = form.read_period()
            period = {name: text for name, text in form.asked.items() if dates and name in _DATES}
        elif season := _season(form.season.data, seasons, today if seasonal else None):
            dates, period = (season.first_day, season.last_day), {"season": season.id}
    if seasons and not period:
        period = {"season": ALL_TIME}
    if season and not form.game.data:
        played = activity_of(db(), club.id, season.first_day, season.last_day).games
        kind = max(GAMES, key=lambda name: (played[name], games[name]))
    kinds = [name for name in GAMES if games[name] or name == kind]
    begun = [each for each in seasons if each.first_day <= today or each is season]
    scope = Scope(club.id, kind, *dates or ())
    ending = bool(seasons) and seasons[0].last_day < today + _NOTICE
    return Choice(scope, kinds, years, period, form, begun, season, today, ending)


def _season(asked: str | None, seasons: list[Season], day: date | None) -> Season | None:
    if not asked:
        return next((s for s in seasons if day and s.first_day <= day <= s.last_day), None)
    season = next((each for each in seasons if each.id == asked), None)
    if season is None and asked != ALL_TIME:
        raise Refusal(_("There is no such season. It may have been deleted."))
    return season
