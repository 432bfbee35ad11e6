"""Who is asking, and what they may open."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from matches.models import Access, Match, Member, Notebook, Role
from matches.models.prepared import Prepared, take

from .cookie import device_digest
from .notebooks import find_notebook, open_notebook


def _access(match_id: UUID, digest: str) -> QuerySet[Access]:
    accesses = Access.objects.select_related("match")
    return accesses.filter(match=match_id).filter(notebook__devices__digest=digest)


_ACCESS = Prepared(_access)
# After waiting for a lock, PostgreSQL reads only the locked rows again. So the access is locked
# too, after the match, or a writer could act for a seat that was lost during the wait.
_LOCKED_ACCESS = Prepared(lambda *whose: _access(*whose).select_for_update(of=["match", "self"]))


def wants_fragment(request: HttpRequest) -> bool:
    """The request comes from htmx or a page's script, and not from the address bar."""
    return "HTTP_HX_REQUEST" in request.META


def notebook_if_any(request: HttpRequest) -> Notebook | None:
    return find_notebook(device_digest(request))


def notebook_for_writing(request: HttpRequest) -> Notebook:
    return open_notebook(device_digest(request))


def access_if_any(request: HttpRequest, match_id: UUID, *, lock: bool = False) -> Access | None:
    """`lock` takes the match's lock in the same query, for a write in this transaction."""
    for row in (_LOCKED_ACCESS if lock else _ACCESS)(match_id, device_digest(request)):
        columns = iter(row)
        access = take(Access, columns)
        access.match = take(Match, columns)
        return access
    return None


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


def require_member(request: HttpRequest, group_id: UUID, *, keeper: bool = False) -> Member:
    """To a stranger, the group does not exist."""
    own = Member.objects.filter(notebook__devices__digest=device_digest(request))
    member = get_object_or_404(own.select_related("group"), group=group_id)
    if keeper and not member.keeps:
        raise PermissionDenied(_("You are watching this group, and cannot change it."))
    return member
