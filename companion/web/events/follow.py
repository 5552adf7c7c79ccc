"""An event on a player's phone: where to sit, and how everyone is doing."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.engine.ruleset import house_options
from companion.events.running.clock import Clock
from companion.events.standings import Line
from companion.store.events import ClubEvent
from companion.store.models import Club, Game
from companion.web.core import guests
from companion.web.core.access import allowed
from companion.web.core.transaction import db
from companion.web.events import turns
from companion.web.events.chosen import my_entrant, only_watches
from companion.web.events.live import clock_now, mark_of, no_news_at, no_scores
from companion.web.events.snapshot import Snapshot, snapshot_of
from companion.web.events.turns import Turn
from companion.web.setup.option_fields import option_texts

blueprint = Blueprint("follow", __name__, url_prefix="/c/<club_id>/events/<event_id>")

_VIEWS = ("standings", "tables", "games")
_TOP_LINES, _MOST_LINES = 8, 16


@dataclass(frozen=True)
class Following:
    """All that one phone shows. `cards` are the tables whose codes it has scanned."""

    event: ClubEvent
    live: Snapshot
    clock: Clock | None
    mine: int | None
    cards: list[int]
    view: str

    @property
    def turn(self) -> Turn | None:
        """Its entrant's, or else that of the table whose card it scanned last."""
        if self.mine is not None:
            return turns.turn_of(self.live, self.mine, self.live.current)
        return turns.turn_at(self.live, self.live.current, self.cards[0]) if self.cards else None

    @property
    def fixture(self) -> Turn | None:
        """The entrant's next game in a league, once the last has been played."""
        if self.mine is None or (self.turn and self.turn.is_in_play):
            return None
        ahead = range(self.live.current + 1, self.live.rounds_known + 1)
        coming = (turns.turn_of(self.live, self.mine, number) for number in ahead)
        return next((turn for turn in coming if turn and turn.table), None)

    @property
    def other_table(self) -> Turn | None:
        """The one whose card has just been scanned, if the entrant doesn't play there."""
        number, turn = request.args.get("card", 0, int), self.turn
        if number not in self.cards or (turn and turn.number == number):
            return None
        return turns.turn_at(self.live, self.live.current, number)

    @property
    def asks_who(self) -> bool:
        entered = bool(self.live.event.entrants) and not self.live.over
        return entered and self.mine is None and not only_watches(self.event)

    @property
    def round_shown(self) -> int:
        return max(
            1, min(request.args.get("round", self.live.current, int), self.live.rounds_known)
        )

    @property
    def line(self) -> Line | None:
        return next((line for line in self.live.settled if line.entrant == self.mine), None)

    @property
    def lines(self) -> list[Line]:
        """In a big event, the top and the entrant's own neighbours."""
        lines, own = self.live.settled, self.line.place if self.line else 0
        if len(lines) <= _MOST_LINES:
            return lines
        return [each for each in lines if each.place <= _TOP_LINES or abs(each.place - own) <= 2]

    @property
    def mark(self) -> str:
        """Another table's score is in it only while the page shows all the tables."""
        shown = self.view == "tables" and self.live.scores
        time = self.clock and self.clock.setting
        return mark_of(self.live.outline, time, self.mine, self.cards, g.role, self.turn, shown)

    @property
    def rules_url(self) -> str:
        """Spelt out, as a guest may open the rules of no game but their own."""
        ruleset = self.live.event.ruleset
        options: dict[str, Any] = option_texts(house_options(ruleset))
        return url_for("rulebook.page", game=ruleset.name, **options)

    def may_score(self, turn: Turn) -> bool:
        return g.role >= Role.PLAYER or turn.number in self.cards

    def may_open(self, turn: Turn) -> bool:
        return bool(turn.game_id) and (not g.guest or turn.number in self.cards)

    def url(self, endpoint: str = "follow.page", **query: Any) -> str:
        return url_for(endpoint, club_id=self.event.club_id, event_id=self.event.id, **query)


@blueprint.get("")
@allowed(Role.WATCH)
def page(club: Club, event: ClubEvent) -> ResponseReturnValue:
    return _render("events/follow/page.html", _following(event))


@blueprint.get("/news")
@allowed(Role.WATCH, poll=True)
def news(club: Club, event: ClubEvent) -> ResponseReturnValue:
    me = _following(event)
    if me.view == "tables":
        quiet = no_scores(event, me.mark)
    else:
        game = db().get(Game, me.turn.game_id) if me.turn and me.turn.game_id else None
        quiet = no_news_at(event, me.mark, game)
    return quiet or _render("events/follow/news.html", me)


def _following(event: ClubEvent) -> Following:
    live, view = snapshot_of(event), request.args.get("show", "")
    mine = my_entrant(event, live)
    if view not in _VIEWS or (view == "games" and mine is None):
        view = _VIEWS[0]
    return Following(event, live, clock_now(event), mine, guests.tables_in(event.id), view)


def _render(template: str, me: Following) -> str:
    return render_template(template, me=me, event=me.event, live=me.live, turns=turns)
