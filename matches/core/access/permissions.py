"""Who is asking, and what they may open. `MatchQuerySet.with_role` has the rule for matches."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from matches.models import Access, Group, Match, Member, Notebook, Role

from .cookie import device_digest
from .locks import lock_groups, locked_notebook
from .notebooks import find_notebook, open_notebook


def wants_fragment(request: HttpRequest) -> bool:
    """The request comes from htmx or a page's script, and not from the address bar."""
    return "HTTP_HX_REQUEST" in request.META


def notebook_if_any(request: HttpRequest) -> Notebook | None:
    return find_notebook(device_digest(request))


def notebook_for_writing(request: HttpRequest) -> Notebook:
    return open_notebook(device_digest(request))


def locks_notebook(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Runs a POST in one transaction, under the lock of the sender's notebook.

    For every view that adds to a notebook or writes to a group: no merge can then take the
    notebook away, and no other device can remove the sender.
    """

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with locked_notebook(device_digest(request)):
            return view(request, *args, **kwargs)

    return wrapper


def access_if_any(request: HttpRequest, match_id: UUID, *, lock: bool = False) -> Access | None:
    """`lock` takes the match's lock in the same query, for a write at a table."""
    rows = _access_query(device_digest(request), match_id).all()
    if lock:
        # After waiting for a lock, PostgreSQL reads only the locked rows again. So the access is
        # locked too, or a writer could act for a seat that was lost during the wait.
        rows = rows.select_for_update(of=["match", "self"])
    for own in rows:
        # A group adds nothing to these, so a tap at a table needs no second query.
        if own.match.group_id is None or own.seat is not None:
            return own
        return Access.of(own.notebook_id, match_id)
    notebook = notebook_if_any(request)
    return Access.of(notebook.pk, match_id) if notebook else None


@lru_cache(maxsize=4096)
def _access_query(digest: str, match_id: UUID) -> QuerySet[Access]:
    """The query is cached, never its rows: building it takes longer than running it."""
    own = Access.objects.filter(match=match_id, notebook__devices__digest=digest)
    return own.select_related("match")


def require_access(
    request: HttpRequest,
    match_id: UUID,
    *,
    kind: Match.Kind | None = None,
    role: Role | None = None,
    lock: bool = False,
) -> Access:
    """To a stranger, the match does not exist."""
    access = access_if_any(request, match_id, lock=lock)
    if access is None or kind not in (None, access.match.kind):
        raise Http404
    if role not in (None, access.role):
        raise PermissionDenied(_("You are watching this match, and cannot change it."))
    return access


def refuse_guest(access: Access) -> None:
    if access.is_guest:
        raise PermissionDenied(_("Only the evening’s organiser can do that."))


def member_for(access: Access) -> Member | None:
    """The notebook's membership of the group that has this match."""
    if access.match.group_id is None:
        return None
    own = Member.objects.filter(notebook=access.notebook_id, group=access.match.group_id)
    return own.select_related("group").first()


def require_member(
    request: HttpRequest, group_id: UUID, *, keeper: bool = False, host: bool = False
) -> Member:
    """To a stranger, the group does not exist.

    On a POST the right is checked under the group's lock, so the view needs `locks_notebook`.
    """
    if request.method == "POST":
        lock_groups(Group.objects.filter(pk=group_id))
    own = Member.objects.filter(notebook__devices__digest=device_digest(request))
    member = get_object_or_404(own.select_related("group"), group=group_id)
    if host and not member.is_host:
        raise PermissionDenied(_("Only the group’s host can do that."))
    if keeper and not member.keeps:
        raise PermissionDenied(_("You are watching this group, and cannot change it."))
    return member
