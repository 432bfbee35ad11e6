"""Who may open an evening, and what only the host may do."""

from http import HTTPStatus
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from matches.core.access.permissions import require_member
from matches.models import Evening, Member


def require_host(request: HttpRequest, group_id: UUID) -> None:
    if not require_member(request, group_id).is_host:
        raise PermissionDenied(_("Only the group’s host can do that."))


def require_evening(
    request: HttpRequest, evening_id: UUID, *, keeper: bool = False
) -> tuple[Member, Evening]:
    evening = get_object_or_404(Evening, pk=evening_id)
    member = require_member(request, evening.group_id, keeper=keeper)
    evening.group = member.group
    return member, evening


def link_is_gone(request: HttpRequest) -> HttpResponse:
    return render(request, "groups/link_gone.html", status=HTTPStatus.NOT_FOUND)
