"""A group's links, and the phones that have come by them."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from matches.core.access.cookie import device_digest
from matches.core.access.permissions import notebook_for_writing, require_member
from matches.core.web.posts import Outcome, attempt, posted, posted_number, show_form
from matches.core.web.time_zone import in_reader_zone
from matches.groups.actions import members
from matches.groups.forms import JoinForm
from matches.groups.regulars import regulars_of
from matches.models import Group, Role

from .guards import link_is_gone, require_host


@require_safe
@never_cache
@in_reader_zone
def phones(request: HttpRequest, group_id: UUID) -> HttpResponse:
    """Nobody is shown a link that gives more than they have."""
    member = require_member(request, group_id)
    group = member.group
    roles = dict.fromkeys([Role(member.role), Role.WATCH])
    context = {
        "group": group,
        "member": member,
        "links": [(role, group.link_for(role)) for role in roles],
        "members": group.members.all(),
    }
    return render(request, "groups/phones.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    group = Group.objects.filter(Q(keeper_token=token) | Q(watcher_token=token)).first()
    if group is None:
        return link_is_gone(request)
    role = group.role_for(token)
    own = group.members.filter(notebook__devices__digest=device_digest(request)).first()
    if own and (own.keeps or role == Role.WATCH):
        return redirect(group)
    regulars, outcome = regulars_of(group), Outcome()
    form = JoinForm(posted(request), regulars)
    if form.is_valid():
        with attempt() as outcome:
            members.join(group.pk, token, notebook_for_writing(request), form.cleaned_data["name"])
            return redirect(group)
    return show_form(
        request, "groups/join.html", form, outcome, group=group, role=role, regulars=regulars
    )


@require_POST
def replace(request: HttpRequest, group_id: UUID) -> HttpResponse:
    require_host(request, group_id)
    with attempt():
        is_keepers = request.POST.get("role") == Role.KEEP
        members.replace_link(group_id, Role.KEEP if is_keepers else Role.WATCH)
        messages.success(request, _("The old link no longer works. Here is the new one."))
    return redirect("groups:phones", group_id)


@require_POST
def remove(request: HttpRequest, group_id: UUID) -> HttpResponse:
    require_host(request, group_id)
    with attempt():
        members.remove(group_id, posted_number(request, "member"), by_host=True)
        messages.success(request, _("The phone is out, and the links that it had no longer work."))
    return redirect("groups:phones", group_id)


@require_POST
def leave(request: HttpRequest, group_id: UUID) -> HttpResponse:
    member = require_member(request, group_id)
    if member.is_host:
        raise PermissionDenied(_("The host cannot leave the group, but can delete it."))
    with attempt():
        members.remove(group_id, member.pk, by_host=False)
    messages.success(request, _("You have left the group."))
    return redirect("groups:list")
