"""What comes from the season's pages."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.core.forms.fields import NameField

from .seasons import Span


def _day_field(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        error_messages={"invalid": _("This is not a date, so it was left out.")},
    )


class SpanForm(forms.Form):
    since = _day_field(_("First day"))
    until = _day_field(_("Last day"))

    @property
    def span(self) -> Span:
        """Two dates the wrong way round still mean the days between them."""
        self.is_valid()
        since, until = (self.cleaned_data.get(name) for name in self.fields)
        return Span(*sorted([since, until])) if since and until else Span(since, until)


class RenameForm(forms.Form):
    name = NameField(label=_("Name"))
