"""Choosing a file, and saying what to do with the matches in it."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.notebook.planning import CHOICES, Choice, Group
from matches.records import MAX_FILE_BYTES, Record, RecordError, read_file
from matches.wording.records import explain_file

_CHOICE_LABELS = {
    Choice.REPLACE: _("Take the file’s"),
    Choice.KEEP: _("Keep mine"),
    Choice.ADD: _("Keep both"),
}


class UploadForm(forms.Form):
    """Once valid, `records` holds every match in the file."""

    file = forms.FileField(
        label=_("File"),
        help_text=_("A notebook, a match’s record (JSON) or a score sheet (CSV)."),
        allow_empty_file=True,
        error_messages={"required": _("Choose a file first.")},
    )
    records: tuple[Record, ...] = ()

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        try:
            # One byte over the limit is enough to have it refused.
            self.records = read_file(file.read(MAX_FILE_BYTES + 1))
        except RecordError as error:
            raise forms.ValidationError(explain_file(error), code=error.code) from None
        return file


class ChoicesForm(forms.Form):
    """A question for each group of the preview that leaves a choice."""

    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, groups: Iterable[Group], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for group in groups:
            if len(CHOICES[group]) > 1:
                self.fields[group.value] = forms.ChoiceField(
                    label=_("Which copy do you want?"),
                    choices=[(choice.value, _CHOICE_LABELS[choice]) for choice in CHOICES[group]],
                    initial=CHOICES[group][0].value,
                    widget=forms.RadioSelect,
                )

    @property
    def choices(self) -> dict[Group, Choice]:
        return {group: Choice(self.cleaned_data.get(group, CHOICES[group][0])) for group in Group}
