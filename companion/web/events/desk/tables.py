"""One table at the desk: its slip, a walkover, its seats and its code."""

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.club.links import Role
from companion.events.running import slips
from companion.events.running.loading import LiveEvent, LiveTable, load_event
from companion.events.running.marks import result_mark
from companion.events.running.stored import published_round, table_of
from companion.limits import Refusal
from companion.scoring.final_scores import ScoresRefused
from companion.store.events import ClubEvent
from companion.store.models import Club
from companion.web.core.access import actor, allowed
from companion.web.core.replies import Problem, see_other
from companion.web.core.transaction import db
from companion.web.events.desk.forms import SlipForm, slip_form
from companion.web.events.desk.replies import attempt, desk_blueprint, gone, url_in
from companion.wording import formats
from companion.wording.language import _

blueprint = desk_blueprint("slips", __name__)


@blueprint.get("/rounds/<int:number>")
@allowed(Role.HOST)
def pick(club: Club, event: ClubEvent, number: int) -> ResponseReturnValue:
    """Which table? With `waiting`, the only one that has no result needs no asking."""
    try:
        published_round(event, number)
    except Refusal as refusal:
        return gone(event, refusal)
    live = load_event(db(), event)
    waiting = [at for at, table in enumerate(live.tables[number - 1], 1) if not table.winners]
    if len(waiting) == 1 and "waiting" in request.args:
        return see_other(url_in(event, ".table", number=number, at=waiting[0]))
    return render_template(
        "events/desk/pick.html", club=club, event=event, live=live, number=number, waiting=waiting
    )


@blueprint.route("/rounds/<int:number>/tables/<int:at>", methods=["GET", "POST"])
@allowed(Role.HOST)
def table(club: Club, event: ClubEvent, number: int, at: int) -> ResponseReturnValue:
    try:
        table_of(played := published_round(event, number), at)
    except Refusal as refusal:
        return gone(event, refusal)
    live = load_event(db(), event)
    seated = live.tables[number - 1][at - 1]
    ids, mark = (
        [live.event.entrants[each].id for each in seated.entrants],
        result_mark(played, seated),
    )
    known = seated.totals if seated.winners and not seated.is_walkover else ()
    form, status = slip_form(ids, known, seen=mark), 200
    if form.is_submitted():
        last = event.rounds[-1].id
        status = _hand_in(live, number, at, form, form.seen.data == mark)
        if not form.refused:
            _confirm(event, number, at)
            if event.rounds[-1].id != last:
                flash(_("That changed the next round, so it is drawn again. Any swaps are gone."))
                return see_other(url_in(event, "desk.page"))
            earlier = number if number < len(event.rounds) else None
            return see_other(url_in(event, "desk.page", round=earlier))
    form.seen.data = mark
    page = render_template(
        "events/desk/table.html",
        club=club,
        event=event,
        live=live,
        number=number,
        at=at,
        table=seated,
        form=form,
    )
    return page, status


def _hand_in(live: LiveEvent, number: int, at: int, form: SlipForm, current: bool) -> int:
    """Returns the status for a form that is refused."""
    event, table = live.stored, live.tables[number - 1][at - 1]
    is_slip = not (form.walkover.data or form.stands.data or form.clear.data)
    complete = not is_slip or form.validate()
    if not current:
        if not (complete and _says_the_same(live, table, form)):
            changed = _(
                "This table has changed since you opened the page. Check it, and try again."
            )
            form.refuse(Problem(changed))
        return 409
    with attempt(form):
        if form.walkover.data:
            slips.give_walkover(db(), event, actor(), number, at, form.walkover.data)
        elif form.stands.data:
            slips.end_as_it_stands(db(), event, number, at)
        elif form.clear.data:
            slips.clear_result(db(), event, actor(), number, at)
        elif complete:
            _enter(event, number, at, form)
    return 422


def _enter(event: ClubEvent, number: int, at: int, form: SlipForm) -> None:
    winner, vouched = form.winner.data or None, form.vouched.data == form.stamp
    try:
        slips.enter_slip(db(), event, actor(), number, at, form.totals, winner, vouched=vouched)
    except slips.WinnerNeeded as refusal:
        form.asks_winner = True
        form.refuse(Problem(str(refusal)), form.winner)
    except ScoresRefused as refusal:
        form.pledge = refusal.pledge
        form.refuse(Problem(str(refusal), refusal.rule))


def _says_the_same(live: LiveEvent, table: LiveTable, form: SlipForm) -> bool:
    """Then it is a repeat, or another desk or the table itself was quicker."""
    winners = [live.event.entrants[each].id for each in table.winners]
    if form.walkover.data:
        return table.is_walkover and winners == [form.walkover.data]
    if form.stands.data:
        return bool(winners) and not table.by_slip
    if form.clear.data:
        return not table.by_slip and not table.cut_short
    return bool(winners) and table.totals == form.totals and form.winner.data in (None, *winners)


def _confirm(event: ClubEvent, number: int, at: int) -> None:
    live = load_event(db(), event)
    table = live.tables[number - 1][at - 1]
    if table.winners:
        names = formats.listed([live.titles[each] for each in table.winners])
        flash(_("Table %(n)d is saved. Winner: %(names)s") % {"n": at, "names": names})
