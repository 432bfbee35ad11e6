"""An evening's page, for the group and for watchers, and starting, changing and ending it."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from matches.core.access.permissions import locks_notebook, require_member
from matches.core.live.notifications import evening_topic, notebook_topic
from matches.core.live.streams import Update, stream, wants_stream
from matches.core.people import People
from matches.core.web.posts import (
    Outcome,
    attempt,
    form_page,
    posted,
    show_form,
    write_conditions_from,
)
from matches.core.web.time_zone import in_reader_zone
from matches.evenings.actions import evenings as actions
from matches.evenings.forms import EveningForm, KeepGroupForm, SeatingForm
from matches.evenings.screens import evening_context
from matches.evenings.state import EveningState, load_evening
from matches.models import Evening, Group, Link, Member, Role
from matches.models.evening import MOST_AT_AN_EVENING

from .access import (
    guest_if_any,
    link_if_any,
    link_is_gone,
    member_if_any,
    require_evening,
    state_to_show,
)
from .guests import arrive


@form_page
@never_cache
@locks_notebook
def new(request: HttpRequest, group_id: UUID) -> HttpResponse:
    """The form starts from the last evening's choices."""
    group, outcome = require_member(request, group_id, keeper=True).group, Outcome()
    regulars, last = People(group).regulars, group.evenings.order_by("started_at").last()
    everyone = regulars if len(regulars) <= MOST_AT_AN_EVENING else ()
    plan = _plan_of(load_evening(last)) if last else actions.EveningPlan(everyone, group.rules)
    form = EveningForm(posted(request), regulars, plan._replace(rules=group.rules))
    if form.is_valid():
        evening_id = write_conditions_from(request).idempotency_key
        with attempt() as outcome:
            actions.start_evening(group_id, evening_id, form.plan)
        if not outcome.refusal:
            return redirect("evenings:page", evening_id)
        if isinstance(outcome.error, actions.AlreadyStartedError):
            messages.info(request, outcome.refusal)
            return redirect(outcome.error.started)
    return show_form(request, "evenings/form.html", form, outcome, group=group)


@form_page
@never_cache
@locks_notebook
def edit(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    _member, evening = require_evening(request, evening_id, keeper=True)
    state, outcome = load_evening(evening), Outcome()
    known = [*state.people.regulars, *(standing.name for standing in state.standings)]
    form = EveningForm(posted(request), known, _plan_of(state), is_running=True)
    if form.is_valid():
        with attempt() as outcome:
            actions.change_evening(evening, form.plan)
            return redirect(evening)
    return show_form(request, "evenings/form.html", form, outcome, evening=evening)


def _plan_of(state: EveningState) -> actions.EveningPlan:
    evening = state.evening
    return actions.EveningPlan(
        state.here, evening.rules, evening.turns, evening.tables, evening.planned_rounds
    )


@require_safe
@never_cache
@in_reader_zone
def page(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    is_page = not wants_stream(request)
    if is_page and not member_if_any(request, evening_id) and guest_if_any(request, evening_id):
        return redirect("evenings:guest", evening_id)
    member, evening = require_evening(request, evening_id)
    return _show(request, state_to_show(request, evening), member)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
@locks_notebook
def follow(request: HttpRequest, token: str) -> HttpResponse:
    """The link for watchers shows the evening and gives nothing, so it needs no cookie."""
    link = link_if_any(token)
    if link is None or link.evening is None:
        return link_is_gone(request)
    if link.role == Role.KEEP:
        return arrive(request, link, link.evening)
    if not wants_stream(request) and member_if_any(request, link.evening.pk):
        return redirect(link.evening)
    return _show(request, state_to_show(request, link.evening), None)


def _show(request: HttpRequest, state: EveningState, member: Member | None) -> HttpResponse:
    def context() -> dict[str, Any]:
        shown = evening_context(state, member)
        if member and member.keeps and not (state.is_over or state.running):
            shown["form"] = SeatingForm.showing(state.next_number, state.proposal)
        return shown

    if not wants_stream(request):
        return render(request, "evenings/page.html", context())
    topics = [evening_topic(state.evening.pk)]
    if member:
        topics.append(notebook_topic(member.notebook_id))
    return stream(
        request,
        topics,
        state.fingerprint,
        lambda: Update(render_to_string("evenings/live.html", context(), request)),
    )


@require_safe
@never_cache
def share(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    # Read before the check, so that a device that is being removed cannot see the new ones.
    links = list(Link.objects.filter(evening=evening_id).order_by("role"))
    member, evening = require_evening(request, evening_id)
    shown = {link.role: link for link in links if member.keeps or link.role == Role.WATCH}
    context = {"evening": evening, "member": member, "links": shown}
    return render(request, "evenings/links.html", context)


@require_POST
@locks_notebook
def replace(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    role = Role.KEEP if request.POST.get("role") == Role.KEEP else Role.WATCH
    remove_guests = role == Role.KEEP and "shut_out" in request.POST
    replacing = partial(actions.replace_link, role=role, remove_guests=remove_guests)
    run_action(request, evening_id, replacing)
    return redirect("evenings:links", evening_id)


@require_POST
@locks_notebook
def end(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    evening = run_action(request, evening_id, actions.end_evening)
    if Evening.objects.filter(pk=evening_id).exists():
        return redirect(evening)
    return redirect(Group.objects.filter(pk=evening.group_id).first() or "home")


@require_POST
@locks_notebook
def reopen(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    return redirect(run_action(request, evening_id, actions.reopen_evening))


@form_page
@never_cache
@locks_notebook
def keep_group(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    _member, evening = require_evening(request, evening_id, keeper=True)
    form, outcome = KeepGroupForm(posted(request)), Outcome()
    if form.is_valid():
        with attempt() as outcome:
            actions.keep_as_group(evening, form.cleaned_data["name"])
            messages.success(request, _("The group is made. Start its next evening here."))
            return redirect(evening.group)
    return show_form(request, "evenings/keep_group.html", form, outcome, evening=evening)


def run_action(
    request: HttpRequest, evening_id: UUID, action: Callable[[Evening], None]
) -> Evening:
    """Runs an organiser's action. A refusal becomes a message on the next page."""
    _member, evening = require_evening(request, evening_id, keeper=True)
    with attempt() as outcome:
        action(evening)
    if outcome.refusal:
        messages.error(request, outcome.refusal)
    return evening
