"""Whose season a page shows: the visitor's own notebook's, or a group's."""

from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpRequest
from django.urls import reverse

from matches.core.access.permissions import notebook_if_any, require_member
from matches.core.people import Owner
from matches.models import Group, Member

_PAGES = ("player", "people", "workbook")


class Scope(NamedTuple):
    # None for a browser that has written nothing yet.
    owner: Owner | None
    member: Member | None = None

    @property
    def group(self) -> Group | None:
        return self.member.group if self.member else None

    @property
    def urls(self) -> dict[str, str]:
        if self.group is None:
            own = {page: reverse(f"season:{page}") for page in _PAGES}
            return own | {"table": reverse("notebook:statistics")}
        args = [self.group.pk]
        shared = {page: reverse(f"season:group-{page}", args=args) for page in _PAGES}
        return shared | {"table": reverse("season:group", args=args)}

    @property
    def context(self) -> dict[str, Any]:
        may_edit = self.member is None or self.member.keeps
        return {"group": self.group, "member": self.member, "may_edit": may_edit, "urls": self.urls}


def scope_for(request: HttpRequest, group_id: UUID | None, *, to_edit: bool = False) -> Scope:
    if group_id is None:
        notebook = notebook_if_any(request)
        return Scope(notebook.pk if notebook else None)
    member = require_member(request, group_id, keeper=to_edit)
    return Scope(member.group, member)
