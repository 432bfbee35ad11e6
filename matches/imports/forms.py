"""Choosing a file, and saying what to do with the matches in a preview."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from matches.records import MAX_FILE_BYTES, Flaw, RecordError
from matches.records.limits import MEGABYTE
from matches.wording.records import explain_file

from .matching import Choice
from .parsing import ParsedFile, parse_if_small

_FILE_LABELS = {
    Choice.REPLACE: _("Take the file’s"),
    Choice.KEEP: _("Keep mine"),
    Choice.ADD: _("Keep both"),
}
_CONFLICT_LABELS = _FILE_LABELS | {
    Choice.REPLACE: _("Take the other"),
    Choice.KEEP: _("Keep the notebook’s"),
}
# For a conflict whose other side has left the notebook. Only there is adding suggested.
_LAST_COPY_LABELS = {Choice.ADD: _("Save to the notebook"), Choice.KEEP: _("Delete this one too")}


class UploadForm(forms.Form):
    """A small file is parsed here, so that a bad one leaves no trace. A worker parses others."""

    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "A score sheet (.xlsx, .xls, .ods or CSV), a match’s record or a notebook (JSON)."
        ),
        allow_empty_file=True,
        error_messages={"required": _("Choose a file first.")},
    )
    parsed: ParsedFile | None = None

    @classmethod
    def too_large(cls) -> Self:
        """The form with its error, for a request whose body was not even read."""
        form = cls({})
        form.fields["file"].error_messages["required"] = _too_large()
        return form

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file.size > MAX_FILE_BYTES:
            raise forms.ValidationError(_too_large(), code=Flaw.TOO_LARGE)
        try:
            self.parsed = parse_if_small(file, timezone.get_current_timezone_name())
        except RecordError as error:
            raise forms.ValidationError(explain_file(error), code=error.code) from None
        return file

    @property
    def got_a_picture(self) -> bool:
        return self.has_error("file", Flaw.PICTURE)


def _too_large() -> str:
    return explain_file(RecordError(Flaw.TOO_LARGE, limit=MAX_FILE_BYTES // MEGABYTE))


class ChoicesForm(forms.Form):
    """A field for each question that leaves a choice, with the first choice selected.

    `state` describes what the preview shows. The form is invalid if it was shown another.
    """

    seen = forms.CharField(widget=forms.HiddenInput)
    skip_personal = forms.BooleanField(
        label=_("This is someone else’s notebook, so leave these out"),
        required=False,
        initial=False,
    )

    def __init__(
        self,
        questions: Mapping[str, Sequence[Choice]],
        state: str,
        data: Any = None,
        *,
        is_file: bool = True,
    ) -> None:
        super().__init__(data, initial={"seen": state})
        self._questions = questions
        for key, choices in questions.items():
            if len(choices) == 1:
                continue
            labels = _FILE_LABELS if is_file else _CONFLICT_LABELS
            labels = _LAST_COPY_LABELS if choices[0] is Choice.ADD else labels
            self.fields[key] = forms.ChoiceField(
                label=_("Which copy do you want?"),
                choices=[(choice.value, labels[choice]) for choice in choices],
                initial=choices[0].value,
                widget=forms.RadioSelect,
            )

    def clean_seen(self) -> None:
        if self.cleaned_data["seen"] != self.initial["seen"]:
            raise forms.ValidationError("The preview is outdated.")

    @property
    def choices(self) -> dict[str, Choice]:
        asked = self._questions.items()
        return {key: Choice(self.cleaned_data.get(key, choices[0])) for key, choices in asked}
