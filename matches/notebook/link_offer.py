"""Who is offered the notebook's link to save: whoever has something to lose, until they answer."""

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest

from matches.core.access.cookie import device_digest
from matches.models import Access, DailyAttempt, Match, Member, Notebook, Role


def link_offer_for(request: HttpRequest) -> str:
    """Returns "host" for a group's host, "other" for anyone else with an offer, or "".

    One query.
    """
    memberships = Member.objects.filter(notebook=OuterRef("pk"))
    streak = DailyAttempt.objects.filter(notebook=OuterRef("pk"), total__isnull=False)
    is_host = (
        Notebook.objects.filter(
            Exists(memberships) | Exists(streak) | _has_own_match(),
            devices__digest=device_digest(request),
            link_offer=Notebook.LinkOffer.OPEN,
        )
        .values_list(Exists(memberships.filter(is_host=True, group__is_listed=True)), flat=True)
        .first()
    )
    if is_host is None:
        return ""
    return "host" if is_host else "other"


def _has_own_match() -> Exists:
    """Watched matches do not count, nor does a match against bots while it runs."""
    friends = Access.objects.filter(match=OuterRef("match"), role=Role.PLAY)
    is_over = Q(match__status__in=[Match.Status.FINISHED, Match.Status.ENDED_EARLY])
    has_scores = Q(match__deals_played__gt=0) & (is_over | Q(match__kind=Match.Kind.SHEET))
    return Exists(
        Access.objects.filter(
            has_scores | ~Q(match__origin="") | Exists(friends.exclude(pk=OuterRef("pk"))),
            notebook=OuterRef("pk"),
            role__in=[Role.KEEP, Role.PLAY],
        )
    )
