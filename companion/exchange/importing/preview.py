"""What a file would bring to a club, arranged for looking over."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz, process, utils
from sqlalchemy.orm import Session

from companion.club.players import players_of
from companion.engine.ruleset import Ruleset
from companion.exchange.importing.choices import Choices
from companion.exchange.importing.event_progress import Headway
from companion.exchange.importing.events import ComingEvent, compared_events
from companion.exchange.importing.files import Contents
from companion.exchange.importing.identity import has_played
from companion.exchange.importing.plan import Arrival, Plan, plan_import
from companion.exchange.seasons import seasons_left_out
from companion.store.models import Club
from companion.wording.formats import alphabetical

LIKENESS = 80
# Games with something to look at are shown beyond the first few, up to the second limit.
FIRST_GAMES = 20
MOST_GAMES = 500
MOST_TWINS = 30


@dataclass(frozen=True)
class NameMatch:
    """`chosen` is the club's name for `written`, or blank for a guest. `like` is a near miss."""

    written: str
    chosen: str
    like: str | None


@dataclass(frozen=True)
class Preview:
    """`club_names` are the players that the club has, in alphabetical order.

    A club that is `moving_in` takes on the export's name and time zone.
    """

    plan: Plan
    names: list[NameMatch]
    club_names: list[str]
    seasons_left_out: Sequence[str]
    events: Sequence[ComingEvent]
    moving_in: bool

    @property
    def contents(self) -> Contents:
        return self.plan.contents

    @cached_property
    def new_names(self) -> list[str]:
        known = {name.casefold() for name in self.club_names}
        return [each.written for each in self.names if each.written.casefold() not in known]

    @property
    def newcomers(self) -> list[str]:
        """The players that the club would gain, by the names chosen so far."""
        chosen = dict.fromkeys(each.chosen for each in self.names if each.chosen)
        return [name for name in chosen if name not in self.club_names]

    @property
    def remembered(self) -> list[NameMatch]:
        """The names that stand for someone else without anyone having said so this time."""
        others = (each for each in self.names if each.written.casefold() != each.chosen.casefold())
        return [each for each in others if each.written not in self.plan.answered]

    @cached_property
    def coming(self) -> list[Arrival]:
        """The games that are new, or carried on."""
        arrivals = self.plan.arrivals[: len(self.contents.legal)]
        return [each for each in arrivals if not each.asked and (each.more or not each.game_id)]

    @property
    def twins(self) -> list[Arrival]:
        """Those to ask about on one page, with any that have no answer among them."""
        asked = self.plan.asked
        if len(asked) > MOST_TWINS:
            asked = sorted(asked, key=lambda arrival: arrival.keep is not None)
        return asked[:MOST_TWINS]

    @property
    def shown(self) -> list[Arrival]:
        return [
            arrival
            for index, arrival in enumerate(self.coming)
            if index < FIRST_GAMES or arrival.game.flags or arrival.game.late or arrival.game.notes
        ][:MOST_GAMES]

    @property
    def already_here(self) -> int:
        return (
            len(self.contents.legal) - len(self.coming) - len(self.plan.asked) - self.deleted_since
        )

    @property
    def carried_on(self) -> int:
        return sum(bool(arrival.more) for arrival in self.coming)

    @property
    def deleted_since(self) -> int:
        return sum(arrival.deleted for arrival in self.plan.arrivals[: len(self.contents.legal)])

    @property
    def events_further(self) -> list[str]:
        return [e.record.event.name for e in self.events if e.progress is Headway.FURTHER]

    @property
    def events_aside(self) -> list[str]:
        return [e.record.event.name for e in self.events if e.progress is Headway.ASIDE]

    @property
    def flags(self) -> int:
        return sum(arrival.game.flags for arrival in self.coming)

    @property
    def has_hands(self) -> bool:
        return any(line.number for arrival in self.coming for line in arrival.game.sheet.lines)

    @property
    def undated(self) -> int:
        return sum(arrival.game.date is None for arrival in self.plan.new)

    @property
    def rulesets(self) -> dict[str, Ruleset]:
        """The rules of the first game of each kind."""
        rulesets = (game.sheet.ruleset for game in reversed(self.contents.legal))
        return dict(sorted({ruleset.name: ruleset for ruleset in rulesets}.items()))


def preview_of(db: Session, club: Club, contents: Contents, choices: Choices) -> Preview:
    plan = plan_import(db, club, contents, choices)
    known = {player.name.casefold(): player.name for player in players_of(db, club)}
    written = contents.names
    seated = {known.get(name.casefold()) for name in plan.choices.seated(written) if name}
    absent = sorted(set(known.values()) - seated)
    names = []
    for name in written:
        chosen = plan.choices.seated([name])[0] or ""
        is_new = chosen == name and name.casefold() not in known
        like = is_new and process.extractOne(
            name, absent, scorer=fuzz.WRatio, processor=_bare, score_cutoff=LIKENESS
        )
        names.append(
            NameMatch(name, known.get(chosen.casefold(), chosen), like[0] if like else None)
        )
    left_out = seasons_left_out(db, club.id, contents.club)
    events = list(compared_events(db, club, plan))
    moving_in = contents.club is not None and not has_played(db, club)
    return Preview(
        plan, names, sorted(known.values(), key=alphabetical), left_out, events, moving_in
    )


def _bare(name: str) -> str:
    letters = unicodedata.normalize("NFD", name)
    return utils.default_process("".join(c for c in letters if not unicodedata.combining(c)))
