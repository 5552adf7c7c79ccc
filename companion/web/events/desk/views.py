"""The desk's own page, which stays current, and the steps that it takes."""

from collections import defaultdict

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.events import final
from companion.events.draw import has_main_rounds_left
from companion.events.event import Event, Meeting, meetings_in
from companion.events.extra_tables import extra_tables
from companion.events.running.entrants import mark_here
from companion.events.running.loading import load_event
from companion.events.running.marks import Outdated
from companion.events.running.steps import Step, next_step, take_step
from companion.events.running.stored import entrants_of, published
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.web.core.access import actor, allowed
from companion.web.core.replies import Problem, from_script, see_other
from companion.web.core.transaction import db
from companion.web.events.desk.forms import TICK_ALL, StepForm
from companion.web.events.desk.replies import attempt, desk_blueprint, url_in
from companion.web.events.live import event_mark, no_news
from companion.wording.language import _

blueprint = desk_blueprint("desk", __name__)
blueprint.add_app_template_global(url_in)

_SECTIONS = ("tables", "entrants", "standings", "more")


@blueprint.get("")
@allowed(Role.HOST)
def page(club: Club, event: ClubEvent) -> ResponseReturnValue:
    return _render(club, event)


@blueprint.get("/live")
@allowed(Role.HOST, poll=True)
def news(club: Club, event: ClubEvent) -> ResponseReturnValue:
    return no_news(event, event_mark(event)) or _render(club, event)


@blueprint.post("")
@allowed(Role.HOST)
def step(club: Club, event: ClubEvent) -> ResponseReturnValue:
    form, status = StepForm(), 422
    if not form.validate():
        form.refuse(
            Problem(
                _("The form is out of date, or cookies are off. Go back, reload and try again.")
            )
        )
        return _render(club, event, form), status
    with attempt(form):
        try:
            if form.step.data:
                asked = Step(form.step.data)
                take_step(db(), event, actor(), asked, form.round.data, form.seen.data or "")
                return see_other(url_in(event, "desk.page"))
            _tick(event, form)
            return see_other(url_in(event, "desk.page", show="entrants", _anchor=_row_of(form)))
        except Outdated:
            status = 409
            raise
    return _render(club, event, form), status


@blueprint.get("/repairs")
@allowed(Role.HOST)
def repairs(club: Club, event: ClubEvent) -> ResponseReturnValue:
    live = load_event(db(), event)
    return render_template("events/desk/repairs.html", club=club, event=event, live=live)


def _tick(event: ClubEvent, form: StepForm) -> None:
    """Once a round has begun, the same tap would be a late entry or a withdrawal."""
    if form.round.data != len(published(event)) + 1:
        raise Outdated(_("The round has changed since you saw it. Check it, and try again."))
    if form.came.data == TICK_ALL:
        mark_here(db(), event, [each.id for each in entrants_of(event) if each.absent], here=True)
    else:
        mark_here(db(), event, [form.came.data or form.away.data or ""], here=bool(form.came.data))


def _row_of(form: StepForm) -> str | None:
    return None if form.came.data == TICK_ALL else f"entrant-{form.came.data or form.away.data}"


def _render(club: Club, event: ClubEvent, refused: StepForm | None = None) -> str:
    mark, live = event_mark(event), load_event(db(), event)
    last, asked = len(event.rounds), request.args.get("round", 0, int)
    section, shown = request.args.get("show"), asked if 1 <= asked <= last else last
    return render_template(
        "events/desk/live.html" if from_script() else "events/desk/page.html",
        club=club,
        event=event,
        live=live,
        mark=mark,
        swapped=from_script(),
        problem=refused and refused.problem,
        next_step=next_step(live),
        final_rounds_left=_final_rounds_left(live.event),
        section=section if section in _SECTIONS else "tables" if last else "entrants",
        shown=shown,
        met=_met_before(live.event, shown),
        extra_tables=extra_tables(live.event),
    )


def _final_rounds_left(event: Event) -> int:
    """0 until the final is next."""
    return 0 if has_main_rounds_left(event) else final.length(event) - len(event.final_rounds)


def _met_before(event: Event, number: int) -> dict[int, list[int]]:
    """For a draw that is yet to be published: by table, the rounds in which some there have met."""
    if number != event.coming or event.rounds[-1].final:
        return {}
    drawn, met = event.rounds[-1], defaultdict(list)
    tables: dict[Meeting, int] = {two: drawn.table_of(two[0]) or 0 for two in meetings_in(drawn)}
    for earlier, played in enumerate(event.main_rounds, 1):
        for table in {tables[two] for two in meetings_in(played) if two in tables}:
            met[table].append(earlier)
    return dict(met)
