"""What may be done with a copy that has come, by how it compares with the notebook's."""

from enum import StrEnum

from django.db.models import QuerySet

from matches.models import Match, Upload, UploadedMatch

from .comparing import Likeness


class Group(StrEnum):
    """In the order of the preview."""

    LONGER = "longer"
    DIFFERENT = "different"
    SHORTER = "shorter"
    # Unlike the notebook's copy, which it may not replace: that is a table, or only watched.
    PROTECTED = "protected"
    NEW = "new"
    SAME = "same"

    @staticmethod
    def of(likeness: Likeness, *, may_replace: bool) -> "Group":
        return Group(likeness) if may_replace or likeness is Likeness.SAME else Group.PROTECTED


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
    Group.SAME: (Choice.KEEP, Choice.ADD),
}


def changeable_sheets(notebook_id: int | None) -> QuerySet[Match]:
    return Match.objects.kept_by(notebook_id)


def to_save(upload: Upload) -> QuerySet[UploadedMatch]:
    groups = [group for group, choice in upload.choices.items() if choice != Choice.KEEP]
    return upload.matches.filter(group__in=groups)
