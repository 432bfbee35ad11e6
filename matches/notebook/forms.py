"""Choosing a file, and saying what to do with the matches in it."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Self

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from matches.notebook.planning import CHOICES, Choice, Group
from matches.notebook.readings import Judged, judge
from matches.notebook.sizes import SMALL_FILE_BYTES
from matches.records import MAX_FILE_BYTES, Flaw, RecordError
from matches.records.decoding import refuse_picture
from matches.records.files import open_file
from matches.records.limits import MEGABYTE
from matches.wording.records import explain_file

_CHOICE_LABELS = {
    Choice.REPLACE: _("Take the file’s"),
    Choice.KEEP: _("Keep mine"),
    Choice.ADD: _("Keep both"),
}


class UploadForm(forms.Form):
    """A small file is judged here, so that a bad one leaves no trace. A worker judges others."""

    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "A score sheet (.xlsx, .xls, .ods or CSV), a match’s record or a notebook (JSON)."
        ),
        allow_empty_file=True,
        error_messages={"required": _("Choose a file first.")},
    )
    judged: Judged | None = None
    # The length of a score sheet's text: a small workbook may hold years.
    weight = 0

    @classmethod
    def too_large(cls) -> Self:
        """For a request whose body was not even read."""
        form = cls({})
        form.fields["file"].error_messages["required"] = _too_large()
        return form

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file.size > MAX_FILE_BYTES:
            raise forms.ValidationError(_too_large(), code=Flaw.TOO_LARGE)
        start = file.read(SMALL_FILE_BYTES)
        try:
            refuse_picture(start)
            if file.size <= SMALL_FILE_BYTES:
                self._judge(start)
        except RecordError as error:
            raise forms.ValidationError(explain_file(error), code=error.code) from None
        return file

    @property
    def got_a_picture(self) -> bool:
        return self.has_error("file", Flaw.PICTURE)

    def _judge(self, data: bytes) -> None:
        opened = open_file(data)
        self.weight = sum(len(",".join(row.cells)) for tab in opened.tabs for row in tab.rows)
        if self.weight <= SMALL_FILE_BYTES:
            judged = judge(opened, {}, timezone.get_current_timezone_name())
            # Each remembers its record, so that nothing is judged twice.
            self.judged = judged._replace(readers=[cache(read) for read in judged.readers])
            faults = []
            for read in self.judged.readers:
                try:
                    read()
                except RecordError as error:
                    faults.append(error)
            # Beside a match that can be read, the preview lists them instead.
            if faults and len(faults) == len(judged.readers):
                raise faults[0]


def _too_large() -> str:
    return explain_file(RecordError(Flaw.TOO_LARGE, limit=MAX_FILE_BYTES // MEGABYTE))


class ChoicesForm(forms.Form):
    """A question for each group of the preview that leaves a choice."""

    seen = forms.CharField(widget=forms.HiddenInput)
    skip_personal = forms.BooleanField(
        label=_("This is someone else’s notebook, so leave these out"),
        required=False,
        initial=False,
    )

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
