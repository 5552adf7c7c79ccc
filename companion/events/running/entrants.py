"""Who is in an event. Once it has begun, a change holds only for the rounds to come."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from companion.club.players import Roster, names_in_club
from companion.club.reseating import take_over
from companion.events import checks
from companion.events.entrant_list import Listed, own_name, read_entrants, tidied
from companion.events.event import Entrant, Stage, Substitute, System
from companion.events.running.drawing import refit
from companion.events.running.loading import load_event
from companion.events.running.stored import entrant_number, entrants_of, published, spelt
from companion.limits import NAME_LENGTH, SUBSTITUTES_PER_ENTRANT, Refusal, clean_line
from companion.scoring.log import Actor
from companion.store.columns import new_id
from companion.store.events import ClubEvent
from companion.store.models import Game
from companion.store.names import names_by_id
from companion.wording.language import _


def add_entrants(
    db: Session, stored: ClubEvent, listed: Sequence[Listed], *, here: bool = True
) -> list[str]:
    """Returns their ids. New names join the club. Unless `here`, they wait to be ticked."""
    system, entrants = System(stored.system), entrants_of(stored)
    checks.check_room(system, len(entrants) + len(listed))
    roster, added = Roster(db, stored.club), []
    teams = {each.name.casefold() for each in entrants}
    for each in (tidied(each, system) for each in listed):
        players = tuple(roster.enrol(name, each.players).id for name in each.players)
        name = own_name(each.name, teams)
        teams.add(name.casefold())
        added.append(Entrant(players, name, _joining(stored), id=new_id()))
    # Those who are awaited count too, or a list that is sent twice would be entered twice.
    awaited = [replace(each, absent=False) for each in entrants if each.absent]
    _check_once(db, [*(e for e in awaited if not published(stored)), *added])
    _check_once(db, [*entrants, *added])
    keep_entrants(db, stored, [*entrants, *(replace(each, absent=not here) for each in added)])
    return [each.id for each in added]


def paste_entrants(
    db: Session, stored: ClubEvent, text: str, *, here: bool = True, picked: Sequence[Listed] = ()
) -> list[str]:
    """Returns the new ones' ids. One that is in already is not entered again.

    Raises BadList, which names the lines.
    """
    system, entrants, coming = System(stored.system), entrants_of(stored), _joining(stored)
    names = names_by_id(db, (player for each in entrants for player in each.line_up()))
    known = {_who(names[player] for player in each.line_up()): each for each in entrants}
    members = names_in_club(db, stored.club).values()
    listed = [*read_entrants(text, system, members=members), *picked]
    again = {known[who].id for each in listed if (who := _who(each.players)) in known}
    others = (e for e in entrants if e.id not in again and (coming == 1 or e.plays_in(coming)))
    entered = (names[player] for each in others for player in each.line_up())
    read_entrants(text, system, entered, members)
    # The whole list, pasted again for one more name, says nothing of who has come or gone.
    if here and again and not any(e.id in again and e.plays_in(coming) for e in entrants):
        mark_here(db, stored, again, here=True)
    new = [each for each in listed if _who(each.players) not in known]
    return add_entrants(db, stored, new, here=here)


def name_entrant(db: Session, stored: ClubEvent, entrant_id: str, name: str) -> None:
    entrants, number = entrants_of(stored), entrant_number(stored, entrant_id)
    entrants[number] = replace(entrants[number], name=clean_line(name, NAME_LENGTH))
    keep_entrants(db, stored, entrants)


def remove_entrant(db: Session, stored: ClubEvent, entrant_id: str) -> None:
    """Once a round is published it withdraws instead, as tables and lots go by its number."""
    if published(stored):
        mark_here(db, stored, [entrant_id], here=False)
    elif any(each["id"] == entrant_id for each in stored.entrants):
        stored.entrants = [each for each in stored.entrants if each["id"] != entrant_id]
        refit(db, stored, redraw=True)


def mark_here(db: Session, stored: ClubEvent, entrant_ids: Collection[str], *, here: bool) -> None:
    """Ticks who has come. Later on that is a late entry or a return, and unticking withdraws."""
    entrants, last = entrants_of(stored), len(published(stored))
    for number in (entrant_number(stored, entrant_id) for entrant_id in entrant_ids):
        entrant = entrants[number]
        if here and entrant.absent:
            entrant = replace(entrant, absent=False, joined=_joining(stored))
        elif here:
            entrant = replace(entrant, left=None)
        elif entrant.joined > last:
            entrant = replace(entrant, absent=True)
        elif not entrant.absent:
            entrant = replace(entrant, left=entrant.left or last)
        entrants[number] = entrant
    keep_entrants(db, stored, entrants)


def withdraw(db: Session, stored: ClubEvent, entrant_id: str) -> None:
    """A game that it has in the present round stands, or takes a walkover."""
    mark_here(db, stored, [entrant_id], here=False)


def substitute(
    db: Session, stored: ClubEvent, actor: Actor, entrant_id: str, player_id: str, name: str
) -> None:
    """`name` takes over from the next hand on. The entrant keeps its results."""
    live, number = load_event(db, stored), entrant_number(stored, entrant_id)
    entrants, start, game = list(live.event.entrants), live.current + 1, None
    entrant, (player,) = entrants[number], Roster(db, stored.club).seat([name])
    if player is None:
        raise Refusal(_("A player needs a name."))
    if player_id not in entrant.line_up():
        if player in entrant.line_up():
            return
        raise Refusal(_("That player isn't playing for this entrant."))
    if len(entrant.substitutes) >= SUBSTITUTES_PER_ENTRANT:
        limit = {"limit": SUBSTITUTES_PER_ENTRANT}
        raise Refusal(_("An entrant can have at most %(limit)d substitutions.") % limit)
    if live.current and live.event.rounds[live.current - 1].stage is Stage.PLAYING:
        for table in live.tables[live.current - 1]:
            if number in table.entrants and table.game_id and not table.winners:
                start, game = live.current, db.get_one(Game, table.game_id)
    start = max([start, *(earlier.round for earlier in entrant.substitutes)])
    change = Substitute(start, player_id, player)
    entrants[number] = replace(entrant, substitutes=(*entrant.substitutes, change))
    keep_entrants(db, stored, entrants)
    if game and player_id in game.seats:
        take_over(db, game, actor, game.seats.index(player_id), name)


def keep_entrants(db: Session, stored: ClubEvent, entrants: Sequence[Entrant]) -> None:
    _check_once(db, entrants)
    coming = len(published(stored)) + 1
    before, after = (
        [number for number, each in enumerate(some) if each.plays_in(coming)]
        for some in (entrants_of(stored), entrants)
    )
    stored.entrants = spelt(entrants)
    refit(db, stored, redraw=before != after)


def _joining(stored: ClubEvent) -> int:
    if any(each.final for each in published(stored)):
        raise Refusal(_("The final has begun, so nobody can join."))
    return len(published(stored)) + 1


def _check_once(db: Session, entrants: Sequence[Entrant]) -> None:
    if twice := checks.find_twice(entrants):
        raise checks.entered_twice(names_by_id(db, [twice[1]])[twice[1]])


def _who(names: Iterable[str]) -> frozenset[str]:
    return frozenset(name.casefold() for name in names)
