"""The podium. Its ratings and records are fetched after it, so that no save waits for them."""

from dataclasses import dataclass

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from companion.club.links import Role
from companion.games.words import record_title
from companion.scoring.table import Table, table_of
from companion.stats.aftermath import Aftermath, aftermath_of
from companion.stats.highlights import highlights
from companion.stats.results import games_behind, is_behind
from companion.store.models import Game
from companion.web.charts.totals import totals_chart
from companion.web.core import phone
from companion.web.core.access import allowed
from companion.web.core.results import freshen_results
from companion.web.core.transaction import db
from companion.wording.faces import Face
from companion.wording.language import _, ngettext

blueprint = Blueprint("ending", __name__)

# Further behind than this, as after a restore, the statistics wait for a page that is about them.
MOST_GAMES_BEHIND = 400


@dataclass(frozen=True)
class Rank:
    place: int
    faces: list[Face]
    total: int


@dataclass(frozen=True)
class Ending:
    """While `pending`, the aftermath is empty and the phone asks for it."""

    table: Table
    aftermath: Aftermath
    pending: bool = False

    @property
    def me(self) -> str | None:
        return phone.player_id(self.table.game.club)

    @property
    def ranking(self) -> list[Rank]:
        sheet = self.table.sheet
        ranks = map(Rank, sheet.places, self.table.side_faces, sheet.totals)
        return sorted(ranks, key=lambda rank: rank.place)

    @property
    def winners(self) -> list[Face]:
        return [face for rank in self.ranking if rank.place == 1 for face in rank.faces]

    @property
    def boasts(self) -> list[str]:
        """Such as "by 21, from 19 behind" and then "3 wins in a row", if either is true."""
        run = min(self.aftermath.wins_running.get(face.id or "", 0) for face in self.winners)
        running = ngettext("%(num)d win in a row", "%(num)d wins in a row", run) % {"num": run}
        return [each for each in (self._manner(), running if run > 1 else "") if each]

    @property
    def records(self) -> list[tuple[str, list[Face], int]]:
        """Each with its title, its holders and its figure."""
        table = self.table
        faces = table.people | {face.id: face for side in table.side_faces for face in side}
        return [
            (
                record_title(table.game.kind, record.name),
                [faces[holder] for holder in record.holders if holder and holder in faces],
                record.figure,
            )
            for record in self.aftermath.records
        ]

    @property
    def chart(self) -> Markup | None:
        return totals_chart(self.table, figures=False) if self.table.sheet.played > 1 else None

    def _manner(self) -> str:
        sheet = self.table.sheet
        if len(sheet.winners) > 1:
            return ""
        first, second, *_rest = self.ranking
        margin = (second.total - first.total) * (1 if sheet.ruleset.lowest_wins else -1)
        comebacks = [each.figure for each in highlights([sheet]) if each.kind == "comeback"]
        phrases = [_("by %(points)d") % {"points": margin}] if margin > 0 else []
        phrases += [_("from %(points)d behind") % {"points": each} for each in comebacks]
        return ", ".join(phrases)


def ending_of(table: Table) -> Ending | None:
    game = table.game
    if game.deleted or not table.sheet.over:
        return None
    if g.get("guest"):
        # Ratings and records are the club's.
        return Ending(table, Aftermath())
    if g.get("writing") or is_behind(db(), game.club):
        return Ending(table, Aftermath(), pending=True)
    return Ending(table, aftermath_of(db(), game.id))


@blueprint.get("/g/<game_id>/ending")
@allowed(Role.WATCH)
def aftermath(game: Game) -> ResponseReturnValue:
    """The parts of the podium that statistics add to. They come bare if there are none."""
    table, found = table_of(db(), game), Aftermath()
    if game.deleted or not table.sheet.over:
        return "", 204
    if games_behind(db(), game.club_id) <= MOST_GAMES_BEHIND:
        freshen_results(game.club)
        found = found if g.get("results_behind") else aftermath_of(db(), game.id)
    return render_template("table/aftermath.html", ending=Ending(table, found))
