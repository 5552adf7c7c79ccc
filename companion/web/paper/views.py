"""A blank score sheet: the standard one, a club's, or one for a table that is playing."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from companion.club.house_rules import house_rules_of, latest_game
from companion.club.players import players_by_name
from companion.club.titles import club_title
from companion.engine.options import defaults_of
from companion.games.blank_sheet import blank_sheet
from companion.games.registry import GAMES
from companion.store.models import Club
from companion.web.core.access import my_clubs, public
from companion.web.core.languages import link_language
from companion.web.core.replies import from_script
from companion.web.core.transaction import db
from companion.web.paper.forms import PaperForm
from companion.web.rules.setting import visited_table

blueprint = Blueprint("paper", __name__)


@blueprint.get("/paper/<kind>")
@public()
def page(kind: str) -> ResponseReturnValue:
    standard = defaults_of((GAMES.get(kind) or abort(404)).rules.known_options)
    table = visited_table(request.args)
    asked = table.game.club_id if table else request.args.get("club")
    club = next((club for club, _role in my_clubs() if club.id == asked), None)
    sets = [each for each in house_rules_of(db(), club) if each.kind == kind] if club else []
    names: list[str] = []
    usual = club.default_rules.get(kind, {}) if club else {}
    if table and table.ruleset.name == kind:
        seats, first = table.game.seats, table.game.first_dealer
        names = [name or "" for name in table.players_in(seats[first:] + seats[:first])]
        usual = table.ruleset.options
    picked = (standard | each.options for each in sets if each.id == request.args.get("rules"))
    form = PaperForm(kind, names, usual, next(picked, {}))
    blank = blank_sheet(
        form.options.ruleset,
        [field.data or "" for field in form.seats],
        club_title(db(), club) if club else "",
        form.page.data,
    )
    kept = {"table": table.game.id} if table else {"club": club.id} if club else {}
    html = render_template(
        "paper/preview.html" if from_script() else "paper/page.html",
        form=form,
        blank=blank,
        club=club,
        table=table,
        kept=kept | ({"lang": lang} if (lang := link_language()) else {}),
        rule_sets=sets,
        known=[each for each in players_by_name(db(), club) if not each.retired] if club else [],
    )
    return html, form.status


@blueprint.app_template_global()
def usual_game(club: Club) -> str:
    game = latest_game(db(), club)
    return game.kind if game else next(iter(GAMES))
