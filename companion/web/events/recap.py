"""A finished event in words, which the page, the picture and the chat text share."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from companion.events.event import System, Table
from companion.events.standings import Line
from companion.events.words import system_title
from companion.games.words import game_title
from companion.web.events.columns import columns_of
from companion.web.events.snapshot import Snapshot
from companion.web.events.turns import Turn, turns_in
from companion.web.nights.recap_words import and_more
from companion.wording.figures import date_span
from companion.wording.formats import number
from companion.wording.language import _, ngettext

_MOST_LINES = 10
_DASH = "\u00a0–\u00a0"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@dataclass(frozen=True)
class Feat:
    icon: str
    title: str
    text: str


def facts(live: Snapshot) -> str:
    """Such as "Pidro · Monrad · 24 pairs"."""
    event, count = live.event, len(live.standings)
    if event.system is System.ROTATION:
        field = ngettext("%(num)d player", "%(num)d players", count)
    else:
        field = ngettext("%(num)d pair", "%(num)d pairs", count)
    kind = game_title(event.ruleset.name)
    return " · ".join((kind, system_title(event.system), field % {"num": count}))


def when(days: tuple[date, date] | None) -> str:
    return date_span(*days) if days else ""


def main_figure(live: Snapshot, line: Line) -> str:
    return columns_of(live.event.system)[0].of(line)


def feats(live: Snapshot) -> list[Feat]:
    rounds = (turns_in(live, number) for number in range(1, live.current + 1))
    played = [
        (turn.table, turn)
        for turns in rounds
        for turn in turns
        if turn.table and turn.table.winners and not turn.table.is_walkover
    ]
    if not played:
        return []
    tell = _of_players if live.event.system is System.ROTATION else _of_pairs
    return list(tell(live, played))


def chat_text(live: Snapshot, days: tuple[date, date] | None) -> str:
    """It holds no link, as a link would let the whole chat into the club."""
    lines = [
        f"{_MEDALS.get(line.place, f'{line.place}.')} {live.titles[line.entrant]}"
        f" ({main_figure(live, line)})"
        for line in live.standings[:_MOST_LINES]
    ]
    if left_out := len(live.standings) - len(lines):
        lines.append(and_more(left_out))
    heading = _("Final results") + f" ({columns_of(live.event.system)[0].title.lower()})"
    paragraphs = (
        [live.event.name, when(days), facts(live)],
        [heading, *lines],
        [f"{feat.title}: {feat.text}" for feat in feats(live)],
    )
    return "\n\n".join("\n".join(filter(None, each)) for each in paragraphs if each)


def _of_pairs(live: Snapshot, played: list[tuple[Table, Turn]]) -> Iterator[Feat]:
    def told(table: Table) -> str:
        order = table.winners[0], *table.others(table.winners[0])
        names = " – ".join(live.titles[each] for each in order)
        return f"{names}: {_DASH.join(number(table.total_of(each)) for each in order)}"

    def margin(table: Table) -> int:
        return abs(table.totals[0] - table.totals[1])

    for table, turn in played if live.event.final_rounds else ():
        if (turn.round, turn.number) == (live.current, 1):
            yield Feat("trophy", turn.title, told(table))
    by_margin = sorted((table for table, _turn in played), key=margin)
    yield Feat("flame", _("Biggest win"), told(by_margin[-1]))
    if margin(by_margin[0]) < margin(by_margin[-1]):
        yield Feat("flag", _("Closest game"), told(by_margin[0]))


def _of_players(live: Snapshot, played: list[tuple[Table, Turn]]) -> Iterator[Feat]:
    best = min if live.event.ruleset.lowest_wins else max
    table, turn = best(played, key=lambda each: each[0].total_of(each[0].winners[0]))
    name, total = live.titles[table.winners[0]], number(table.total_of(table.winners[0]))
    yield Feat("sparkles", _("Best round"), f"{name}: {total} · {turn.title}")
    most = max(line.wins for line in live.standings)
    if len(holders := [line for line in live.standings if line.wins == most]) == 1:
        yield Feat("flame", _("Most tables won"), f"{live.titles[holders[0].entrant]}: {most}")
