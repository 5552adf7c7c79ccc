"""The round that comes next, and how many rounds an event needs."""

from companion.events import final, monrad, rotation, round_robin
from companion.events.event import Event, Round, System
from companion.events.standings import standings

_DRAWS = {
    System.MONRAD: monrad.draw,
    System.ROUND_ROBIN: round_robin.draw,
    System.ROTATION: rotation.draw,
}


def next_round(event: Event) -> Round | None:
    """None after the last, while a result is missing, and if too few are there to fill a table."""
    if not all(each.is_decided for each in event.published):
        return None
    if has_main_rounds_left(event):
        return _DRAWS[event.system](event) if len(event.field) >= event.system.table_size else None
    return final.draw(event, [line.entrant for line in standings(event)])


def has_main_rounds_left(event: Event) -> bool:
    if event.final_rounds or len(event.main_rounds) >= event.length:
        return False
    if event.system is not System.ROUND_ROBIN or not event.main_rounds:
        return True
    field = set(event.field)
    met = sum(field.issuperset(meeting) for meeting in event.meetings())
    return met < len(field) * (len(field) - 1) // 2


def is_over(event: Event) -> bool:
    more = has_main_rounds_left(event) or len(event.final_rounds) < final.length(event)
    return not more and all(each.is_decided for each in event.published)


def suggested_rounds(system: System, entrants: int) -> int:
    """A Monrad needs enough to leave one pair unbeaten, and five fill an evening of rotation."""
    everyone_meets = max(1, entrants - 1 + entrants % 2)
    if system is System.ROUND_ROBIN:
        return everyone_meets
    if system is System.MONRAD:
        return min(everyone_meets, max(3, (entrants - 1).bit_length()))
    return min(5, max(3, (entrants - 1) // 3))
