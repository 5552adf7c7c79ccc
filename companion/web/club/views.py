"""The club's own page: its settings, this phone's place in it, and the way to everything else."""

from flask import Blueprint, flash, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from companion.club.hosting import delete_club
from companion.club.links import Role
from companion.club.players import players_by_name
from companion.store.hidden import discard_soon
from companion.store.models import Club
from companion.web.club.forms import DeleteForm, SettingsForm
from companion.web.core import phone
from companion.web.core.access import allowed
from companion.web.core.replies import see_other
from companion.web.core.transaction import db, installation
from companion.wording.language import _

blueprint = Blueprint("club", __name__)


@blueprint.get("/c/<club_id>/club")
@allowed(Role.WATCH)
def page(club: Club) -> ResponseReturnValue:
    players = [player for player in players_by_name(db(), club) if not player.retired]
    return render_template("club/page.html", club=club, players=players)


@blueprint.route("/c/<club_id>/settings", methods=["GET", "POST"])
@allowed(Role.HOST)
def settings(club: Club) -> ResponseReturnValue:
    form = SettingsForm(club)
    if form.validate_on_submit():
        club.name, club.time_zone = form.name.data, form.time_zone.data
        return see_other(url_for("club.page", club_id=club.id))
    return render_template("club/settings.html", club=club, form=form), form.status


@blueprint.route("/c/<club_id>/leave", methods=["GET", "POST"])
@allowed(Role.WATCH, writes=False)
def leave(club: Club) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("club/leave.html", club=club)
    return _forget(club, _("This phone has left the club."))


@blueprint.route("/c/<club_id>/delete", methods=["GET", "POST"])
@allowed(Role.HOST)
def delete(club: Club) -> ResponseReturnValue:
    form = DeleteForm()
    if not form.validate_on_submit():
        return render_template("club/delete.html", club=club, form=form), form.status
    delete_club(db(), club)
    # The phone forgets the club only once it is surely gone.
    db().commit()
    discard_soon(installation().database, club.id)
    return _forget(club, _("The club has been deleted."))


def _forget(club: Club, news: str) -> ResponseReturnValue:
    phone.leave(club.id)
    session.pop("game", None)
    flash(news)
    # The next page has the phone forget its copy too.
    flash(club.id, "left")
    return see_other(url_for("home.clubs"))
