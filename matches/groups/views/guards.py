"""Who may open an evening, and the page for a link that is gone."""

from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from matches.core.access.permissions import require_member
from matches.models import Evening, Member


def require_evening(
    request: HttpRequest, evening_id: UUID, *, keeper: bool = False
) -> tuple[Member, Evening]:
    evening = get_object_or_404(Evening, pk=evening_id)
    member = require_member(request, evening.group_id, keeper=keeper)
    evening.group = member.group
    return member, evening


def link_is_gone(request: HttpRequest) -> HttpResponse:
    return render(request, "groups/link_gone.html", status=HTTPStatus.NOT_FOUND)
