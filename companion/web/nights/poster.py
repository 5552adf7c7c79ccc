"""What the picture of a night or of a game tells."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from companion.club.recap import Recap
from companion.games.words import explain, game_title
from companion.scoring.table import Table
from companion.stats.highlights import highlights
from companion.web.nights import moments
from companion.web.nights import recap_words as words
from companion.web.nights.lettering import legible
from companion.wording.faces import Face, told_apart
from companion.wording.formats import day
from companion.wording.language import _, ngettext
from companion.wording.reasons import announce_winners

_MOST_RANKS = 8
_Rank = TypeVar("_Rank")


class Highlight(Protocol):
    @property
    def icon(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def text(self) -> str: ...


@dataclass(frozen=True)
class Poster:
    """`left_out` counts the players beyond `ranks`. The captions head the ranks and the chart."""

    title: str
    date: str
    headline: str
    subline: str
    ranks: list[words.Finish]
    ranks_caption: str
    charted: Table | None
    chart_caption: str
    moments: Sequence[Highlight]
    left_out: int = 0


def night_poster(recap: Recap, club_title: str) -> Poster:
    count = len(recap.standings)
    shown = first_ranks(recap.standings)
    index = _game_to_chart(recap)
    seats = [] if index is None else recap.tables[index].credited_seats
    drawn = [*dict.fromkeys([*(each.player_id for each in shown), *filter(None, seats)])]
    faces = legible_faces(recap.faces, drawn)
    faces.update(zip(drawn, told_apart([faces[id_] for id_ in drawn]), strict=True))
    recap = replace(recap, faces=faces, tables=[replace(t, people=faces) for t in recap.tables])
    ranks = [
        words.Finish(each.place, [face], face.name, f"{each.wins}/{each.games}", each.won_the_night)
        for each, face in zip(shown, map(faces.__getitem__, drawn), strict=False)
    ]
    charted = None if index is None else recap.tables[index]
    return Poster(
        title=readable(recap.night.title) or readable(club_title),
        date=day(recap.night.date),
        headline=words.verdict(recap),
        subline=words.grounds(recap),
        ranks=ranks,
        ranks_caption=_("Wins"),
        charted=charted,
        chart_caption="" if index is None else words.game_heading(recap, index),
        moments=moments.best_two(moments.of_night(recap), charted),
        left_out=count - len(shown),
    )


def game_poster(table: Table, club_title: str) -> Poster:
    seated = [player for player in table.credited_seats if player]
    table = replace(table, people=legible_faces(table.people, seated))
    sheet, night, ending = table.sheet, table.game.night, words.ending(table)
    hands = ngettext("%(num)d hand", "%(num)d hands", sheet.hands) % {"num": sheet.hands}
    facts = game_title(table.game.kind), sheet.hands and hands, ending and explain(ending)
    charted = table if sheet.played else None
    return Poster(
        title=readable(night.title) or readable(club_title),
        date=day(night.date),
        headline=announce_winners(sheet.outcome, table.credited)
        if sheet.outcome
        else _("Unfinished"),
        subline=" · ".join(fact for fact in facts if fact),
        ranks=words.finishes(table),
        ranks_caption=_("Points"),
        charted=charted,
        chart_caption=_("Hand by hand"),
        moments=moments.best_two(
            (moments.told(each, table) for each in highlights([sheet])), table
        ),
    )


def first_ranks(ranks: Sequence[_Rank]) -> Sequence[_Rank]:
    """As many as fit, with a line to spare for counting the rest."""
    return ranks if len(ranks) <= _MOST_RANKS else ranks[: _MOST_RANKS - 1]


def _game_to_chart(recap: Recap) -> int | None:
    """Of the winners' games, that of the first highlight, or else the longest."""
    played = [index for index, table in enumerate(recap.tables) if table.sheet.played]
    winners = {each.player_id for each in recap.standings if each.won_the_night}
    played = [at for at in played if winners & {*recap.tables[at].credited_seats}] or played
    played.sort(key=lambda index: -recap.tables[index].sheet.played)
    notable = [highlight.game for highlight in recap.highlights if highlight.game in played]
    return next(iter(notable or played), None)


def legible_faces(faces: dict[str, Face], first: Sequence[str]) -> dict[str, Face]:
    """Someone whose name no font can write is "Player 2", counted from the `first` on."""
    shown = {}
    for number, id_ in enumerate(dict.fromkeys([*first, *faces]), 1):
        face = faces[id_]
        if not (name := readable(face.name)):
            face = replace(face, name=_("Player %(n)d") % {"n": number}, initial=str(number))
        elif name != face.name:
            face = replace(face, name=name, initial=readable(face.initial) or str(number))
        shown[id_] = face
    return shown


def readable(text: str) -> str:
    """Empty if nothing of it can be written."""
    shown = legible(text)
    return shown if shown.strip("….-· ") or shown == text else ""
