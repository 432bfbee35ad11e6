"""A notebook's groups, and a group's own pages."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, F, Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from matches.core.access.permissions import (
    locks_notebook,
    member_for,
    notebook_for_writing,
    notebook_if_any,
    require_access,
    require_member,
    wants_fragment,
)
from matches.core.forms.house_rules import local_game
from matches.core.people import People, known_names, share_spellings
from matches.core.storage.creating import last_hosted
from matches.core.web.posts import (
    Outcome,
    attempt,
    form_page,
    posted,
    show_form,
    write_conditions_from,
)
from matches.core.web.time_zone import in_reader_zone
from matches.evenings.lists import evenings_outside_groups
from matches.evenings.state import load_evenings
from matches.groups.actions import groups as actions
from matches.groups.earlier import matches_among_regulars
from matches.groups.forms import GroupForm, SinceForm
from matches.groups.regulars import groups_of, regulars_of
from matches.models import Match

EVENINGS_PER_PAGE = 10
MATCHES_PER_PAGE = 20


@require_safe
@never_cache
@in_reader_zone
def group_list(request: HttpRequest) -> HttpResponse:
    notebook = notebook_if_any(request)
    evenings = Paginator(evenings_outside_groups(notebook), EVENINGS_PER_PAGE)
    context = {
        "groups": groups_of(notebook) if notebook else (),
        "page": evenings.get_page(request.GET.get("page")),
    }
    return render(request, "groups/list.html", context)


@form_page
@never_cache
@locks_notebook
def new(request: HttpRequest) -> HttpResponse:
    notebook, outcome = notebook_if_any(request), Outcome()
    last = last_hosted(notebook, Match.Kind.SHEET)
    form = GroupForm(
        posted(request), known_names(notebook), (), last.rules if last else local_game().rules
    )
    if form.is_valid():
        group_id = write_conditions_from(request).idempotency_key
        with attempt() as outcome:
            actions.create_group(notebook_for_writing(request).pk, group_id, _plan(form))
        if not outcome.refusal:
            return redirect("groups:page", group_id)
    return show_form(request, "groups/group_form.html", form, outcome)


@form_page
@never_cache
@locks_notebook
def edit(request: HttpRequest, group_id: UUID) -> HttpResponse:
    member, outcome = require_member(request, group_id, keeper=True), Outcome()
    group = member.group
    form = GroupForm(posted(request), (), regulars_of(group), group.rules, name=group.name)
    if form.is_valid():
        with attempt() as outcome:
            actions.change_group(group_id, _plan(form))
            return redirect(group)
    return show_form(request, "groups/group_form.html", form, outcome, group=group, member=member)


def _plan(form: GroupForm) -> actions.GroupPlan:
    return actions.GroupPlan(form.cleaned_data["name"], form.people, form.rules)


@require_safe
@never_cache
@in_reader_zone
def page(request: HttpRequest, group_id: UUID) -> HttpResponse:
    member = require_member(request, group_id)
    group = member.group
    # An evening that is still open comes first.
    evenings = group.evenings.order_by(F("ended_at").desc(nulls_first=True), "pk")
    shown = Paginator(evenings, EVENINGS_PER_PAGE).get_page(request.GET.get("page"))
    states = load_evenings(list(shown), People(group))
    is_under_way = any(not (each.is_over or each.is_abandoned) for each in states)
    context = {
        "group": group,
        "member": member,
        "page": shown,
        "evenings": states,
        "may_start": member.keeps and shown.number == 1 and not is_under_way,
        "is_new": not states and not group.matches.exists(),
        "in_details": wants_fragment(request),
    }
    return render(request, "groups/page.html", context)


@require_safe
@never_cache
@in_reader_zone
def match_list(request: HttpRequest, group_id: UUID) -> HttpResponse:
    member = require_member(request, group_id)
    matches = member.group.matches.order_by("-started_at", "pk").prefetch_related("seats")
    shown = Paginator(matches, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"group": member.group, "member": member, "page": shown}
    context["people"] = People(member.group)
    return render(request, "notebook/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
@locks_notebook
def earlier(request: HttpRequest, group_id: UUID) -> HttpResponse:
    member, outcome = require_member(request, group_id, keeper=True), Outcome()
    form = SinceForm(posted(request))
    if form.is_valid():
        day = form.cleaned_data["since"]
        matches = matches_among_regulars(member)
        if day:
            matches = matches.filter(started_at__date__gte=day)
        with attempt() as outcome:
            match_ids = list(matches.values_list("pk", flat=True))
            share_spellings(member.notebook_id, member.group)
            count = actions.add_earlier_matches(member, match_ids)
            added = ngettext("%(count)s match was added.", "%(count)s matches were added.", count)
            messages.success(request, added % {"count": count})
            return redirect("groups:matches", group_id)
    found = matches_among_regulars(member).aggregate(
        count=Count("pk"), first=Min("started_at"), last=Max("started_at")
    )
    return show_form(request, "groups/earlier.html", form, outcome, group=member.group, found=found)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
@locks_notebook
def take_out(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """Takes a match out of its group. The page for deleting a group's match redirects here."""
    access = require_access(request, match_id)
    member = member_for(access)
    if member and request.method != "POST":
        context = {"member": member, "match": access.match, "people": People(access.notebook_id)}
        return render(request, "notebook/delete.html", context)
    if member:
        with attempt():
            actions.take_out(require_member(request, member.group_id, keeper=True), match_id)
            messages.success(request, _("The match has been taken out of the group."))
    return redirect("notebook:summary", match_id)


@require_POST
@locks_notebook
def delete(request: HttpRequest, group_id: UUID) -> HttpResponse:
    group = require_member(request, group_id, host=True).group
    actions.delete_group(group_id)
    if not group.is_listed:
        messages.success(request, _("The evening has been deleted. Its matches stay."))
        return redirect("notebook:list")
    messages.success(request, _("The group has been deleted. Its matches stay."))
    return redirect("groups:list")
