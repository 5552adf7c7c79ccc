"""The club's records."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.club.players import faces_in_club
from companion.engine.ruleset import Ruleset
from companion.games.words import record_title
from companion.stats.records import (
    ClubRecord,
    career_records,
    contests_of,
    game_records,
    period_records,
)
from companion.store.models import Club
from companion.web.core.access import allowed
from companion.web.core.transaction import db
from companion.web.standings.scope import read_choice
from companion.wording.faces import Face, names_of
from companion.wording.formats import listed
from companion.wording.language import _

blueprint = Blueprint("records", __name__)


@blueprint.get("/c/<club_id>/records")
@allowed(Role.WATCH)
def page(club: Club) -> ResponseReturnValue:
    # A link to one set of rules and no period is from before the club had seasons.
    choice = read_choice(club, seasonal="rules" not in request.args)
    kind, dates = choice.scope.kind, (choice.scope.first, choice.scope.last)
    contests = contests_of(db(), club.id, kind, *dates)
    asked = [each for each in contests if each.key == request.args.get("rules")]
    contest = next(iter(asked or contests), None)
    faces = faces_in_club(db(), club)
    names = names_of(faces)

    def faces_of(record: ClubRecord) -> list[Face]:
        return [faces[holder] for holder in record.holders if holder in faces]

    def holders(record: ClubRecord, ruleset: Ruleset) -> str:
        sides = record.holding_sides(ruleset)
        return listed(
            [" & ".join(names.get(each or "", _("Guest")) for each in side) for side in sides]
        )

    return render_template(
        "standings/records.html",
        choice=choice,
        contests=contests,
        contest=contest,
        in_one_game=game_records(db(), club.id, kind, contest.key, *dates) if contest else [],
        over_time=career_records(db(), club.id, kind)
        if choice.is_all_time
        else period_records(db(), choice.scope),
        faces_of=faces_of,
        holders=holders,
        record_title=record_title,
    ), choice.status
