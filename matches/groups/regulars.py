"""A notebook's groups, and a group's people."""

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from matches.core.people import People
from matches.evenings.state import ABANDONED_AFTER
from matches.models import Evening, Group, Notebook
from matches.wording.alphabet import alphabetical


def groups_of(notebook: Notebook) -> list[Group]:
    """In alphabetical order, each with the id of tonight's evening as `open_evening`."""
    recent = Evening.objects.filter(started_at__gt=timezone.now() - ABANDONED_AFTER)
    tonight = recent.filter(group=OuterRef("pk"), ended_at=None).values("pk")
    own = Group.objects.filter(members__notebook=notebook, is_listed=True)
    groups = own.annotate(open_evening=Subquery(tonight)).order_by("pk")
    return sorted(groups, key=lambda group: alphabetical(group.name))


def regulars_of(group: Group) -> list[str]:
    """The present names of the group's people."""
    return People(group).regulars
