"""An event's results as a newspaper prints them: running text, with no table."""

from collections.abc import Iterator, Sequence
from datetime import date

from companion.events.draw import is_over
from companion.events.event import Event, System, Table
from companion.events.final import has_bronze_game
from companion.events.standings import Line
from companion.events.words import figure, round_title, system_title
from companion.games.words import game_title
from companion.wording import formats
from companion.wording.language import _, ngettext, pgettext


def newspaper_text(
    event: Event, lines: Sequence[Line], titles: Sequence[str], people: Sequence[str], day: date
) -> str:
    """`titles` go by entrant, and so do `people`, which are given after a team's name."""
    if event.system is System.ROTATION:
        field = ngettext("%(num)d player", "%(num)d players", len(lines))
    else:
        field = ngettext("%(num)d pair", "%(num)d pairs", len(lines))
    played = sum(each.is_decided for each in event.main_rounds)
    facts = (
        game_title(event.ruleset.name),
        system_title(event.system),
        field % {"num": len(lines)},
        ngettext("%(num)d round", "%(num)d rounds", played) % {"num": played},
    )
    places = ", ".join(_place(event, line, titles, people) for line in lines)
    heading = _("Results") if is_over(event) else pgettext("of an event", "Standings")
    head = f"{event.name}, {formats.day(day)}\n{', '.join(facts)}."
    return "\n\n".join([head, *_games(event, titles), f"{heading}: {places}."]) + "\n"


def _place(event: Event, line: Line, titles: Sequence[str], people: Sequence[str]) -> str:
    who = titles[line.entrant]
    if event.entrants[line.entrant].name:
        who += f" ({people[line.entrant]})"
    if event.system is System.ROTATION:
        return f"{line.place}) {who} {figure(line.average)}"
    wins = ngettext("%(num)d win", "%(num)d wins", line.wins) % {"num": line.wins}
    return f"{line.place}) {who} {wins}"


def _games(event: Event, titles: Sequence[str]) -> Iterator[str]:
    """Those of the final, or of a league's latest round."""
    rounds = [(n, each) for n, each in enumerate(event.published, 1) if each.is_decided]
    latest = rounds[-1:] if event.system is System.ROUND_ROBIN and any(event.dates) else []
    for number, played in [each for each in reversed(rounds) if each[1].final] or latest:
        title, games = round_title(event, number), [_game(each, titles) for each in played.tables]
        if has_bronze_game(event, number):
            yield f"{title}: {games.pop(0)}."
            title = _("Bronze game")
        yield f"{title}: {', '.join(games)}."


def _game(table: Table, titles: Sequence[str]) -> str:
    order = sorted(
        table.entrants, key=lambda each: (each not in table.winners, table.total_of(each))
    )
    totals = [formats.number(table.total_of(each)) for each in order]
    if len(order) > 2:
        return ", ".join(
            f"{titles[each]} {total}" for each, total in zip(order, totals, strict=True)
        )
    # A dash before a minus would read as one long dash.
    between = " – " if min(table.totals) < 0 else "–"
    score = _("Walkover").lower() if table.is_walkover else between.join(totals)
    return f"{titles[order[0]]} – {titles[order[1]]} {score}"
