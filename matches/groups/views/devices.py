"""A group's links, and the devices that have come by them."""

from uuid import UUID

from django.contrib import messages
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from matches.core.access.cookie import device_digest
from matches.core.access.permissions import (
    locks_notebook,
    notebook_for_writing,
    notebook_if_any,
    require_member,
)
from matches.core.web.posts import Outcome, attempt, posted, posted_number, show_form
from matches.core.web.time_zone import in_reader_zone
from matches.evenings.views.access import link_is_gone
from matches.groups.actions import members
from matches.groups.forms import JoinForm
from matches.groups.regulars import regulars_of
from matches.models import Link, Player, Role
from matches.wording.names import default_names


@require_safe
@never_cache
@in_reader_zone
def devices(request: HttpRequest, group_id: UUID) -> HttpResponse:
    """Nobody is shown a link that gives more than they have."""
    # Read before the check, so that a device that is being removed cannot see the new ones.
    links = list(Link.objects.filter(group=group_id).order_by("role"))
    member = require_member(request, group_id)
    owners = Player.objects.filter(notebook=OuterRef("notebook"), is_me=True)
    owner = Subquery(owners.exclude(name__in=default_names()).values("name"))
    everyone = list(member.group.members.annotate(owner=owner))
    context = {
        "group": member.group,
        "member": member,
        "links": [link for link in links if link.role in (member.role, Role.WATCH)],
        "members": everyone,
        "has_other_host": any(each.is_host and each != member for each in everyone),
    }
    return render(request, "groups/devices.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@locks_notebook
def join(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.objects.select_related("group").filter(token=token).first()
    if link is None or link.group is None:
        return link_is_gone(request)
    group, role = link.group, link.role
    own = group.members.filter(notebook__devices__digest=device_digest(request)).first()
    if own and (own.keeps or role == Role.WATCH):
        return redirect(group)
    regulars, outcome = regulars_of(group), Outcome()
    notebook = notebook_if_any(request)
    own_name = notebook.own_name if notebook else ""
    form = JoinForm(posted(request), regulars)
    if form.is_valid():
        with attempt() as outcome:
            members.join(link, notebook_for_writing(request), form.cleaned_data["name"])
            return redirect(group)
    return show_form(
        request, "groups/join.html", form, outcome, group=group, role=role, own_name=own_name
    )


@require_POST
@locks_notebook
def replace(request: HttpRequest, group_id: UUID) -> HttpResponse:
    group = require_member(request, group_id, host=True).group
    role = Role.KEEP if request.POST.get("role") == Role.KEEP else Role.WATCH
    Link.objects.filter(group=group, role=role).replace()
    messages.success(request, _("The old link no longer works. Here is the new one."))
    return redirect(reverse("groups:devices", args=[group_id], query={"link": role}))


@require_POST
@locks_notebook
def remove(request: HttpRequest, group_id: UUID) -> HttpResponse:
    host = require_member(request, group_id, host=True)
    if members.remove(host, posted_number(request, "member")):
        messages.success(request, _("The device is out, and the links that it had no longer work."))
    else:
        messages.info(request, _("That device was no longer on the list. The links are new."))
    return redirect("groups:devices", group_id)


@require_POST
@locks_notebook
def make_host(request: HttpRequest, group_id: UUID) -> HttpResponse:
    host = require_member(request, group_id, host=True)
    with attempt() as outcome:
        members.make_host(host, posted_number(request, "member"))
        messages.success(request, _("That device is now a host too."))
    return _back_to_devices(request, group_id, outcome)


@require_POST
@locks_notebook
def step_down(request: HttpRequest, group_id: UUID) -> HttpResponse:
    member = require_member(request, group_id, keeper=True)
    with attempt() as outcome:
        members.step_down(member)
        messages.success(request, _("You are no longer a host. You can still keep score."))
    return _back_to_devices(request, group_id, outcome)


@require_POST
@locks_notebook
def leave(request: HttpRequest, group_id: UUID) -> HttpResponse:
    member = require_member(request, group_id)
    with attempt() as outcome:
        members.leave(member)
        messages.success(request, _("You have left the group."))
        return redirect("groups:list")
    return _back_to_devices(request, group_id, outcome)


def _back_to_devices(request: HttpRequest, group_id: UUID, outcome: Outcome) -> HttpResponse:
    if outcome.refusal:
        messages.error(request, outcome.refusal)
    return redirect("groups:devices", group_id)
