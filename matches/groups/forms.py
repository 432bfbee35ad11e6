"""Who belongs to a group, and who joins it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.core.forms.people import GroupNameField, PeopleForm, TickedNamesField
from matches.models.group import MOST_REGULARS
from matches.wording.alphabet import alphabetical


class GroupForm(PeopleForm):
    most = MOST_REGULARS

    name = GroupNameField()
    ticked = TickedNamesField(label=_("Who belongs to it?"), required=False)


class JoinForm(forms.Form):
    name = forms.ChoiceField(label=_("Your name"), required=False)

    def __init__(self, data: Any, regulars: Sequence[str]) -> None:
        super().__init__(data)
        field = self.fields["name"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "—"), *((name, name) for name in sorted(regulars, key=alphabetical))]


class SinceForm(forms.Form):
    since = forms.DateField(
        label=_("Only from this day on"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
