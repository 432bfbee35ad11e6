"""The matches of a member's own notebook that could join the group's."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from matches.core.people import People
from matches.models import Access, Match, Member, Role, Seat
from matches.rules.names import same_name


def addable_matches(notebook_id: int) -> QuerySet[Match]:
    """The matches in no group. Watched ones are left out, or a watcher could grant keeping."""
    own = Access.objects.filter(notebook=notebook_id).filter(Q(is_host=True) | ~Q(role=Role.WATCH))
    over = Q(status__in=[Match.Status.FINISHED, Match.Status.ENDED_EARLY])
    matches = Match.objects.filter(Q(kind=Match.Kind.SHEET) | over, purpose="")
    return matches.filter(group=None, pk__in=own.values("match"))


def matches_among_regulars(member: Member) -> QuerySet[Match]:
    """Those in which all three are the group's people, and those taken out of its evenings."""
    own, known = People(member.notebook_id), People(member.group)
    regulars = known.regulars

    def is_regular(spelling: str) -> bool:
        names = known.name_of(spelling), known.name_of(own.name_of(spelling))
        return any(same_name(name, regular) for name in names for regular in regulars)

    spellings = Seat.objects.filter(match__accesses__notebook=member.notebook_id).order_by()
    names = list(filter(is_regular, spellings.values_list("name", flat=True).distinct()))
    is_one_of_them = Q(name__in=names) & (Q(bot_level="") | Q(away=True))
    others = Seat.objects.filter(~is_one_of_them, match=OuterRef("pk"))
    was_ours = Q(former_evening__group=member.group_id)
    return addable_matches(member.notebook_id).filter(~Exists(others) | was_ours)
