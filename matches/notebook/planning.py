"""What an upload would do to a notebook, match by match."""

from enum import StrEnum

from django.db.models import QuerySet

from matches.models import Match, Role, Upload, UploadedMatch

from .twins import Closest


class Group(StrEnum):
    """In the order of the preview."""

    LONGER = "longer"
    DIFFERENT = "different"
    SHORTER = "shorter"
    # Unlike the notebook's copy, which a file may not change: it is a table, or only watched.
    PROTECTED = "protected"
    NEW = "new"
    SAME = "same"


class Choice(StrEnum):
    KEEP = "keep"
    REPLACE = "replace"
    ADD = "add"


# What may be done with each group; the first is what is suggested.
CHOICES = {
    Group.LONGER: (Choice.REPLACE, Choice.KEEP, Choice.ADD),
    Group.DIFFERENT: (Choice.KEEP, Choice.REPLACE, Choice.ADD),
    Group.SHORTER: (Choice.KEEP, Choice.REPLACE, Choice.ADD),
    Group.PROTECTED: (Choice.KEEP, Choice.ADD),
    Group.NEW: (Choice.ADD,),
    Group.SAME: (Choice.KEEP,),
}


def group_of(closest: Closest | None) -> Group:
    """As far as one match can tell. `protected_matches` needs them all."""
    return Group(closest.likeness) if closest else Group.NEW


def changeable_sheets(upload: Upload) -> QuerySet[Match]:
    return Match.objects.filter(
        kind=Match.Kind.SHEET, accesses__notebook=upload.notebook_id, accesses__role=Role.KEEP
    )


def protected_matches(upload: Upload) -> list[int]:
    """Only the first copy may replace a sheet, and none if the file also has it unchanged."""
    same = upload.matches.filter(group=Group.SAME).values_list("twin_id", flat=True)
    free = set(changeable_sheets(upload).values_list("pk", flat=True)) - set(same)
    offers = [group for group in Group if Choice.REPLACE in CHOICES[group]]
    protected = []
    for pk, twin_id in upload.matches.filter(group__in=offers).values_list("pk", "twin_id"):
        if twin_id in free:
            free.remove(twin_id)
        else:
            protected.append(pk)
    return protected


def to_save(upload: Upload) -> QuerySet[UploadedMatch]:
    groups = [group for group, choice in upload.choices.items() if choice != Choice.KEEP]
    return upload.matches.filter(group__in=groups)
