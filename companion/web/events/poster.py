"""What the picture of a finished event tells."""

from datetime import date

from companion.events.words import entrant_title
from companion.web.events import recap
from companion.web.events.columns import columns_of
from companion.web.events.snapshot import Snapshot
from companion.web.nights.poster import Poster, first_ranks, legible_faces, readable
from companion.web.nights.recap_words import Finish
from companion.wording.faces import names_of


def event_poster(live: Snapshot, days: tuple[date, date] | None) -> Poster:
    shown, entrants = first_ranks(live.standings), live.event.entrants
    drawn = [player for line in shown for player in entrants[line.entrant].line_up()]
    faces = legible_faces({player: live.people[player] for player in drawn}, drawn)
    ranks = []
    for line in shown:
        entrant = entrants[line.entrant]
        own = [faces[player] for player in entrant.line_up()]
        title = readable(entrant_title(entrant, names_of(faces))) or " & ".join(f.name for f in own)
        ranks.append(Finish(line.place, own, title, recap.main_figure(live, line), line.place == 1))
    return Poster(
        title=readable(live.event.name),
        date=recap.when(days),
        headline=ranks[0].name,
        subline=recap.facts(live),
        ranks=ranks,
        ranks_caption=columns_of(live.event.system)[0].title,
        charted=None,
        chart_caption="",
        moments=recap.feats(live)[:2],
        left_out=len(live.standings) - len(shown),
    )
