"""Setting an event up, changing its settings, and putting it away."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy.orm import Session

from companion.engine.ruleset import Ruleset
from companion.engine.violation import Violation
from companion.events import checks
from companion.events.event import SEATS, Entrant, System
from companion.events.running.clock import check_minutes
from companion.events.running.drawing import refit
from companion.events.running.stored import entrants_of, find_event, published, ruleset_of, spelt
from companion.events.running.versions import bump
from companion.games.registry import GAMES
from companion.games.words import explain
from companion.limits import ROUNDS_PER_EVENT, TITLE_LENGTH, Refusal, clean_line
from companion.store.columns import new_id
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.store.names import names_by_id
from companion.wording.language import _

USUAL_HANDS = 4
_YEARS = range(1800, 3000)


@dataclass(frozen=True)
class Settings:
    """With no `length` the suggested one holds. `hands` is for each round of a rotation.

    `final` is how many go on to one, or 0. `dates` go by round, and make a league.
    """

    name: str
    ruleset: Ruleset
    system: System
    length: int | None = None
    final: int = 0
    minutes: int | None = None
    hands: int | None = None
    dates: tuple[date | None, ...] = ()


def settings_of(stored: ClubEvent) -> Settings:
    ruleset = ruleset_of(stored)
    length = None if stored.suggested_length else stored.length
    dates = tuple(date.fromisoformat(day) if day else None for day in stored.dates)
    timing = stored.final, stored.minutes, ruleset.max_hands, dates
    return Settings(stored.name, ruleset, System(stored.system), length, *timing)


def create_event(db: Session, club: Club, settings: Settings, event_id: str = "") -> ClubEvent:
    """A form that brings its own `event_id` makes one event, however often it is sent."""
    if found := find_event(db, club, event_id):
        return found
    taken = db.get(ClubEvent, event_id)
    if taken or not event_id:
        event_id = new_id()
    seed = secrets.randbelow(10**9)
    stored = ClubEvent(id=event_id, club=club, seed=seed, length=1, entrants=[], rounds=[])
    _take_on(stored, settings)
    db.add(stored)
    refit(db, stored, redraw=False)
    return stored


def change_settings(db: Session, stored: ClubEvent, settings: Settings) -> None:
    """New rules and dates hold for the rounds that are yet to be published."""
    rounds, was = published(stored), (stored.system, stored.final, stored.length)
    if rounds and (settings.ruleset.name, settings.system) != (stored.kind, stored.system):
        raise Refusal(_("The game and the system can't change once a round is published."))
    if settings.system.table_size != System(stored.system).table_size:
        stored.entrants = spelt(_regrouped(db, entrants_of(stored), settings.system.players_each))
    played = sum(not each.final for each in rounds)
    if settings.length is not None and settings.length < played:
        raise Refusal(_("Round %(n)d is published, so there can't be fewer.") % {"n": played})
    _take_on(stored, settings)
    changed = was != (stored.system, stored.final, stored.length)
    if changed and played < len(rounds):
        raise Refusal(_("The final has begun, so the rounds can't change."))
    redraw = was[0] != stored.system or any(
        changed and (each.final or stored.length == played) for each in stored.rounds[-1:]
    )
    refit(db, stored, redraw=redraw)


def delete_event(stored: ClubEvent, *, deleted: bool = True) -> None:
    """Only marks it, so it can be restored. Its games stay in the club as ordinary ones."""
    stored.deleted = deleted
    bump(stored)


def _regrouped(db: Session, entrants: Sequence[Entrant], size: int) -> list[Entrant]:
    """Pairs part, and single players pair up in the order in which they were entered."""
    people = [(player, each.absent) for each in entrants for player in each.line_up()]
    if len(people) % size:
        (name,) = names_by_id(db, [people[-1][0]]).values()
        raise Refusal(_("%(name)s needs a partner.") % {"name": name})
    groups = (dict(people[at : at + size]) for at in range(0, len(people), size))
    return [Entrant(tuple(each), absent=any(each.values()), id=new_id()) for each in groups]


def _take_on(stored: ClubEvent, settings: Settings) -> None:
    _check(settings)
    ruleset = _for_rotation(settings) if settings.system is System.ROTATION else settings.ruleset
    stored.name = clean_line(settings.name, TITLE_LENGTH)
    stored.kind, stored.options, stored.system = (
        ruleset.name,
        ruleset.options,
        settings.system.value,
    )
    stored.length = settings.length or stored.length
    stored.suggested_length = settings.length is None
    stored.final, stored.minutes = settings.final, settings.minutes
    stored.dates = [day.isoformat() if day else None for day in settings.dates]


def _check(settings: Settings) -> None:
    if not clean_line(settings.name, TITLE_LENGTH):
        raise Refusal(_("An event needs a name."))
    if settings.ruleset.players != SEATS:
        raise Refusal(_("An event is played at tables of four."))
    checks.check_system(settings.ruleset, settings.system)
    checks.check_final(settings.system, settings.final)
    length = 1 if settings.length is None else settings.length
    if not 1 <= length <= ROUNDS_PER_EVENT or len(settings.dates) > 2 * ROUNDS_PER_EVENT:
        raise Refusal(_("An event has 1 to %(limit)d rounds.") % {"limit": ROUNDS_PER_EVENT})
    if settings.minutes is not None:
        check_minutes(settings.minutes)
    for day in settings.dates:
        if day and day.year not in _YEARS:
            raise Refusal(_("“%(text)s” is not a date such as 2026-03-14.") % {"text": day})


def _for_rotation(settings: Settings) -> Ruleset:
    ruleset = settings.ruleset
    if (for_hands := GAMES[ruleset.name].for_hands) is None:
        return ruleset
    hands = (ruleset.max_hands or USUAL_HANDS) if settings.hands is None else settings.hands
    try:
        return for_hands(ruleset, hands)
    except Violation as violation:
        raise Refusal(explain(violation.reason)) from None
