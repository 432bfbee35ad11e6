"""The forms of the season's pages."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.core.forms.fields import NameField

from .selection import DateRange


def _day_field(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        error_messages={"invalid": _("This is not a date, so it was left out.")},
    )


class DateRangeForm(forms.Form):
    since = _day_field(_("First day"))
    until = _day_field(_("Last day"))

    @property
    def dates(self) -> DateRange:
        """An invalid date is left out, and two dates in the wrong order are swapped."""
        self.is_valid()
        since, until = (self.cleaned_data.get(name) for name in self.fields)
        return DateRange(*sorted([since, until])) if since and until else DateRange(since, until)


class RenameForm(forms.Form):
    name = NameField(label=_("Name"))
