"""An evening's page, for the group and for whoever has its link, and the keeper's steps."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.core.access.cookie import device_digest
from matches.core.access.permissions import locks_notebook, require_member
from matches.core.live.notifications import evening_topic, notebook_topic
from matches.core.live.streams import Update, stream, wants_stream
from matches.core.web.posts import (
    Outcome,
    attempt,
    form_page,
    posted,
    show_form,
    write_conditions_from,
)
from matches.core.web.time_zone import in_reader_zone
from matches.groups.actions import evenings as actions
from matches.groups.evenings import EveningState, load_evening
from matches.groups.forms import EveningForm, NextMatchForm
from matches.groups.regulars import regulars_of
from matches.groups.screens import evening_context
from matches.models import Evening, Link, Member
from matches.models.group import MOST_AT_AN_EVENING

from .phones import link_is_gone


@form_page
@never_cache
@locks_notebook
def new(request: HttpRequest, group_id: UUID) -> HttpResponse:
    """The form is prefilled with the last evening's people and rotation."""
    group, outcome = require_member(request, group_id, keeper=True).group, Outcome()
    regulars, last = regulars_of(group), group.evenings.order_by("started_at").last()
    usual = [name for name in load_evening(last).here if name in regulars] if last else regulars
    form = EveningForm(
        posted(request),
        regulars,
        usual if len(usual) <= MOST_AT_AN_EVENING else (),
        group.rules,
        turns=last.turns if last else Evening.Turns.EVEN,
    )
    if form.is_valid():
        evening_id = write_conditions_from(request).idempotency_key
        with attempt() as outcome:
            actions.start_evening(group_id, evening_id, _plan(form))
        if not outcome.refusal:
            return redirect("groups:evening", evening_id)
        if isinstance(outcome.error, actions.AlreadyStartedError):
            return _redirect_to_started(request, outcome.error)
    return show_form(request, "groups/evening_form.html", form, outcome, group=group)


@form_page
@never_cache
@locks_notebook
def edit(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    _member, evening = _require_evening(request, evening_id, keeper=True)
    known, here, outcome = regulars_of(evening.group), load_evening(evening).here, Outcome()
    form = EveningForm(posted(request), known, here, evening.rules, turns=evening.turns)
    if form.is_valid():
        with attempt() as outcome:
            actions.change_evening(evening, _plan(form))
            return redirect(evening)
    return show_form(request, "groups/evening_form.html", form, outcome, evening=evening)


def _plan(form: EveningForm) -> actions.EveningPlan:
    return actions.EveningPlan(form.people, form.cleaned_data["turns"], form.rules)


@require_safe
@never_cache
@in_reader_zone
def page(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    member, evening = _require_evening(request, evening_id)
    return _show(request, load_evening(evening), member)


@require_safe
@never_cache
@in_reader_zone
def follow(request: HttpRequest, token: str) -> HttpResponse:
    """The link shows the evening and gives nothing else, so it needs no cookie and no consent."""
    evening = (
        Evening.objects.select_related("group")
        .filter(links__in=Link.objects.filter(token=token))
        .first()
    )
    if evening is None:
        return link_is_gone(request)
    own = evening.group.members.filter(notebook__devices__digest=device_digest(request))
    if not wants_stream(request) and own.exists():
        return redirect(evening)
    return _show(request, load_evening(evening), None)


def _show(request: HttpRequest, state: EveningState, member: Member | None) -> HttpResponse:
    def context() -> dict[str, Any]:
        return evening_context(state, member) | {"form": _next_match_form(None, state)}

    if not wants_stream(request):
        return render(request, "groups/evening.html", context())
    topics = [evening_topic(state.evening.pk)]
    if member:
        topics.append(notebook_topic(member.notebook_id))
    return stream(
        request,
        topics,
        state.fingerprint,
        lambda: Update(render_to_string("groups/evening_live.html", context(), request)),
    )


def _next_match_form(data: Any, state: EveningState) -> NextMatchForm:
    return NextMatchForm(data, state.here, state.proposal, len(state.matches))


@form_page
@never_cache
@locks_notebook
def next_match(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    """The evening's page posts its proposal here. To overrule that, the keeper opens this page."""
    member, evening = _require_evening(request, evening_id, keeper=True)
    form = _next_match_form(posted(request), load_evening(evening))
    if not form.is_valid():
        return show_form(request, "groups/next_match.html", form, Outcome(), evening=evening)
    match_id, values = write_conditions_from(request).idempotency_key, form.cleaned_data
    with attempt() as outcome:
        actions.start_match(
            member,
            evening,
            match_id,
            form.players,
            after=values["after"],
            own_lot=values["own_lot"],
        )
    if isinstance(outcome.error, actions.AlreadyStartedError):
        return _redirect_to_started(request, outcome.error)
    if outcome.refusal:
        messages.error(request, outcome.refusal)
        return redirect(evening)
    return redirect("sheet:page", match_id)


def _redirect_to_started(request: HttpRequest, error: actions.AlreadyStartedError) -> HttpResponse:
    messages.info(request, str(error))
    return redirect(error.started)


@require_safe
@never_cache
def share(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    # Read before the check, so that a phone that is being removed cannot see the new one.
    link = Link.objects.filter(evening=evening_id).first()
    member, evening = _require_evening(request, evening_id)
    context = {"evening": evening, "member": member, "link": link}
    return render(request, "groups/evening_link.html", context)


@require_POST
@locks_notebook
def replace(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    _run_action(request, evening_id, actions.replace_evening_link)
    return redirect("groups:evening-link", evening_id)


@require_POST
@locks_notebook
def end(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    evening = _run_action(request, evening_id, actions.end_evening)
    return redirect(evening if Evening.objects.filter(pk=evening_id).exists() else evening.group)


@require_POST
@locks_notebook
def reopen(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    return redirect(_run_action(request, evening_id, actions.reopen_evening))


def _run_action(
    request: HttpRequest, evening_id: UUID, action: Callable[[Evening], None]
) -> Evening:
    _member, evening = _require_evening(request, evening_id, keeper=True)
    with attempt() as outcome:
        action(evening)
    if outcome.refusal:
        messages.error(request, outcome.refusal)
    return evening


def _require_evening(
    request: HttpRequest, evening_id: UUID, *, keeper: bool = False
) -> tuple[Member, Evening]:
    evening = get_object_or_404(Evening, pk=evening_id)
    member = require_member(request, evening.group_id, keeper=keeper)
    evening.group = member.group
    return member, evening
