from uuid import UUID

from django.http import HttpRequest

from matches.core.access.permissions import require_access
from matches.models import Access, Match, Role


def require_reader(request: HttpRequest, match_id: UUID) -> Access:
    return require_access(request, match_id, kind=Match.Kind.SHEET)


def require_keeper(request: HttpRequest, match_id: UUID) -> Access:
    return require_access(request, match_id, kind=Match.Kind.SHEET, role=Role.KEEP)
