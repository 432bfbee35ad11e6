"""Choosing a file, and answering its preview's questions."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any, Self

from django import forms
from django.forms import BoundField
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from matches.records import MAX_FILE_BYTES, Flaw, RecordError
from matches.records.limits import MEGABYTE
from matches.records.sheet_dates import YEARS
from matches.records.sheet_words import Role
from matches.rules.seats import SEATS
from matches.wording.records import explain_file
from matches.wording.sheet_questions import ROLES
from matches.wording.table import LEVEL_NAMES

from .matching import Choice
from .parsing import ParsedFile, parse_if_small
from .sheet_questions import MissingDetails

_ENDED, _RUNNING = "ended", "running"
_PERSON = "person"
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


class ColumnsForm(forms.Form):
    """What each column holds. `columns` is from `Import.report`, and `answer` the last answer."""

    def __init__(self, columns: Sequence[Mapping[str, Any]], answer: str, data: Any = None) -> None:
        super().__init__(data)
        self.columns = columns
        roles = answer.split(",") if answer else [column["role"] for column in columns]
        for column, role in zip(columns, roles, strict=True):
            self.fields[f"column_{column['letter']}"] = forms.ChoiceField(
                label=column["header"] or gettext("Column %(letter)s") % column,
                help_text=" · ".join(column["sample"]),
                choices=[("", _("Leave it out")), *((r.value, name) for r, name in ROLES.items())],
                initial=role,
                required=False,
            )

    @property
    def filled_columns(self) -> Iterator[BoundField]:
        return (f for f, c in zip(self, self.columns, strict=True) if c["header"] or c["sample"])

    @property
    def answer(self) -> str:
        return ",".join(self.cleaned_data[name] for name in self.fields)

    def clean(self) -> None:
        roles = [self.cleaned_data.get(name, "") for name in self.fields]
        counts = Counter(filter(None, roles))
        if counts.pop(Role.PLAYER, 0) < len(SEATS):
            raise forms.ValidationError(_("Mark a column for each player: three or more."))
        if Role.ANNOUNCEMENT not in counts:
            raise forms.ValidationError(_("Mark the column that says what trumps were."))
        if max(counts.values()) > 1:
            raise forms.ValidationError(_("Only “A player’s numbers” can be chosen twice."))
        for role, column in zip(roles, self.columns, strict=True):
            if role == Role.PLAYER and not column["header"]:
                raise forms.ValidationError(_("Column %(letter)s has no name above it.") % column)


class SheetDetailsForm(forms.Form):
    """Every field has a suggested answer, which also holds if the field is not sent."""

    def __init__(self, missing: MissingDetails, data: Any = None) -> None:
        super().__init__(data)
        self.missing, is_single = missing, missing.matches == 1
        if count := missing.undated:
            many = ngettext(
                "Date of the %(count)s match that has none",
                "Date of the %(count)s matches that have none",
                count,
            )
            self.fields["day"] = forms.DateField(
                label=_("Date") if is_single else many % {"count": count},
                initial=missing.day,
                required=False,
                widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            )
        if count := missing.unfinished:
            many = ngettext(
                "%(count)s match stops before its last deal",
                "%(count)s matches stop before their last deal",
                count,
            )
            self.fields["ending"] = forms.ChoiceField(
                label=_("It stops before its last deal") if is_single else many % {"count": count},
                choices=[(_RUNNING, _("Still being played")), (_ENDED, _("Ended early"))],
                initial=_ENDED if missing.ended_early else _RUNNING,
                required=False,
                widget=forms.RadioSelect,
            )
        bots = (
            (level.value, gettext("Bot: %(level)s") % {"level": name})
            for level, name in LEVEL_NAMES.items()
        )
        kinds = [(_PERSON, _("A person")), *bots]
        for index, (name, level) in enumerate(missing.bots.items()):
            self.fields[f"player_{index}"] = forms.ChoiceField(
                label=name, choices=kinds, initial=level or _PERSON, required=False
            )

    @property
    def players(self) -> list[BoundField]:
        return [field for field in self if field.name.startswith("player_")]

    @property
    def has_bots(self) -> bool:
        return any(field.value() not in (None, _PERSON) for field in self.players)

    def clean_day(self) -> date | None:
        day: date | None = self.cleaned_data["day"]
        if day is None or day == self.missing.day:
            return None
        if day > timezone.localdate():
            raise forms.ValidationError(_("That day has not come yet."))
        if day.year < YEARS.start:
            raise forms.ValidationError(_("Check the year."))
        return day

    @property
    def details(self) -> dict[str, Any]:
        """For `Import.details`."""
        said = {name: self.cleaned_data[name] or each.initial for name, each in self.fields.items()}
        day = self.cleaned_data.get("day")
        return {
            "is_single": self.missing.matches == 1,
            "day": day and day.isoformat(),
            "ended_early": said.get("ending") == _ENDED,
            "bots": {
                name: "" if said[field.name] == _PERSON else said[field.name]
                for (name, level), field in zip(
                    self.missing.bots.items(), self.players, strict=True
                )
                if level or said[field.name] != _PERSON
            },
        }
