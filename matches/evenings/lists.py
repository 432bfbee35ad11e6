"""The evenings that a notebook's own pages lead to, as a member of their group or as a guest."""

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from matches.models import Evening, Notebook

from .state import ABANDONED_AFTER


def evenings_under_way(notebook: Notebook | None) -> list[Evening]:
    """The open ones in which something has happened lately, the latest first."""
    if notebook is None:
        return []
    since = timezone.now() - ABANDONED_AFTER
    own = Evening.objects.filter(group__members__notebook=notebook, ended_at=None).values("pk")
    evenings = _listed(own.union(notebook.guests.values("evening"))).filter(ended_at=None)
    lately = Q(started_at__gt=since) | Q(matches__changed_at__gt=since)
    return list(evenings.filter(lately).distinct())


def evenings_outside_groups(notebook: Notebook | None) -> QuerySet[Evening]:
    """Those that none of the notebook's groups lists, the latest first."""
    if notebook is None:
        return Evening.objects.none()
    own = Evening.objects.filter(group__members__notebook=notebook, group__is_listed=False)
    visited = notebook.guests.exclude(evening__group__members__notebook=notebook)
    evenings = _listed(own.values("pk").union(visited.values("evening")))
    return evenings.annotate(match_count=Count("matches"))


def _listed(ids: QuerySet[Evening, object]) -> QuerySet[Evening]:
    return Evening.objects.filter(pk__in=ids).select_related("group").order_by("-started_at", "pk")
